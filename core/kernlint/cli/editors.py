"""`kernlint serve` and `kernlint install EDITOR`"""

import sys
from typing import BinaryIO, cast

import click

from kernlint.cli.common import say, standard_output


@click.command()
def serve() -> None:
    """Run the engine for an editor's panel, over standard input and output."""
    from kernlint.serve.engine import serve

    answers, sys.stdout = standard_output().buffer, sys.stderr  # a stray print must not reach the editor
    serve(sys.stdin.buffer, cast(BinaryIO, answers))


@click.command()
@click.argument("editor", type=click.Choice(["glyphs", "robofont", "fontforge"], case_sensitive=False))
@click.option("--remove", is_flag=True, help="Take it out again.")
def install(editor: str, remove: bool) -> None:
    """Put the panel into a font editor."""
    from kernlint.serve import installing

    say(installing.remove(editor) if remove else installing.install(editor))

"""`kernlint explain PATH LEFT RIGHT`"""

from pathlib import Path

import click

from kernlint.cli.common import master_option, naming, show


@click.command()
@click.argument("path")
@click.argument("left")
@click.argument("right")
@master_option
def explain(path: str, left: str, right: str, master: str | None) -> None:
    """Show one pair's entry, fit, expected range and evidence.

    LEFT and RIGHT are glyph names or characters, in reading order.
    """
    from kernlint.analysis.survey import Survey
    from kernlint.checking import explanation
    from kernlint.edit.journal import refuse_half_written
    from kernlint.formats.opening import open_family
    from kernlint.report.explanation import render_explanation

    with naming(path):
        family = open_family(Path(path))
        refuse_half_written([Path(path), *family.sources])
        surveys = (Survey(member.master()) for member in family.choose(master))
        show("\n".join(render_explanation(path, explanation.explain(each, left, right)) for each in surveys))

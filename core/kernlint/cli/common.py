"""What the commands share: messages, output and options."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from kernlint.errors import FontError, KernlintError
from kernlint.formats.suffixes import FONT_SUFFIXES
from kernlint.wording import printable

FOUND, CANNOT_CHECK = 1, 2

master_option = click.option(
    "--master", metavar="NAME", help="Only this master, named instance, or location such as wght=700."
)


def complain(message: str) -> None:
    click.echo(f"kernlint: {printable(message)}", err=True)


def show(text: str, output: Path | None = None) -> None:
    if output is None:
        colour = False if os.environ.get("NO_COLOR") else True if os.environ.get("FORCE_COLOR") else None
        sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
        click.echo(text, nl=False, color=colour)
        return
    try:
        output.write_text(click.unstyle(text), encoding="utf-8")
    except OSError as error:
        raise KernlintError(f"{output}: {error.strerror}") from error


def say(lines: Iterable[str]) -> None:
    show("".join("\t".join(map(printable, line.split("\t"))) + "\n" for line in lines))


@contextmanager
def naming(path: str) -> Iterator[None]:
    """Puts the path before the message of a FontError."""
    try:
        yield
    except FontError as error:
        raise FontError(f"{path}: {error}") from error


def comma_list(_context: click.Context, _parameter: click.Parameter, values: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(name for value in values for name in value.lower().replace(",", " ").split())


output_option = click.option(
    "--output", type=click.Path(dir_okay=False, path_type=Path), help="Write the report to this file."
)
languages_option = click.option(
    "--languages", multiple=True, callback=comma_list, metavar="LIST", help="Only pairs of these, as in de,fr."
)


def check_output(output: Path | None) -> None:
    if output and any(part.suffix.lower() in FONT_SUFFIXES for part in (output.resolve(), *output.resolve().parents)):
        raise KernlintError(f"{output}: a report is never written over a font or into one")

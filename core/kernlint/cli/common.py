"""What the commands share: messages, output and options."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from io import TextIOWrapper
from pathlib import Path
from typing import cast

import click

from kernlint.errors import FontError, KernlintError
from kernlint.formats.overwriting import is_source_name, protect
from kernlint.wording import printable

FOUND, CANNOT_CHECK, INTERRUPTED = 1, 2, 130
MARKS = ("accept", "fix", "take", "reject")

master_option = click.option(
    "--master", metavar="NAME", help="Only this master, named instance, or location such as wght=700."
)


def complain(message: str) -> None:
    with suppress(OSError):  # the status still tells
        click.echo(f"kernlint: {printable(message)}", err=True)


def standard_output() -> TextIOWrapper:
    if sys.stdout is None:
        raise KernlintError("standard output is closed")
    return cast(TextIOWrapper, sys.stdout)


def show(text: str, output: Path | None = None, append: bool = False) -> None:
    """Always in UTF-8."""
    try:
        if output:
            with output.open("a" if append else "w", encoding="utf-8", errors="backslashreplace") as file:
                file.write(click.unstyle(text))
        else:
            colour = False if os.environ.get("NO_COLOR") else True if os.environ.get("FORCE_COLOR") else None
            standard_output().reconfigure(encoding="utf-8", errors="backslashreplace")
            click.echo(text, nl=False, color=colour)
    except OSError as error:
        raise KernlintError(f"{output or 'standard output'}: {error.strerror}") from error


def say(lines: Iterable[str]) -> None:
    show("".join("\t".join(map(printable, line.split("\t"))) + "\n" for line in lines))


@contextmanager
def naming(path: str) -> Iterator[None]:
    """Puts the path before the message of a FontError."""
    try:
        yield
    except FontError as error:
        raise FontError(f"{path}: {error}") from error


def pattern_list(_context: click.Context, _parameter: click.Parameter, values: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(name for value in values for name in value.replace(",", " ").split())


def comma_list(context: click.Context, parameter: click.Parameter, values: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(map(str.lower, pattern_list(context, parameter, values)))


output_option = click.option(
    "--output", type=click.Path(dir_okay=False, path_type=Path), help="Write the report to this file."
)
text_option = click.option(
    "--text", type=click.Path(path_type=Path), metavar="FILE", help="Also set this UTF-8 proof text, and rank by it."
)
languages_option = click.option(
    "--languages", multiple=True, callback=comma_list, metavar="LIST", help="Only pairs of these, as in de,fr."
)


decisions_option = click.option(
    "--decisions", type=click.Path(path_type=Path), metavar="FILE", help="Take the ids from a file that a proof saved."
)


def check_output(*outputs: Path | None) -> None:
    """Called before anything is read: from here on, the command ends if it comes to read one of the `outputs`."""
    for output in filter(is_source_name, filter(None, outputs)):
        raise KernlintError(
            f"{output}: a report is never written over a font, its features or its settings, or into a font"
        )
    protect(tuple(filter(None, outputs)))
    click.get_current_context().call_on_close(lambda: protect(()))


def with_decisions(ids: tuple[str, ...], decisions: Path | None, mark: str) -> tuple[str, ...]:
    """Each line of the file is a mark and an id, as in `fix b28aa9fe=-75`."""
    if decisions is None:
        return ids
    lines = [line.split() for line in read_text(decisions.expanduser()).splitlines()]
    for number, words in enumerate(lines, start=1):
        if words and (len(words) != 2 or words[0] not in MARKS):
            raise KernlintError(f"{decisions}, line {number}: expected one of {', '.join(MARKS)}, and an id")
    if not (marked := [words[1] for words in lines if words[:1] == [mark]]):
        raise KernlintError(f"{decisions}: nothing in it is marked {mark}")
    return (*ids, *marked)


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise KernlintError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise KernlintError(f"{path}: not UTF-8 text; save it as plain text in UTF-8") from error

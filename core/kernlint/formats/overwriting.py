"""Keeps a report from replacing a file that the run reads.

Fonts name other files, and libraries open them, so no list made beforehand would be whole. Instead every file that
Python opens is compared with the report's. That costs nothing unless the report's file exists already.
"""

import os
import sys
from functools import cache
from pathlib import Path
from typing import Any

from kernlint.formats.suffixes import FONT_SUFFIXES

SOURCE_ENDINGS = (".fea", ".glif", ".glyph", ".plist", ".kernlint.jsonl", "kernlint.toml")

_output: Path | None = None


class OutputIsRead(BaseException):
    """Not an Exception, so that nothing can take it for a damaged font and go on to write the report."""


def is_source_name(output: Path) -> bool:
    """Whether the name, or what it links to, is one that a font's files have, though this run may not read it."""
    return any(
        path.name.lower().endswith(SOURCE_ENDINGS)
        or any(x.suffix.lower() in FONT_SUFFIXES for x in (path, *path.parents))
        for path in (Path(os.path.abspath(output)), Path(os.path.realpath(output)))
    )


def protect(output: Path | None) -> None:
    global _output
    _output = output if output and os.path.isfile(output) else None
    if _output:
        _start_watching()


def protected() -> Path | None:
    return _output


@cache  # a hook stays for the life of the process
def _start_watching() -> None:
    sys.addaudithook(_watch)


def _watch(event: str, arguments: tuple[Any, ...]) -> None:
    if event != "open" or _output is None:
        return
    path, _, flags = arguments
    try:
        is_output = not flags & (os.O_WRONLY | os.O_RDWR) and os.path.samefile(path, _output)
    except (OSError, ValueError):
        return
    if is_output:
        raise OutputIsRead(f"{_output}: this run reads that file, so the report was not written over it")

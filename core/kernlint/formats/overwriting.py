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

_outputs: tuple[Path, ...] = ()


class OutputIsRead(BaseException):
    """Not an Exception, so that nothing can take it for a damaged font and go on to write the report."""


def is_source_name(output: Path) -> bool:
    """Whether the name, or what it links to, is one that a font's files have, though this run may not read it."""
    return any(
        path.name.lower().endswith(SOURCE_ENDINGS)
        or any(x.suffix.lower() in FONT_SUFFIXES for x in (path, *path.parents))
        for path in (Path(os.path.abspath(output)), Path(os.path.realpath(output)))
    )


def protect(outputs: tuple[Path, ...]) -> None:
    global _outputs
    _outputs = tuple(filter(os.path.isfile, outputs))
    if _outputs:
        _start_watching()


def protected() -> tuple[Path, ...]:
    return _outputs


@cache  # a hook stays for the life of the process
def _start_watching() -> None:
    sys.addaudithook(_watch)


def _watch(event: str, arguments: tuple[Any, ...]) -> None:
    if event != "open" or not _outputs:
        return
    path, _, flags = arguments
    try:
        read = [] if flags & (os.O_WRONLY | os.O_RDWR) else [x for x in _outputs if os.path.samefile(path, x)]
    except (OSError, ValueError):
        return
    if read:
        raise OutputIsRead(f"{read[0]}: this run reads that file, so the report was not written over it")

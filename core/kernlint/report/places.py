"""The file and line that each finding concerns."""

import os
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from kernlint.edit.sources import SourceFiles
from kernlint.edit.transaction import Transaction
from kernlint.errors import reading
from kernlint.findings import Finding, FontReport, Result


class Place(NamedTuple):
    font: FontReport
    finding: Finding
    file: str
    """From the root of the git repository, or else from the working folder."""
    line: int


def places(result: Result) -> Iterator[Place]:
    sources, relative = SourceFiles(Transaction([])), cache(repository_path)
    for font in result.fonts:
        for finding in font.findings:
            with reading(font.path):
                file, line = (
                    sources.of(Path(font.source)).locate(font.master, finding) if font.source else (Path(font.path), 1)
                )
            yield Place(font, finding, relative(file), line)


def repository_path(file: Path) -> str:
    file = Path(os.path.abspath(file))
    root = next((folder for folder in file.parents if (folder / ".git").exists()), Path.cwd())
    return (file.relative_to(root) if file.is_relative_to(root) else file).as_posix()

"""The file and line of a finding, as CI services want them."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from kernlint.findings import Finding, FontReport
from kernlint.report.causes import Occurrence

Locate = Callable[[FontReport, Finding], tuple[Path, int]]


class Place(NamedTuple):
    file: str
    """From the root of the git repository, or else from the working folder."""
    line: int


def place_of(occurrence: Occurrence, locate: Locate) -> Place:
    file, line = locate(*occurrence)
    return Place(repository_path(file), line)


def repository_path(file: Path) -> str:
    file = Path(os.path.abspath(file))
    root = next((folder for folder in file.parents if (folder / ".git").exists()), Path.cwd())
    return (file.relative_to(root) if file.is_relative_to(root) else file).as_posix()

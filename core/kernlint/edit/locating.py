"""Finds the file and line that a finding concerns."""

from pathlib import Path

from kernlint.edit.sources import SourceFiles
from kernlint.edit.transaction import Transaction
from kernlint.errors import reading
from kernlint.findings import Finding, FontReport


class Locator:
    def __init__(self) -> None:
        self._sources = SourceFiles(Transaction([]))

    def locate(self, font: FontReport, finding: Finding) -> tuple[Path, int]:
        if not font.source:
            return Path(font.path), 1
        with reading(font.path):
            return self._sources.of(Path(font.source)).locate(font.master, finding)

"""Checking a font from Python. The command line goes through the same functions."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from kernlint.coverage import coverage_notes, pairs_checked
from kernlint.errors import KernlintError
from kernlint.findings import FontReport, Result
from kernlint.font.master import Master
from kernlint.formats import open_masters
from kernlint.inspection import Inspection
from kernlint.language.table import language_table, text_table
from kernlint.measure.font import MeasuredFont
from kernlint.options import Options
from kernlint.ranking import shortlist
from kernlint.rules import choose_rules

FontPath = str | os.PathLike[str]


def check(
    font: FontPath,
    *,
    top: int | None = None,
    select: Sequence[str] = (),
    ignore: Sequence[str] = (),
    languages: Sequence[str] = (),
    text: str | None = None,
    master: str | None = None,
) -> Result:
    """Checks a font. The options are the command line's; `text` is the proof text itself."""
    options = Options(top, _names(select), _names(ignore), _names(languages), text, master)
    validate(options)
    return Result(check_path(os.fspath(font), options))


def load(font: FontPath, master: str | None = None) -> MeasuredFont:
    """Measures a font's first master, or the one named."""
    return MeasuredFont(open_masters(Path(font), master)[0])


def validate(options: Options) -> None:
    """Refuses bad options before any font is read."""
    choose_rules(options.select, options.ignore)
    language_table(options.languages)
    if options.text is not None:
        text_table(options.text)
    if options.top is not None and options.top < 1:
        raise KernlintError("top must be at least 1")


def check_path(path: str, options: Options) -> list[FontReport]:
    return [check_master(path, master, options) for master in open_masters(Path(path), options.master)]


def check_master(path: str, master: Master, options: Options) -> FontReport:
    inspection = Inspection(master, options)
    candidates = [found for rule in choose_rules(options.select, options.ignore) for found in rule.check(inspection)]
    findings = tuple(
        replace(finding, id=finding.identify(master.name)) for finding in shortlist(candidates, options.top)
    )
    notes = tuple(coverage_notes(inspection))
    return FontReport(path, master.name, master.units_per_em, pairs_checked(inspection), findings, notes)


def _names(names: Sequence[str]) -> tuple[str, ...]:
    return tuple(names.split(",") if isinstance(names, str) else names)

"""Gathers the findings of a family's masters, so that every report counts and orders causes alike."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple, TypeVar

from kernlint.differences import MasterDifferences
from kernlint.findings import Finding, FontReport, Result, Severity
from kernlint.wording import units


class Occurrence(NamedTuple):
    font: FontReport
    finding: Finding


Cause = list[Occurrence]
OfMaster = TypeVar("OfMaster", FontReport, MasterDifferences)


def by_file(fonts: Sequence[OfMaster]) -> list[list[OfMaster]]:
    return [list(masters) for _, masters in groupby(fonts, key=lambda font: font.path)]


def shared_causes(masters: Sequence[FontReport]) -> list[Cause]:
    """Each cause ranks as its best-ranked finding, which comes first."""
    ranked = [(rank, Occurrence(font, finding)) for font in masters for rank, finding in enumerate(font.findings)]
    ranked.sort(key=lambda item: (list(Severity).index(item[1].finding.severity), item[0]))
    causes: dict[str, Cause] = {}
    for _, occurrence in ranked:
        causes.setdefault(occurrence.finding.shared_id, []).append(occurrence)
    return list(causes.values())


def all_causes(result: Result) -> Iterator[Cause]:
    return (cause for masters in by_file(result.fonts) for cause in shared_causes(masters))


def masters_label(cause: Cause) -> str:
    """The message is the first master's, so each other one comes with its own values."""

    def with_values(font: FontReport, finding: Finding) -> str:
        if finding.current is None or finding.suggested is None:
            return font.master
        return f"{font.master} ({units(finding.current)} to {units(finding.suggested)})"

    return ", ".join([cause[0].font.master, *(with_values(*occurrence) for occurrence in cause[1:])])

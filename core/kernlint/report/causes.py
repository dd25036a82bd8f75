"""Gathers the findings of a family's masters, so that a cause that they share is shown once."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from kernlint.findings import Finding, FontReport, Result, Severity


class Occurrence(NamedTuple):
    master: str
    finding: Finding


Cause = list[Occurrence]


def by_file(result: Result) -> list[list[FontReport]]:
    return [list(masters) for _, masters in groupby(result.fonts, key=lambda font: font.path)]


def shared_causes(masters: Sequence[FontReport]) -> list[Cause]:
    """Each cause ranks as its best-ranked finding, which comes first."""
    ranked = [(rank, Occurrence(master.master, x)) for master in masters for rank, x in enumerate(master.findings)]
    ranked.sort(key=lambda item: (list(Severity).index(item[1].finding.severity), item[0]))
    causes: dict[str, Cause] = {}
    for _, occurrence in ranked:
        causes.setdefault(occurrence.finding.cause, []).append(occurrence)
    return list(causes.values())

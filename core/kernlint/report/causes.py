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
        finding = occurrence.finding
        same_move = (key for key, cause in causes.items() if _is_same_move(cause[0].finding, finding))
        causes.setdefault(next(same_move, finding.cause) if finding.group else finding.cause, []).append(occurrence)
    return list(causes.values())


def _is_same_move(one: Finding, other: Finding) -> bool:
    """Each master may choose another of the glyphs to speak for them all."""
    shared = {one.glyph, *one.companions} & {other.glyph, *other.companions}
    return bool(shared) and (one.rule, one.side, one.group) == (other.rule, other.side, other.group)

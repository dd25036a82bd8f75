"""Evidence on entries, for the rules on pairs that are too loose and too tight."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from kernlint.analysis.cells import cell_fault
from kernlint.analysis.evidence import Evidence, Signs, Suspect
from kernlint.analysis.inspection import Inspection
from kernlint.analysis.judged import JudgedGrid
from kernlint.analysis.other_masters import OtherMasters
from kernlint.analysis.similar_pairs import similar_pairs
from kernlint.arrays import Floats, Ints
from kernlint.font.direction import POSITIONS
from kernlint.rules.blocks.like_pairs import like_pairs
from kernlint.rules.blocks.scaled_sides import scaled_sides
from kernlint.rules.blocks.sides import SidesAt
from kernlint.wording import units

TIGHTER, LOOSER = -1, 1
EVIDENCE_SHOWN, EVIDENCE_KEPT = 2, 4
STARTER_PAIRS = 5  # for each rule, in a font with no kerning
FAMILY_SLACK = 0.02  # of the em
UNUSUAL = 0.03  # of the em


def pair_evidence(inspection: Inspection, direction: int) -> Iterator[Evidence]:
    """`direction` is the way that the pairs need to move."""
    for judged in inspection.judged:
        if not judged.grid.is_kerned:
            yield _starters(judged, direction)
            continue
        family = inspection.other_masters[judged.grid]
        yield _doubted(judged, family, direction)
        yield _unusual(judged, family, direction)
    for plain in inspection.plain_pairs:
        yield like_pairs(plain, direction)
        yield from (scaled_sides(SidesAt(plain, position), direction == LOOSER) for position in POSITIONS)


def _doubted(judged: JudgedGrid, family: OtherMasters | None, direction: int) -> Evidence:
    """Pairs that are at odds with the rest of this font."""
    places = judged.distinct(np.sign(judged.repairs - judged.values) == direction, judged.logits)
    signs = _signs(judged, family, direction, places, judged.repairs)
    return _evidence("pair", signs, judged, places, judged.repairs[places], "")


def _unusual(judged: JudgedGrid, family: OtherMasters | None, direction: int) -> Evidence:
    """Pairs that their neighbours vouch for, but that are far from what other designers do."""
    em, departures = judged.survey.master.units_per_em, direction * (judged.expected - judged.values)
    is_vouched_for = direction * (judged.repairs - judged.values) < departures / 2
    unusual = (departures > UNUSUAL * em) & is_vouched_for & (judged.shares > 0)
    places = judged.distinct(unusual, judged.logits / 4 + departures / (UNUSUAL * em))
    signs = _signs(judged, family, direction, places, judged.expected)
    return _evidence(
        "unusual pair", signs, judged, places, judged.expected[places], " from how others kern such shapes"
    )


def _signs(judged: JudgedGrid, family: OtherMasters | None, direction: int, places: Ints, wanted: Floats) -> Signs:
    em, is_unkerned = judged.survey.master.units_per_em, judged.values[places] == 0
    departures = direction * (judged.expected - judged.values)[places] / (UNUSUAL * em)
    return {
        "model": judged.logits[places],
        "other designers": np.arcsinh(departures),
        "area": np.clip(-direction * judged.fits[places] / (2 * UNUSUAL * em), -2, 2),
        "kerned apart": (direction == TIGHTER) * (judged.values[places] > 0) * (1 - judged.closeness(places)),
        "kerned close": (direction == LOOSER) * (judged.values[places] < 0) * judged.closeness(places),
        "unkerned": is_unkerned,
        "usually kerned": is_unkerned * judged.verdicts.shape_chances[places],
        "group member": judged.variant[places],
        "unkerned side": np.logical_or(*judged.on_unkerned_sides)[places],
        "in a family": family is not None,
        "other masters": _family_support(judged, family, wanted)[places] if family else 0,
    }


def _starters(judged: JudgedGrid, direction: int) -> Evidence:
    """With no decisions to compare, the shapes alone speak."""
    needs = direction * judged.by_shape * judged.shares**0.1 * ~judged.variant
    places = np.argsort(-needs, kind="stable")[: min(STARTER_PAIRS, np.count_nonzero(needs > 0))]
    signs = {"need": np.abs(judged.by_shape[places]) / judged.survey.master.units_per_em}
    return _evidence("unkerned font", signs, judged, places, judged.by_shape[places], "")


def _family_support(judged: JudgedGrid, family: OtherMasters, wanted: Floats) -> Floats:
    """From 0 to 1: how much nearer the repair is to the other masters' value."""
    now, then = (np.abs(values - family.expected) for values in (judged.values, wanted))
    return np.maximum(now - then, 0) / (now + then + FAMILY_SLACK * judged.survey.master.units_per_em)


def _evidence(kind: str, signs: Signs, judged: JudgedGrid, places: Ints, wanted: Floats, source: str) -> Evidence:
    sizes = np.abs(wanted - judged.values[places]) / judged.survey.master.units_per_em
    return Evidence(
        kind, signs, sizes, judged.shares[places], lambda at: _describe(judged, places[at], wanted[at], source)
    )


def _describe(judged: JudgedGrid, place: int, wanted: float, source: str) -> Suspect | None:
    survey, cell = judged.survey, (int(judged.rows[place]), int(judged.columns[place]))
    described = cell_fault(survey, judged.grid, *cell, wanted)
    if described is None or judged.clears(described[0].pairs[0], place):
        return None
    fault, reach = described
    current, suggested = fault.current or 0, fault.suggested or 0
    similar = similar_pairs(judged.grid, *cell, survey.font.frame.cap_height)
    agreeing = tuple(other for other in similar if abs(other.value - suggested) < abs(other.value - current))
    problem = f"{survey.labels.run(fault.pairs[0])} looks {'tight' if wanted > current else 'loose'}"
    detail = f"{units(current)} now, about {units(suggested)} expected{source}"
    if shown := [f"{survey.labels.run(other[:2])} {units(other.value)}" for other in agreeing[:EVIDENCE_SHOWN]]:
        detail += f"; {'similar pairs here are' if len(shown) > 1 else 'a similar pair here is'} {', '.join(shown)}"
    return Suspect(replace(fault, evidence=agreeing[:EVIDENCE_KEPT]), problem, detail, reach)

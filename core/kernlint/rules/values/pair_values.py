"""Evidence on single entries, for the rules on pairs that are too loose and too tight."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from kernlint.analysis.cells import cell_fault
from kernlint.analysis.evidence import Evidence, Suspect
from kernlint.analysis.inspection import Inspection
from kernlint.analysis.judged import JudgedGrid
from kernlint.analysis.other_masters import OtherMasters
from kernlint.analysis.similar_pairs import similar_pairs
from kernlint.analysis.unkerned_sides import most_needed
from kernlint.arrays import Floats, Ints
from kernlint.wording import units

TIGHTER, LOOSER = -1, 1
EVIDENCE_SHOWN, EVIDENCE_KEPT = 2, 4
STARTER_PAIRS = 5  # for each rule, in a font with no kerning
FAMILY_SLACK = 0.02  # of the em
WORKED_ON_SHARE = 1e-6  # of running text; pairs ten times rarer are seldom looked at


def pair_evidence(inspection: Inspection, direction: int) -> Iterator[Evidence]:
    """`direction` is the way that the pairs need to move."""
    for judged in inspection.judged:
        if not judged.grid.is_kerned:
            yield _starters(judged, direction)
            continue
        yield _doubted(judged, inspection.other_masters[judged.grid], direction)
        if direction == TIGHTER and (needed := most_needed(judged)):
            signs = {"thoroughness": min(needed.thoroughness, 0)}
            yield _evidence("unkerned side", signs, judged, needed.places, needed.values)


def _doubted(judged: JudgedGrid, family: OtherMasters | None, direction: int) -> Evidence:
    logits = judged.verdicts.logits
    places = judged.distinct(np.sign(judged.repairs - judged.values) == direction, logits)
    worked_on = ~judged.variant & ~np.logical_or(*judged.on_unkerned_sides)
    signs = {
        "model": logits[places],
        "group member": judged.variant[places],
        "worked on": worked_on[places] * np.log10(np.clip(10 * judged.shares[places] / WORKED_ON_SHARE, 1, 10)),
        "in a family": family is not None,
        "other masters": _family_support(judged, family)[places] if family else 0,
    }
    return _evidence("pair", signs, judged, places, judged.repairs[places])


def _starters(judged: JudgedGrid, direction: int) -> Evidence:
    """With no decisions to compare, the shapes alone speak."""
    needs = direction * judged.by_shape * judged.shares**0.1 * ~judged.variant
    places = np.argsort(-needs, kind="stable")[: min(STARTER_PAIRS, np.count_nonzero(needs > 0))]
    signs = {"need": np.abs(judged.by_shape[places]) / judged.survey.master.units_per_em}
    return _evidence("unkerned font", signs, judged, places, judged.by_shape[places])


def _family_support(judged: JudgedGrid, family: OtherMasters) -> Floats:
    """From 0 to 1: how much nearer the repair is to the other masters' value."""
    now, then = (np.abs(values - family.expected) for values in (judged.values, judged.repairs))
    return np.maximum(now - then, 0) / (now + then + FAMILY_SLACK * judged.survey.master.units_per_em)


def _evidence(kind: str, signs: Mapping[str, ArrayLike], judged: JudgedGrid, places: Ints, wanted: Floats) -> Evidence:
    sizes = np.abs(wanted - judged.values[places]) / judged.survey.master.units_per_em
    return Evidence(kind, signs, sizes, judged.shares[places], lambda at: _describe(judged, places[at], wanted[at]))


def _describe(judged: JudgedGrid, place: int, wanted: float) -> Suspect | None:
    survey, cell = judged.survey, (int(judged.rows[place]), int(judged.columns[place]))
    described = cell_fault(survey, judged.grid, *cell, wanted)
    if described is None:
        return None
    fault, reach = described
    current, suggested = fault.current or 0, fault.suggested or 0
    similar = similar_pairs(judged.grid, *cell, survey.font.frame.cap_height)
    agreeing = tuple(other for other in similar if abs(other.value - suggested) < abs(other.value - current))
    problem = f"{survey.labels.run(fault.pairs[0])} looks {'tight' if wanted > current else 'loose'}"
    detail = f"{units(current)} now, about {suggested} expected"
    if shown := [f"{survey.labels.run(other[:2])} {units(other.value)}" for other in agreeing[:EVIDENCE_SHOWN]]:
        detail += f"; {'similar pairs here are' if len(shown) > 1 else 'a similar pair here is'} {', '.join(shown)}"
    return Suspect(replace(fault, evidence=agreeing[:EVIDENCE_KEPT]), problem, detail, reach)

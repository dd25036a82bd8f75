"""Turns the discriminator's verdicts on cells into findings, one for each entry."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from kernlint.analysis.inspection import Inspection, once
from kernlint.arrays import Bools, Floats, chances
from kernlint.findings import Pair
from kernlint.predict.evidence import similar_pairs
from kernlint.predict.grid import Grid
from kernlint.predict.verdicts import Verdicts
from kernlint.rank.ranking import LEAST_CONFIDENCE, WORTH_LISTING, Candidate, slip_bonus, worth
from kernlint.rules.cells import cell_finding
from kernlint.rules.other_masters import other_masters
from kernlint.rules.unkerned_sides import most_needed, on_unkerned_sides
from kernlint.wording import units

EVIDENCE_SHOWN, EVIDENCE_KEPT = 2, 4
STARTER_PAIRS = 5  # for each rule, in a font with no kerning
STARTER_SIZE = 0.05  # of the em
MOST_FINDINGS = 500  # for each rule; a font with more has one cause that no list of pairs would name
TIGHTER, LOOSER = -1, 1
# A confidence assumes more faults than a finished font has, and designers leave most members to their group.
CAUTION, MEMBER_CAUTION = -0.7, -0.5
# For a repair that lands on the other masters' value. Their agreeing counts for little, since mistakes get copied.
FAMILY_DISAGREES, FAMILY_AGREES = 2.0, -0.5
FAMILY_SLACK = 0.02  # of the em
WORKED_ON_BONUS = 0.4
WORKED_ON_SHARE = 1e-6  # of running text; pairs ten times rarer are seldom looked at


class Weighed(NamedTuple):
    """An item for each of a grid's verdicts, whichever way it leans."""

    values: Floats
    shares: Floats
    variant: Bools
    logits: Floats
    repairs: Floats
    bonuses: Floats
    exposures: Floats
    merits: Floats


class Suspect(NamedTuple):
    row: int
    column: int
    logit: float
    repair: float
    bonus: float
    exposure: float


@once
def pair_findings(inspection: Inspection, direction: int) -> list[Candidate]:
    """`direction` is the way that the pairs need to move."""
    found: dict[tuple[bool, Pair | None], Candidate] = {}
    for grid, verdicts in inspection.judged:
        limit = len(found) + (inspection.options.top or (MOST_FINDINGS if grid.is_kerned else STARTER_PAIRS))
        for suspect in _suspects(inspection, grid, verdicts, direction):
            if candidate := _describe(inspection, grid, suspect, direction):
                found.setdefault((grid.rtl, candidate.finding.entry), candidate)
            if len(found) == limit:
                break
    return list(found.values())


@once
def _weighed(inspection: Inspection, grid: Grid) -> Weighed:
    verdicts = dict(inspection.judged)[grid]
    rows, columns, logits, repairs = verdicts.rows, verdicts.columns, verdicts.logits, verdicts.repairs
    values = grid.cells.values[rows, columns]
    shares = inspection.shares_of(grid)[rows, columns]
    if not grid.is_kerned:  # with no decisions to compare, the shapes alone speak
        repairs = verdicts.by_shape
        logits = (np.abs(repairs) / grid.style.em - STARTER_SIZE) / STARTER_SIZE
    else:
        logits, repairs = logits.copy(), repairs.copy()
        for at, logit, repair in most_needed(grid, verdicts):
            if logit > logits[at]:
                logits[at], repairs[at] = logit, repair
    variant = grid.firsts.shapes.variant[rows] | grid.seconds.shapes.variant[columns]
    worked_on = ~variant & ~np.logical_or(*on_unkerned_sides(grid, verdicts))
    exposures = worked_on * np.log10(np.clip(10 * shares / WORKED_ON_SHARE, 1, 10))
    bonuses = (CAUTION + MEMBER_CAUTION * variant + WORKED_ON_BONUS * exposures) * grid.is_kerned
    bonuses = bonuses + _family_support(inspection, grid, values, repairs)
    merits = worth(logits, np.abs(repairs - values) / grid.style.em, shares) + bonuses
    merits += slip_bonus(merits[exposures > 0]) * exposures  # as the shortlist will
    return Weighed(values, shares, variant, logits, repairs, bonuses, exposures, merits)


def _suspects(inspection: Inspection, grid: Grid, verdicts: Verdicts, direction: int) -> Iterator[Suspect]:
    """The most suspect first. Of the cells that repeat one group value, only one is given."""
    rows, columns = verdicts.rows, verdicts.columns
    values, shares, variant, logits, repairs, bonuses, exposures, merits = _weighed(inspection, grid)
    wanted = np.sign(repairs - values) == direction
    if inspection.audience.narrowed:
        wanted &= shares > 0
    if inspection.options.top is None:
        nearly = merits >= WORTH_LISTING - 0.5  # the exact pairs are weighed later
        wanted &= nearly & (chances(logits) >= LEAST_CONFIDENCE)
    # A group's own cell goes before those of its members, unless it is not suspect at all.
    order = np.flatnonzero(wanted)
    order = order[np.lexsort((-merits[order], variant[order] | (merits[order] < WORTH_LISTING)))]
    seen = set()
    for at in order.tolist():
        cause = grid.firsts.mains[rows[at]], grid.seconds.mains[columns[at]], values[at]
        if cause not in seen:
            seen.add(cause)
            yield Suspect(
                int(rows[at]), int(columns[at]), *(float(x[at]) for x in (logits, repairs, bonuses, exposures))
            )


def _family_support(inspection: Inspection, grid: Grid, values: Floats, repairs: Floats) -> Floats | float:
    if not (family := other_masters(inspection, grid)):
        return 0
    now, then = (np.abs(x * inspection.font.frame.cap_height - family.expected) for x in (values, repairs))
    gain = np.maximum(now - then, 0) / (now + then + FAMILY_SLACK * inspection.master.units_per_em)
    return FAMILY_AGREES + (FAMILY_DISAGREES - FAMILY_AGREES) * gain


def _describe(inspection: Inspection, grid: Grid, suspect: Suspect, direction: int) -> Candidate | None:
    cap_height = inspection.font.frame.cap_height
    described = cell_finding(inspection, grid, suspect.row, suspect.column, suspect.repair * cap_height)
    if described is None:
        return None
    finding, share = described
    current, suggested, pair = finding.current or 0, finding.suggested or 0, finding.pairs[0]
    similar = similar_pairs(grid, suspect.row, suspect.column, cap_height)
    evidence = tuple(other for other in similar if abs(other.value - suggested) < abs(other.value - current))
    looks = "loose" if direction == TIGHTER else "tight"
    message = f"{inspection.labels(pair)} looks {looks}{inspection.in_word(pair)}"
    message += f": {units(current)} now, about {suggested} expected"
    if shown := [f"{inspection.labels(other[:2])} {units(other.value)}" for other in evidence[:EVIDENCE_SHOWN]]:
        message += f"; {'similar pairs here are' if len(shown) > 1 else 'a similar pair here is'} {', '.join(shown)}"
    finding = replace(finding, rule=f"too-{looks}", message=message, evidence=evidence[:EVIDENCE_KEPT])
    candidate = inspection.candidate(finding, suspect.logit, finding.shift, share)
    return replace(candidate, worth=candidate.worth + suspect.bonus, exposure=suspect.exposure)

"""Turns the discriminator's verdicts on cells into findings, one for each entry."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from kernlint.arrays import Floats
from kernlint.findings import MAX_PAIRS, Finding, Pair
from kernlint.font.kerning import FIRST, SECOND
from kernlint.inspection import Inspection
from kernlint.measure.fit import side_distances, side_shapes
from kernlint.predict.evidence import similar_pairs
from kernlint.predict.grid import Grid
from kernlint.predict.verdicts import Verdicts
from kernlint.ranking import UNUSED_SHARE, WORTH_LISTING, Candidate, probability, worth
from kernlint.wording import units

EVIDENCE_SHOWN = 2
UNLIKE_LEAD = 0.02  # in cap heights: how fast a member stops being a telling example
ACCENTED_WEIGHT = 0.1
STARTER_PAIRS = 5  # for each rule, in a font with no kerning
STARTER_SIZE = 0.05  # of the em


@dataclass(frozen=True)
class Suspect:
    row: int
    column: int
    logit: float
    repair: float


def pair_findings(inspection: Inspection, rule: str, looks: str, direction: int) -> Iterator[Candidate]:
    """`direction` is the sign of the change that the pairs need."""
    for grid, verdicts in inspection.judged:
        limit = inspection.options.top if grid.is_kerned else inspection.options.top or STARTER_PAIRS
        entries: set[Pair | None] = set()
        for suspect in _suspects(inspection, grid, verdicts, direction):
            candidate = _describe(inspection, grid, suspect, rule, looks)
            if candidate and candidate.finding.entry not in entries:
                entries.add(candidate.finding.entry)
                yield candidate
                if len(entries) == limit:
                    break


def _suspects(inspection: Inspection, grid: Grid, verdicts: Verdicts, direction: int) -> Iterator[Suspect]:
    """The most suspect first. Of the cells that repeat one group value, only one is given."""
    rows, columns, logits, repairs = verdicts.rows, verdicts.columns, verdicts.logits, verdicts.repairs
    values = grid.cells.values[rows, columns]
    shares = inspection.shares_of(grid)[rows, columns]
    if not grid.is_kerned:  # with no decisions to compare, the shapes alone speak
        repairs = verdicts.by_shape
        logits = (np.abs(repairs) / grid.style.em - STARTER_SIZE) / STARTER_SIZE
    merits = worth(logits, np.abs(repairs - values) / grid.style.em, shares)
    wanted = np.sign(repairs - values) == direction
    if inspection.audience.narrowed:
        wanted &= shares > 0
    if inspection.options.top is None:
        wanted &= merits >= WORTH_LISTING - 1  # the exact pairs are weighed later
    variant = grid.firsts.shapes.variant[rows] | grid.seconds.shapes.variant[columns]
    # A group's own cell goes before those of its members, unless it is not suspect at all.
    order = np.argsort(
        -np.where(variant, np.minimum(merits, WORTH_LISTING - 1e-3 + merits * 1e-6), merits), kind="stable"
    )
    seen = set()
    for at in order[wanted[order]].tolist():
        cause = grid.firsts.mains[rows[at]], grid.seconds.mains[columns[at]], values[at]
        if cause not in seen:
            seen.add(cause)
            yield Suspect(int(rows[at]), int(columns[at]), float(logits[at]), float(repairs[at]))


def _describe(inspection: Inspection, grid: Grid, suspect: Suspect, rule: str, looks: str) -> Candidate | None:
    cap_height, kerning = inspection.font.frame.cap_height, inspection.master.kerning_for(grid.rtl)
    row, column = suspect.row, suspect.column
    firsts, seconds = grid.firsts.members[row], grid.seconds.members[column]
    keys = grid.firsts.keys[row], grid.seconds.keys[column]
    current = kerning.value(*keys)
    affected = np.isclose(kerning.matrix(firsts, seconds), current) & inspection.audience.general.can_meet(
        firsts, seconds
    )
    suggested = inspection.rounded(suspect.repair * cap_height)
    if not affected.any() or suggested == current:
        return None
    shares = inspection.audience.shares(firsts, seconds) * affected
    typical = np.outer(_typicality(inspection, grid, FIRST, row), _typicality(inspection, grid, SECOND, column))
    telling = np.where(affected, (shares + UNUSED_SHARE * 1e-6) * typical, -1)
    best = np.argsort(-telling, axis=None, kind="stable")[: min(MAX_PAIRS, affected.sum())]
    pairs = tuple((firsts[at // len(seconds)], seconds[at % len(seconds)]) for at in best.tolist())

    variant = grid.firsts.shapes.variant[row] or grid.seconds.shapes.variant[column]
    if variant and grid.cells.values[row, column] == grid.cells.inherited[row, column]:
        # The group's value suits the group, so this member needs an exception.
        first, second = (pairs[0][p] if keys[p] not in kerning.groups else keys[p] for p in (FIRST, SECOND))
        entry = first, second
    else:
        entry = kerning.entry_to_edit(*pairs[0])
    similar = similar_pairs(grid, row, column, cap_height)
    evidence = tuple(pair for pair in similar if abs(pair.value - suggested) < abs(pair.value - current))
    message = f"{inspection.labels(pairs[0])} looks {looks}{inspection.in_word(pairs[0])}"
    message += f": {units(current)} now, about {suggested} expected"
    if shown := [f"{inspection.labels(pair[:2])} {units(pair.value)}" for pair in evidence[:EVIDENCE_SHOWN]]:
        message += f"; {'similar pairs here are' if len(shown) > 1 else 'a similar pair here is'} {', '.join(shown)}"
    finding = Finding(
        rule=rule,
        confidence=probability(suspect.logit),
        message=message,
        pairs=pairs,
        entry=entry,
        current=current,
        suggested=suggested,
        pair_count=int(affected.sum()),
        word=inspection.audience.example(*pairs[0]),
        evidence=evidence[:4],
        rtl=grid.rtl,
    )
    return inspection.candidate(finding, suspect.logit, abs(suggested - current), float(shares.sum()))


def _typicality(inspection: Inspection, grid: Grid, position: int, side: int) -> Floats:
    """How well each member shows the side: plain letters of the judged shape do best."""
    font, sides = inspection.font, grid.seconds if position == SECOND else grid.firsts
    names = sides.members[side]
    shapes = side_shapes(font.sides[position ^ grid.rtl][font.profiles.rows(names)])
    likeness = 1 / (1 + side_distances(shapes, side_shapes(sides.shapes.facing[side])) / UNLIKE_LEAD) ** 2
    return likeness * [ACCENTED_WEIGHT if name in font.base_letters else 1 for name in names]

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from kernlint.analysis.cells import cell_fault
from kernlint.analysis.evidence import Evidence, Suspect
from kernlint.analysis.inspection import Inspection
from kernlint.analysis.judged import SUREST_LOGIT, JudgedGrid
from kernlint.arrays import Floats
from kernlint.findings import Concern, SimilarPair
from kernlint.font.direction import FIRST, SECOND, Pair
from kernlint.measure.fit import SHAPE_DEPTH, limit_depth, side_distances
from kernlint.rules.rule import Rule
from kernlint.wording import units

OPPOSITES = dict(zip("([{«‹)]}»›bdpq", ")]}»›([{«‹dbqp", strict=True))
MIRRORED = 0.015  # in cap heights, between two side shapes
SMALLEST_DIFFERENCE = 0.02  # of the em


class Mirrors(NamedTuple):
    """Glyphs whose side in first place is the mirror image of another's, or their own, in second place."""

    firsts: list[str]
    seconds: list[str]
    margins: Floats
    """The sum of the two margins for each pair of a first and a second, in font units."""


def check(inspection: Inspection) -> Iterator[Evidence]:
    for judged in inspection.judged:
        if (mirrors := _mirrors(judged)).firsts:
            yield _asymmetries(judged, mirrors)


def _mirrors(judged: JudgedGrid) -> Mirrors:
    font, grid = judged.survey.font, judged.grid

    def opposite(name: str) -> str:
        role = font.roles[name]
        return font.master.cmap.get(OPPOSITES.get(role.text, ""), name) if role.encoded else name

    firsts = [
        name
        for name in grid.firsts.side_of
        if name not in font.base_letters and judged.survey.usage.glyph_share(name, FIRST)
        if opposite(name) in grid.seconds.side_of
    ]
    seconds = list(map(opposite, firsts))
    first_margins, first_shapes = limit_depth(font.facing(firsts, FIRST, grid.rtl), SHAPE_DEPTH)
    second_margins, second_shapes = limit_depth(font.facing(seconds, SECOND, grid.rtl), SHAPE_DEPTH)
    has_ink = first_shapes.min(axis=1, initial=1) == 0
    kept = np.flatnonzero((side_distances(first_shapes, second_shapes) < MIRRORED) & has_ink)
    margins = (first_margins[kept] + second_margins[kept].T) * font.frame.cap_height
    return Mirrors([firsts[at] for at in kept], [seconds[at] for at in kept], margins)


def _asymmetries(judged: JudgedGrid, mirrors: Mirrors) -> Evidence:
    """The mirror image of the pair at (i, j) is the one at (j, i)."""
    (firsts, seconds, margins), grid, em = mirrors, judged.grid, judged.survey.master.units_per_em
    values = judged.kerning.matrix(firsts, seconds)
    by_value, by_gap = values.T - values, (values + margins).T - (values + margins)
    differences = np.where(np.abs(by_value) < np.abs(by_gap), by_value, by_gap)
    rows, columns = [grid.firsts.side_of[x] for x in firsts], [grid.seconds.side_of[x] for x in seconds]
    cells = np.ix_(rows, columns)
    logits, used = (
        judged.verdicts.as_matrix(grid, judged.logits, -np.inf)[cells],
        judged.survey.usage.shares(firsts, seconds) > 0,
    )
    # Of the two pairs, the one that the models doubt more is the suspect.
    uneven = used & used.T & (np.abs(differences) >= SMALLEST_DIFFERENCE * em) & (logits > logits.T)
    places, repairs = np.argwhere(uneven).tolist(), judged.verdicts.as_matrix(grid, judged.repairs, 0)[cells]

    def describe(at: int) -> Suspect | None:
        i, j = places[at]
        image = SimilarPair(firsts[j], seconds[i], round(float(values[j, i]), 1))
        # Some designers give both the same value, and others the same gap.
        evened = values[i, j] + by_value[i, j], values[i, j] + by_gap[i, j]
        wanted = float(min(evened, key=lambda value: abs(value - repairs[i, j])))
        return _describe(judged, (rows[i], columns[j]), (firsts[i], seconds[j]), image, wanted)

    sizes = np.abs(differences[uneven]) / em
    signs = {"model": logits[uneven], "image doubted": logits.T[uneven].clip(-SUREST_LOGIT)}
    return Evidence("mirror", signs, sizes, grid.cells.shares[cells][uneven], describe)


def _describe(
    judged: JudgedGrid, cell: tuple[int, int], pair: Pair, image: SimilarPair, wanted: float
) -> Suspect | None:
    described = cell_fault(judged.survey, judged.grid, *cell, wanted)
    if described is None:
        return None
    (fault, reach), labels = described, judged.survey.labels
    pairs = tuple(dict.fromkeys([pair, *fault.pairs]))[: len(fault.pairs)]
    return Suspect(
        replace(fault, pairs=pairs, evidence=(image,)),
        f"{labels.run(pair)} looks {'tight' if fault.shift > 0 else 'loose'}",
        f"{units(fault.current or 0)} now, but its mirror image {labels.run(image[:2])} is {units(image.value)}",
        reach,
    )


RULE = Rule(
    name="asymmetric-pair",
    concern=Concern.ENTRY,
    summary="Two pairs whose shapes are mirror images are kerned differently.",
    rationale="""
        A T should match T A, and ( H should match H ). The rule compares the two where both occur in text and their
        facing sides mirror each other, allowing for their margins, and names the one that fits the rest of the
        font less.
    """,
    false_alarms="Pairs that differ on purpose because reading runs one way, as with an opening and a closing bracket.",
    fix="Give the named pair the value of its mirror image, or change the other.",
    check=check,
    uses_verdicts=True,
    says_why=2,
)

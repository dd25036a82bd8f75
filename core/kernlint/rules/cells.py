"""Describes one cell of a grid as a finding: its glyph pairs, and the entry to edit."""

import numpy as np

from kernlint.analysis.inspection import Inspection
from kernlint.arrays import Floats
from kernlint.findings import MAX_PAIRS, Change, Finding
from kernlint.font.kerning import FIRST, SECOND
from kernlint.measure.fit import side_distances, side_shapes
from kernlint.predict.grid import Grid
from kernlint.rank.ranking import UNUSED_SHARE

UNLIKE_LEAD = 0.02  # in cap heights: how fast a member stops being a telling example
ACCENTED_WEIGHT = 0.1


def cell_finding(
    inspection: Inspection, grid: Grid, row: int, column: int, wanted: float
) -> tuple[Finding, float] | None:
    """A finding that still lacks its rule and message, and its pairs' share of text. None if nothing would change."""
    kerning, audience = inspection.master.kerning_for(grid.rtl), inspection.audience
    firsts, seconds = grid.firsts.members[row], grid.seconds.members[column]
    keys = grid.firsts.keys[row], grid.seconds.keys[column]
    current, suggested = kerning.value(*keys), inspection.rounded(wanted)
    affected = np.isclose(kerning.matrix(firsts, seconds), current) & audience.general.can_meet(firsts, seconds)
    if not affected.any() or suggested == round(current):
        return None
    shares = audience.shares(firsts, seconds) * affected
    typical = np.outer(_typicality(inspection, grid, FIRST, row), _typicality(inspection, grid, SECOND, column))
    telling = np.where(affected, (shares + UNUSED_SHARE * 1e-6) * typical, -1)
    best = np.argsort(-telling, axis=None, kind="stable")[: affected.sum()]
    pairs = [(firsts[at // len(seconds)], seconds[at % len(seconds)]) for at in best[: 10 * MAX_PAIRS].tolist()]

    variant = grid.firsts.shapes.variant[row] or grid.seconds.shapes.variant[column]
    if variant and grid.cells.values[row, column] == grid.cells.inherited[row, column]:
        # The group's value suits the group, so these members need exceptions.
        first_group, second_group = (key if key in kerning.groups else None for key in keys)
        entries = [(first_group or first, second_group or second) for first, second in pairs]
    elif all(key in kerning.groups for key in keys):
        entries = [keys]
    else:  # glyphs that are kerned alike without a group have an entry each
        entries = [kerning.entry_to_edit(*pair) for pair in pairs]
    finding = Finding(
        rule="",
        confidence=0,
        message="",
        pairs=tuple(pairs[:MAX_PAIRS]),
        entry=entries[0],
        current=current,
        suggested=suggested,
        pair_count=int(affected.sum()),
        word=audience.example(*pairs[0]),
        rtl=grid.rtl,
        changes=tuple(Change(entry, suggested) for entry in dict.fromkeys(entries)),
    )
    return finding, float(shares.sum())


def _typicality(inspection: Inspection, grid: Grid, position: int, side: int) -> Floats:
    """How well each member shows the side: plain letters of the judged shape do best."""
    font, sides = inspection.font, grid.sides(position)
    names = sides.members[side]
    shapes = side_shapes(font.sides[position ^ grid.rtl][font.profiles.rows(names)])
    likeness = 1 / (1 + side_distances(shapes, side_shapes(sides.shapes.facing[side])) / UNLIKE_LEAD) ** 2
    return likeness * [ACCENTED_WEIGHT if name in font.base_letters else 1 for name in names]

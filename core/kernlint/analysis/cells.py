"""Describes one cell of a grid as a fault: its glyph pairs, and the entries to edit."""

import numpy as np

from kernlint.analysis.contacts import TORN_OPEN, WOULD_TEAR
from kernlint.analysis.evidence import Reach
from kernlint.analysis.survey import Survey
from kernlint.analysis.trial import least_kerning
from kernlint.arrays import Floats
from kernlint.findings import MAX_PAIRS, Change, Fault
from kernlint.font.direction import FIRST, SECOND, Pair
from kernlint.font.kerning import Kerning
from kernlint.font.roles import LETTERS
from kernlint.measure.fit import side_distances, side_shapes
from kernlint.predict.grid import Grid

UNLIKE_LEAD = 0.02  # in cap heights: how fast a member stops being a telling example
ACCENTED_WEIGHT = 0.1
MOST_EXCEPTIONS = 100


def cell_fault(survey: Survey, grid: Grid, row: int, column: int, wanted: float) -> tuple[Fault, Reach] | None:
    """None if nothing would change."""
    kerning = survey.master.kerning_for(grid.rtl)
    firsts, seconds = grid.firsts.members[row], grid.seconds.members[column]
    current = kerning.value(grid.firsts.keys[row], grid.seconds.keys[column])
    suggested: float = survey.rounding.nearest(wanted)
    affected = np.isclose(kerning.matrix(firsts, seconds), current) & survey.usage.can_meet(firsts, seconds)
    if not affected.any() or suggested == round(current):
        return None
    typical = np.outer(_typicality(survey, grid, FIRST, row), _typicality(survey, grid, SECOND, column))
    telling = np.where(affected, (survey.usage.shares(firsts, seconds) + 1e-15) * typical, -1)
    best = np.argsort(-telling, axis=None, kind="stable")[: min(affected.sum(), MOST_EXCEPTIONS)]
    pairs = [(firsts[at // len(seconds)], seconds[at % len(seconds)]) for at in best.tolist()]
    suggested = max(suggested, least_kerning(survey, pairs[0], grid.rtl))
    if suggested == current:
        return None
    entries = _entries_to_edit(kerning, grid, row, column, pairs)
    are_letters = all(survey.font.roles[name].kind in LETTERS for name in pairs[0])
    tears = are_letters and suggested > max(current, TORN_OPEN * survey.master.units_per_em)
    fault = Fault(
        pairs=tuple(pairs[:MAX_PAIRS]),
        entry=entries[0],
        current=current,
        suggested=suggested,
        pair_count=int(affected.sum()),
        rtl=grid.rtl,
        changes=tuple(Change(entry, suggested) for entry in dict.fromkeys(entries)),
        by_hand=WOULD_TEAR if tears else None,
    )
    return fault, Reach(firsts, seconds, affected)


def _entries_to_edit(kerning: Kerning, grid: Grid, row: int, column: int, pairs: list[Pair]) -> list[Pair]:
    keys = grid.firsts.keys[row], grid.seconds.keys[column]
    variant = grid.firsts.shapes.variant[row] or grid.seconds.shapes.variant[column]
    if variant and grid.cells.values[row, column] == grid.cells.inherited[row, column]:
        # The group's value suits the group, so these members need exceptions.
        first_group, second_group = (key if key in kerning.groups else None for key in keys)
        return [(first_group or first, second_group or second) for first, second in pairs]
    if all(key in kerning.groups for key in keys):
        return [keys]
    return [kerning.entry_to_edit(*pair) for pair in pairs]  # glyphs kerned alike without a group have an entry each


def _typicality(survey: Survey, grid: Grid, position: int, side: int) -> Floats:
    """How well each member shows the side: plain letters of the judged shape do best."""
    sides = grid.sides(position)
    names = sides.members[side]
    shapes = side_shapes(survey.font.facing(names, position, grid.rtl))
    likeness = 1 / (1 + side_distances(shapes, side_shapes(sides.shapes.facing[side])) / UNLIKE_LEAD) ** 2
    return likeness * [ACCENTED_WEIGHT if name in survey.font.base_letters else 1 for name in names]

"""Finds the pairs of a font that look most like a given one, to show beside a judgement."""

import numpy as np

from kernlint.arrays import Floats
from kernlint.findings import SimilarPair
from kernlint.predict.grid import Grid

NEAREST = 8
MOST_COMPARED = 300  # sides, the most telling first
GAP_REACH = 0.25  # in cap heights; white much wider than this all looks alike
OTHER_KIND_DISTANCE = 0.6
OTHER_SCRIPT_DISTANCE = 0.3
UNUSED_DISTANCE = 1.0


def similar_pairs(grid: Grid, row: int, column: int, cap_height: float) -> list[SimilarPair]:
    """The pairs of other groups in the cell's row and column whose white has most nearly its shape, nearest first."""
    firsts, seconds, cells = grid.firsts, grid.seconds, grid.cells
    other_rows, other_columns = (
        np.flatnonzero(~sides.shapes.variant & (sides.mains != sides.mains[own]))[:MOST_COMPARED]
        for sides, own in ((firsts, row), (seconds, column))
    )
    rows = np.concatenate([np.full(len(other_columns), row), other_rows])
    columns = np.concatenate([other_columns, np.full(len(other_rows), column)])
    known = cells.known[rows, columns]
    rows, columns = rows[known], columns[known]

    def closeness(gaps: Floats) -> Floats:
        return np.exp(-np.maximum(gaps, 0) / GAP_REACH)

    own = closeness(firsts.shapes.facing[row] + seconds.shapes.facing[column])
    others = closeness(firsts.shapes.facing[rows] + seconds.shapes.facing[columns])
    distances = np.abs(others - own).sum(axis=1) / (others + own + 0.01).sum(axis=1)
    for shapes, places, place in ((firsts.shapes, rows, row), (seconds.shapes, columns, column)):
        distances += np.abs(closeness(shapes.facing[places]) - closeness(shapes.facing[place])).mean(axis=1) * 4
        distances += OTHER_KIND_DISTANCE * (shapes.kinds[places] != shapes.kinds[place])
        distances += OTHER_SCRIPT_DISTANCE * (shapes.scripts[places] != shapes.scripts[place])
    distances += UNUSED_DISTANCE * (cells.shares[rows, columns] == 0)
    return [
        SimilarPair(firsts.leads[i], seconds.leads[j], round(float(cells.values[i, j]) * cap_height, 1))
        for i, j in ((rows[at], columns[at]) for at in np.argsort(distances, kind="stable")[:NEAREST])
    ]

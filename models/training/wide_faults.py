"""Plants one mistake in many like pairs at once, so that they seem to vouch for each other."""

from typing import NamedTuple

import numpy as np

from kernlint.arrays import Bools, Floats
from kernlint.measure.fit import side_distances, side_shapes
from kernlint.predict.grid import Matrix
from kernlint.predict.sides import Shapes

from .faults import STRAYS, group_pairs_in_text

LONGEST_RUN = 6
SCALES = (0.3, 0.4, 1.8, 2.0, 2.5, -1.0)


class WideFault(NamedTuple):
    block: Bools
    values: Floats
    """What the whole matrix would hold if the fault were everywhere."""


def wide_fault(matrix: Matrix, random: np.random.Generator) -> WideFault:
    values, kind = matrix.cells.values, random.choice(4, p=[0.5, 0.2, 0.15, 0.15])
    if kind == 0:  # a value that was copied along, or left stale by a redrawing
        shift = random.uniform(*STRAYS) * random.choice([-1, 1], p=[0.6, 0.4]) * matrix.style.em / 1000
        return WideFault(like_pairs(matrix, random), values + np.float32(shift))
    if kind == 1:
        return WideFault(whole_side(matrix, random), values * 0)
    if kind == 2:
        return WideFault(whole_side(matrix, random), values * np.float32(random.choice(SCALES)))
    return WideFault(whole_class(matrix, random), values * 0)


def like_pairs(matrix: Matrix, random: np.random.Generator) -> Bools:
    """One side, or a few like ones, with a few like partners."""
    row, column = _some_cell(matrix, group_pairs_in_text(matrix) * 1.0, random)
    lengths = random.permutation([random.choice([1, 1, 2, 3]), random.integers(2, LONGEST_RUN + 1)])
    rows = _nearest(matrix.firsts, row, lengths[0])
    columns = _nearest(matrix.seconds, column, lengths[1])
    return np.outer(
        np.isin(matrix.first_mains, matrix.first_mains[rows]),
        np.isin(matrix.second_mains, matrix.second_mains[columns]),
    )


def whole_side(matrix: Matrix, random: np.random.Generator) -> Bools:
    """A row or a column, a heavily kerned one more often."""
    row, column = _some_kerned_cell(matrix, random)
    in_row = (matrix.first_mains == matrix.first_mains[row])[:, None]
    in_column = matrix.second_mains == matrix.second_mains[column]
    return np.broadcast_to(in_row if random.random() < 0.5 else in_column, matrix.cells.values.shape)


def whole_class(matrix: Matrix, random: np.random.Generator) -> Bools:
    """A script, a kind of glyph, or the meeting of two kinds."""
    row, column = _some_kerned_cell(matrix, random)
    firsts, seconds, kind = matrix.firsts, matrix.seconds, random.integers(3)
    if kind == 0:
        return np.outer(firsts.kinds == firsts.kinds[row], seconds.kinds == seconds.kinds[column])
    if kind == 1:
        chosen = random.choice([firsts.kinds[row], seconds.kinds[column]])
        return np.logical_or.outer(firsts.kinds == chosen, seconds.kinds == chosen)
    script = min(firsts.scripts[row], seconds.scripts[column])  # common glyphs have the last number
    return np.logical_or.outer(firsts.scripts == script, seconds.scripts == script)


def _some_kerned_cell(matrix: Matrix, random: np.random.Generator) -> tuple[int, int]:
    return _some_cell(matrix, group_pairs_in_text(matrix) * np.abs(matrix.cells.values), random)


def _some_cell(matrix: Matrix, weights: Floats | Bools, random: np.random.Generator) -> tuple[int, int]:
    odds = weights.ravel().astype(float) + 1e-12
    return divmod(int(random.choice(len(odds), p=odds / odds.sum())), len(matrix.second_mains))


def _nearest(shapes: Shapes, side: int, count: int) -> list[int]:
    outlines = side_shapes(shapes.facing)
    distances = side_distances(outlines, outlines[side]) + (shapes.kinds != shapes.kinds[side]) + shapes.variant
    return np.argsort(distances)[:count].tolist()

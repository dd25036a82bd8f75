"""Sides with no kerning at all, in a font that kerns such shapes elsewhere.

The discriminator learns from a side's other pairs, so it takes a wholly unkerned side for one that the designer
leaves alone. Here the kerning model speaks instead, for the side's one most needed pair.
"""

from collections.abc import Iterator

import numpy as np

from kernlint.arrays import Bools
from kernlint.predict.grid import Grid
from kernlint.predict.verdicts import Verdicts
from kernlint.rank.ranking import HABIT_WEIGHT

NEEDED = 0.05  # of the em: kerning that the shapes clearly call for
FEWEST_EXAMPLES = 20
CAUTION = -2.0


def on_unkerned_sides(grid: Grid, verdicts: Verdicts) -> tuple[Bools, Bools]:
    """For each verdict, whether its first side has no kerning at all, and whether its second has none."""
    kerned = grid.cells.values != 0
    return kerned.sum(axis=1)[verdicts.rows] == 0, kerned.sum(axis=0)[verdicts.columns] == 0


def most_needed(grid: Grid, verdicts: Verdicts) -> Iterator[tuple[int, float, float]]:
    """The place among the verdicts, the log-odds of a fault, and the value expected, for each such side."""
    cells, rows, columns = grid.cells, verdicts.rows, verdicts.columns
    values, shares = cells.values[rows, columns], cells.shares[rows, columns]
    needed = (verdicts.by_shape < -NEEDED * grid.style.em) & (shares > 0) & ~grid.matrix.variant[rows, columns]
    bare_rows, bare_columns = on_unkerned_sides(grid, verdicts)
    examples = needed & ~bare_rows & ~bare_columns
    kerned = examples & (values < 0)
    if kerned.sum() < FEWEST_EXAMPLES:
        return
    logit = float(np.log(kerned.sum() / (examples.sum() - kerned.sum() + 1))) + CAUTION
    strength = float(np.median(values[kerned] / verdicts.by_shape[kerned]))
    order = np.argsort(verdicts.by_shape * shares**0.2, kind="stable")
    found = []
    for sides, bare, partner_is_bare in ((rows, bare_rows, bare_columns), (columns, bare_columns, bare_rows)):
        places = order[(needed & bare & ~partner_is_bare)[order]]
        found += places[np.unique(sides[places], return_index=True)[1]].tolist()
    for rank, at in enumerate(sorted(found, key=lambda at: verdicts.by_shape[at] * shares[at] ** 0.2)):
        yield at, min(logit, 0) - HABIT_WEIGHT * float(np.log1p(rank)), strength * float(verdicts.by_shape[at])

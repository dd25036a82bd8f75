"""Sides with no kerning at all, in a font that kerns such shapes elsewhere.

The discriminator learns from a side's other pairs, so it takes a wholly unkerned side for one that the designer
leaves alone. Here the kerning model speaks instead, for the side's one most needed pair.
"""

from typing import NamedTuple

import numpy as np

from kernlint.analysis.judged import JudgedGrid
from kernlint.arrays import Floats, Ints

NEEDED = 0.05  # of the em: kerning that the shapes clearly call for
FEWEST_EXAMPLES = 20


class NeededPairs(NamedTuple):
    places: Ints
    """Among the verdicts."""
    values: Floats
    thoroughness: float
    """The log-odds that this designer kerns such a pair on other sides."""


def most_needed(judged: JudgedGrid) -> NeededPairs | None:
    needed = (judged.by_shape < -NEEDED * judged.survey.master.units_per_em) & (judged.shares > 0) & ~judged.variant
    bare_rows, bare_columns = judged.on_unkerned_sides
    examples = needed & ~bare_rows & ~bare_columns
    kerned = examples & (judged.values < 0)
    if kerned.sum() < FEWEST_EXAMPLES:
        return None
    order = np.argsort(judged.by_shape * judged.shares**0.2, kind="stable")
    found = []
    for sides, bare in ((judged.rows, bare_rows & ~bare_columns), (judged.columns, bare_columns & ~bare_rows)):
        places = order[(needed & bare)[order]]
        found.append(places[np.unique(sides[places], return_index=True)[1]])
    places = np.concatenate(found)
    strength = np.median(judged.values[kerned] / judged.by_shape[kerned])
    thoroughness = np.log(kerned.sum() / (examples.sum() - kerned.sum() + 1))
    return NeededPairs(places, strength * judged.by_shape[places], float(thoroughness))

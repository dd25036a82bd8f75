"""What the other masters of a family say of the cells that the discriminator judged."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from kernlint.analysis.inspection import Inspection, once
from kernlint.arrays import Floats
from kernlint.font.family import Member
from kernlint.predict.grid import Grid

NEAREST_MASTERS = 8


class OtherMasters(NamedTuple):
    """An item for each of the grid's verdicts, in font units."""

    siblings: list[Member]
    own: Floats
    others: Floats
    """A row for each sibling."""
    trend: Floats
    expected: Floats
    """The trend, kept near the others' values and to their sign."""


@once
def other_masters(inspection: Inspection, grid: Grid) -> OtherMasters | None:
    siblings = [sibling for sibling in inspection.siblings if sibling.kernings[grid.rtl].entries]
    if not siblings:
        return None
    weights = trend_weights(inspection.location, [sibling.location for sibling in siblings])
    siblings = [siblings[at] for at in np.sort(np.argsort(-np.abs(weights))[:NEAREST_MASTERS])]
    verdicts = dict(inspection.judged)[grid]
    own, *rest = (
        kerning.matrix(grid.firsts.leads, grid.seconds.leads)[verdicts.rows, verdicts.columns]
        for kerning in (inspection.master.kerning_for(grid.rtl), *(x.kernings[grid.rtl] for x in siblings))
    )
    others = np.stack(rest)
    low, high = others.min(axis=0), others.max(axis=0)
    trend = trend_weights(inspection.location, [sibling.location for sibling in siblings]) @ others
    expected = np.clip(trend, low - (high - low) / 2, high + (high - low) / 2)
    expected = np.clip(expected, np.where(low >= 0, 0, -np.inf), np.where(high <= 0, 0, np.inf))
    return OtherMasters(siblings, own, others, trend, expected)


def trend_weights(place: Mapping[str, float], others: Sequence[Mapping[str, float]]) -> Floats:
    """How much each other master counts in a linear trend over the axes, fitted mostly to the nearest."""
    offsets = np.array([[other.get(axis, 0) - value for axis, value in place.items()] for other in others], float)
    offsets /= np.maximum(np.ptp(np.vstack([offsets, np.zeros(len(place))]), axis=0), 1e-9)
    nearness = 1 / ((offsets**2).sum(axis=1) + 0.01)
    terms = np.column_stack([np.ones(len(others)), offsets])
    ridge = np.diag([0, *[0.003] * len(place)])
    return np.linalg.solve(terms.T * nearness @ terms + ridge, terms.T * nearness)[0]

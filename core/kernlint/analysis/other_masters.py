"""What the other masters of a family say of the cells that the models judged."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from kernlint.analysis.judged import JudgedGrid
from kernlint.arrays import Floats
from kernlint.font.family import Member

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


def other_masters(judged: JudgedGrid, member: Member, siblings: Sequence[Member]) -> OtherMasters | None:
    grid = judged.grid
    kerned = [sibling for sibling in siblings if sibling.kernings[grid.rtl].entries]
    if not kerned or not member.location:
        return None
    weights = trend_weights(member.location, [sibling.location for sibling in kerned])
    nearest = [kerned[at] for at in np.sort(np.argsort(-np.abs(weights))[:NEAREST_MASTERS])]
    own, *rest = (
        kerning.matrix(grid.firsts.leads, grid.seconds.leads)[judged.rows, judged.columns]
        for kerning in (judged.kerning, *(sibling.kernings[grid.rtl] for sibling in nearest))
    )
    others = np.stack(rest)
    low, high = others.min(axis=0), others.max(axis=0)
    trend = trend_weights(member.location, [sibling.location for sibling in nearest]) @ others
    expected = np.clip(trend, low - (high - low) / 2, high + (high - low) / 2)
    expected = np.clip(expected, np.where(low >= 0, 0, -np.inf), np.where(high <= 0, 0, np.inf))
    return OtherMasters(nearest, own, others, trend, expected)


def trend_weights(place: Mapping[str, float], others: Sequence[Mapping[str, float]]) -> Floats:
    """How much each other master counts in a linear trend over the axes, fitted mostly to the nearest."""
    offsets = np.array([[other.get(axis, 0) - value for axis, value in place.items()] for other in others], float)
    offsets /= np.maximum(np.ptp(np.vstack([offsets, np.zeros(len(place))]), axis=0), 1e-9)
    nearness = 1 / ((offsets**2).sum(axis=1) + 0.01)
    terms = np.column_stack([np.ones(len(others)), offsets])
    ridge = np.diag([0, *[0.003] * len(place)])
    return np.linalg.solve(terms.T * nearness @ terms + ridge, terms.T * nearness)[0]

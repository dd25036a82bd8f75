"""Where ink meets: profiles nominate pairs, and the true outlines confirm them."""

from functools import cached_property
from typing import Any

import numpy as np
import shapely

from kernlint.arrays import Floats
from kernlint.measure.fit import limit_depth
from kernlint.measure.outlines import Outlines

TEMPERATURE = 0.015
DEEPEST = 0.6  # keeps the exponentials within float32


def least_gaps(firsts: Floats, seconds: Floats) -> Floats:
    """A lower bound on the clearance of every pair, in cap heights, from one matrix product."""
    (first_margins, first_depths), (second_margins, second_depths) = (
        limit_depth(s, DEEPEST) for s in (firsts, seconds)
    )
    nearness = np.exp(-first_depths / TEMPERATURE) @ np.exp(-second_depths / TEMPERATURE).T
    return first_margins + second_margins.T - TEMPERATURE * np.log(nearness)


class Ink:
    """A glyph's outline as lines, in font units."""

    def __init__(self, outlines: Outlines, name: str) -> None:
        self._edges = outlines.edges(name)

    @cached_property
    def lines(self) -> shapely.Geometry:
        edges = self._edges
        is_last = np.append(np.abs(edges[1:, 0] - edges[:-1, 1]).sum(axis=1) > 1e-6, True)[: len(edges)]
        drawn = np.column_stack([np.ones_like(is_last), is_last])  # each edge's start, and the end of a contour's last
        contours = np.repeat(np.cumsum(is_last) - is_last, 1 + is_last)
        lines: Any = shapely.multilinestrings(shapely.linestrings(edges[drawn], indices=contours))
        shapely.prepare(lines)
        return lines

    @cached_property
    def _points(self) -> Floats:
        return shapely.get_coordinates(self.lines)

    def is_within(self, other: "Ink", offset: float, distance: float, raised: float = 0) -> bool:
        """Whether the other glyph, with its origin at `offset`, comes this close."""
        moved = shapely.set_coordinates(other.lines, other._points + np.array([offset, raised]))
        return bool(shapely.dwithin(self.lines, moved, distance))

    def room_needed(self, other: "Ink", offset: float, distance: float, most: float, step: int) -> int:
        """The least multiple of `step`, up to about `most`, that moves the other glyph this far clear."""
        low, high = 0, max(int(most // step) + 1, 1)
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if self.is_within(other, offset + middle * step, distance) else (low, middle)
        return high * step

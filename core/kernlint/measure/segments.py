"""Records what a glyph draws as cubic segments."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

import numpy as np
from fontTools.pens.basePen import BasePen

from kernlint.arrays import Floats
from kernlint.font.master import Glyph

CURVE_STEPS, QUADRATIC_STEPS = 8, 4

Point = tuple[float, float]


class SegmentPen(BasePen):
    """Records closed contours. Open ones enclose no ink and are dropped. Plain segments bypass BasePen, for speed."""

    def __init__(self) -> None:
        super().__init__()
        self.segments: list[float] = []
        """Nine numbers each: four control points, and the steps to flatten it in. A quadratic has its handle twice."""
        self.contour_sizes: list[int] = []
        self.components: list[tuple[str, Sequence[float]]] = []
        self.problems: set[str] = set()
        self._start = self._last = (0.0, 0.0)
        self._closed_up_to = 0

    def moveTo(self, point: Point) -> None:
        self._start = self._last = point

    def lineTo(self, point: Point) -> None:
        self.segments += (*self._last, *self._last, *point, *point, 1)
        self._last = point

    def curveTo(self, *points: Point) -> None:
        (self._curveToOne if len(points) == 3 else super().curveTo)(*points)

    def qCurveTo(self, *points: Point) -> None:
        (self._qCurveToOne if len(points) == 2 and points[1] else super().qCurveTo)(*points)

    _moveTo = moveTo

    def _curveToOne(self, handle1: Point, handle2: Point, end: Point) -> None:
        self.segments += (*self._last, *handle1, *handle2, *end, CURVE_STEPS)
        self._last = end

    def _qCurveToOne(self, handle: Point, end: Point) -> None:
        self.segments += (*self._last, *handle, *handle, *end, QUADRATIC_STEPS)
        self._last = end

    def closePath(self) -> None:
        if self._last != self._start:
            self.lineTo(self._start)
        if size := (len(self.segments) - self._closed_up_to) // 9:
            self.contour_sizes.append(size)
        self._closed_up_to = len(self.segments)

    def endPath(self) -> None:
        if len(self.segments) > self._closed_up_to:
            del self.segments[self._closed_up_to :]
            self.skipped("open contours were ignored")

    def skipped(self, reason: str) -> None:
        """A reader calls this for a part of the glyph that it cannot draw."""
        self.problems.add(reason)

    def addComponent(self, base: str, transformation: Sequence[float], **_: Any) -> None:
        self.components.append((base, transformation))


def segments_of(pens: Iterable[SegmentPen]) -> Floats:
    """A row for each segment of all the pens, with quadratics raised to cubics."""
    segments = np.fromiter(chain.from_iterable(pen.segments for pen in pens), float).reshape(-1, 9)
    quadratic = segments[:, 8] == QUADRATIC_STEPS
    segments[quadratic, 2:6] = (segments[quadratic][:, [0, 1, 6, 7]] + 2 * segments[quadratic, 2:6]) / 3
    return segments


def components_of(glyph: Glyph) -> list[tuple[str, Sequence[float]]]:
    if glyph.components is not None:
        return list(glyph.components)
    glyph.draw(pen := SegmentPen())
    return pen.components

"""Glyph outlines as straight edges, with components resolved."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

import numpy as np
from fontTools.pens.basePen import AbstractPen, decomposeQuadraticSegment, decomposeSuperBezierSegment

from kernlint.arrays import Floats, Ints
from kernlint.errors import FontError
from kernlint.font.master import Master

CURVE_STEPS, QUADRATIC_STEPS = 8, 4
MAX_COMPONENT_DEPTH = 64
MAX_GLYPH_EDGES = 1_000_000
NO_EDGES = np.zeros((0, 2, 2))

Point = tuple[float, float]


class SegmentPen(AbstractPen):
    """Records closed contours as cubic segments. Open contours enclose no ink and are dropped."""

    def __init__(self) -> None:
        self.segments: list[float] = []
        """Nine numbers each: four control points, and the steps to flatten it in."""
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
        if len(points) < 3:
            self.qCurveTo(*points)
            return
        for handle1, handle2, end in [points] if len(points) == 3 else decomposeSuperBezierSegment(points):
            self.segments += (*self._last, *handle1, *handle2, *end, CURVE_STEPS)
            self._last = end

    def qCurveTo(self, *points: Any) -> None:
        if points[-1] is None:  # a contour with no on-curve point
            self.moveTo(((points[0][0] + points[-2][0]) / 2, (points[0][1] + points[-2][1]) / 2))
            points = (*points[:-1], self._start)
        if len(points) == 1:
            self.lineTo(points[0])
            return
        for (x1, y1), (x2, y2) in [points] if len(points) == 2 else decomposeQuadraticSegment(points):
            x0, y0 = self._last
            self.segments += (
                x0,
                y0,
                (x0 + 2 * x1) / 3,
                (y0 + 2 * y1) / 3,
                (x2 + 2 * x1) / 3,
                (y2 + 2 * y1) / 3,
                x2,
                y2,
                QUADRATIC_STEPS,
            )
            self._last = x2, y2

    def closePath(self) -> None:
        if self._last != self._start:
            self.lineTo(self._start)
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


def _flatten(segments: Floats) -> Floats:
    """Edges, shaped (edge, end, xy), of rows of four control points and a number of steps."""
    steps = segments[:, 8].astype(np.intp)
    ends, firsts = np.empty((steps.sum(), 2)), np.cumsum(steps) - steps
    for count in (1, QUADRATIC_STEPS, CURVE_STEPS):
        t, chosen = np.arange(1, count + 1)[:, None] / count, np.flatnonzero(steps == count)
        weights = np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3])
        points = segments[chosen, :8] @ np.kron(weights.T, np.eye(2))
        ends[(firsts[chosen, None] + np.arange(count)).ravel()] = points.reshape(-1, 2)
    starts = np.roll(ends, 1, axis=0)
    starts[firsts] = segments[:, :2]
    return np.stack([starts, ends], axis=1)


class Outlines:
    """Draws each glyph of a master once, when it is first asked for."""

    def __init__(self, master: Master, earlier: "Outlines | None" = None) -> None:
        self._master = master
        self._own: dict[str, Floats] = {}
        self._own_curves: dict[str, Floats] = {}
        self._components: dict[str, list[tuple[str, Sequence[float]]]] = {}
        self._resolved: dict[str, Floats] = {}
        self.problems: dict[str, set[str]] = {}
        """The glyphs that were drawn only in part, by the reason."""
        self.unchanged: set[str] = set()
        """The glyphs that, with all their components, are as they were in the `earlier` outlines."""
        if earlier:
            self._inherit(earlier)

    def edges(self, name: str) -> Floats:
        """The glyph's edges in font units, shaped (edge, end, xy), in contour order."""
        self._draw([name])
        return self._resolve(name, (), self._own, self._resolved)

    def curves(self, name: str) -> Floats:
        """The glyph's cubic segments in font units, shaped (segment, control point, xy)."""
        self._draw([name])
        return self._resolve(name, (), self._own_curves, {})

    def all_edges(self, names: Sequence[str]) -> tuple[Floats, Ints]:
        """The edges of these glyphs end to end, and for each edge the index of its glyph."""
        self._draw(names)
        parts = [self._resolve(name, (), self._own, self._resolved) for name in names]
        return np.concatenate([NO_EDGES, *parts]), np.repeat(np.arange(len(parts)), [len(part) for part in parts])

    def _inherit(self, earlier: "Outlines") -> None:
        glyphs, old_glyphs = self._master.glyphs, earlier._master.glyphs
        kept = {name for name in earlier._own if glyphs.get(name) is old_glyphs[name]}
        while stale := {name for name in kept if any(base not in kept for base, _ in earlier._components[name])}:
            kept -= stale
        for part in ("_own", "_own_curves", "_components", "_resolved"):
            getattr(self, part).update(item for item in getattr(earlier, part).items() if item[0] in kept)
        self.problems = {reason: names & kept for reason, names in earlier.problems.items() if names & kept}
        self.unchanged = kept

    def _draw(self, names: Iterable[str]) -> None:
        pens: dict[str, SegmentPen] = {}
        waiting = list(names)
        while waiting:
            name = waiting.pop()
            if name in pens or name in self._own or name not in self._master.glyphs:
                continue
            pen = pens[name] = SegmentPen()
            self._master.glyphs[name].draw(pen)
            waiting += [base for base, _ in pen.components]
            for reason in sorted(pen.problems):
                self._problem(reason, name)
        if not pens:
            return
        segments = np.fromiter(chain.from_iterable(pen.segments for pen in pens.values()), float).reshape(-1, 9)
        last_segments = np.cumsum([len(pen.segments) // 9 for pen in pens.values()])
        last_edges = np.concatenate([[0], np.cumsum(segments[:, 8], dtype=np.intp)])[last_segments]
        for (name, pen), edges in zip(pens.items(), np.split(_flatten(segments), last_edges), strict=False):
            self._own[name], self._components[name] = edges, pen.components
        self._own_curves.update(zip(pens, np.split(segments[:, :8].reshape(-1, 4, 2), last_segments), strict=False))
        if not np.isfinite(segments).all():
            broken = next(name for name in pens if not np.isfinite(self._own[name]).all())
            raise FontError(f"glyph {broken} has a coordinate that is not a number")

    def _resolve(self, name: str, parents: tuple[str, ...], own: dict[str, Floats], done: dict[str, Floats]) -> Floats:
        if name in done:
            return done[name]
        if len(parents) > MAX_COMPONENT_DEPTH:
            raise FontError(f"components of {parents[0]} nest deeper than the limit of {MAX_COMPONENT_DEPTH}")
        parts = [own[name]]
        for base, (xx, xy, yx, yy, dx, dy) in self._components[name]:
            if base not in self._own:
                self._problem("missing components were skipped", name)
            elif base == name or base in parents:
                self._problem("cyclic components were skipped", name)
            else:
                edges = self._resolve(base, (*parents, name), own, done)
                if (xx, xy, yx, yy) != (1, 0, 0, 1):
                    # Mirroring reverses a contour; turning it back keeps overlaps filled.
                    edges = edges[::-1, ::-1] if xx * yy < xy * yx else edges
                    edges = edges @ np.array([[xx, xy], [yx, yy]])
                parts.append(edges + np.array([dx, dy]))
            if sum(map(len, parts)) > MAX_GLYPH_EDGES:
                raise FontError(f"glyph {name} has more than the limit of {MAX_GLYPH_EDGES:,} outline edges")
        done[name] = np.concatenate(parts) if len(parts) > 1 else parts[0]
        return done[name]

    def _problem(self, reason: str, name: str) -> None:
        self.problems.setdefault(reason, set()).add(name)

"""Glyph outlines as straight edges, with components resolved."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from kernlint.arrays import Floats, Ints
from kernlint.errors import FontError
from kernlint.font.master import MAX_COORDINATE, Master
from kernlint.measure.open_corners import erase_open_corners
from kernlint.measure.segments import CURVE_STEPS, QUADRATIC_STEPS, SegmentPen, segments_of

MAX_COMPONENT_DEPTH = 64
MAX_GLYPH_EDGES, MAX_FONT_EDGES = 1_000_000, 4_000_000
NO_EDGES = np.zeros((0, 2, 2))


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


def _is_possible(coordinates: Floats | Sequence[float]) -> bool:
    return bool((np.abs(coordinates) <= MAX_COORDINATE).all())


def _misplaced(glyph: str, base: str) -> str:
    return f"glyph {glyph} gives its component {base} an offset or scale that is not a number, or is far too large"


class Size(NamedTuple):
    """Of a glyph with its components resolved."""

    edges: int
    depth: int


class Outlines:
    """Draws each glyph of a master once, when it is first asked for."""

    def __init__(self, master: Master, earlier: "Outlines | None" = None) -> None:
        self._master = master
        self._own: dict[str, Floats] = {}
        self._own_curves: dict[str, Floats] = {}
        self._components: dict[str, list[tuple[str, Sequence[float]]]] = {}
        self._parts: dict[str, list[tuple[str, Sequence[float]]]] = {}
        """The components that are neither missing nor cyclic."""
        self._resolved: dict[str, Floats] = {}
        self._sizes: dict[str, Size] = {}
        self._edge_total = 0
        self.problems: dict[str, set[str]] = {}
        """The glyphs that were drawn only in part, by the reason."""
        self.unchanged: set[str] = set()
        """The glyphs that, with all their components, are as they were in the `earlier` outlines."""
        if earlier and earlier._master.erases_open_corners == master.erases_open_corners:
            self._inherit(earlier)

    def __contains__(self, name: str) -> bool:
        return name in self._master.glyphs

    def edges(self, name: str) -> Floats:
        """The glyph's edges in font units, shaped (edge, end, xy), in contour order."""
        self._draw([name])
        return self._resolve(name, self._own, self._resolved)

    def curves(self, name: str) -> Floats:
        """The glyph's cubic segments in font units, shaped (segment, control point, xy)."""
        self._draw([name])
        return self._resolve(name, self._own_curves, {})

    def box(self, name: str) -> list[float]:
        """Left, bottom, right and top; all 0 for a glyph without an outline."""
        points = self.edges(name)[:, 0]
        return np.append(points.min(axis=0), points.max(axis=0)).tolist() if len(points) else [0.0] * 4

    def components(self, name: str) -> Sequence[tuple[str, Sequence[float]]]:
        """Also where an editor draws them as outlines."""
        if name not in self._components:
            self._draw([name])
        return self._master.glyphs[name].components or self._components[name]

    def all_components(self) -> Mapping[str, Sequence[tuple[str, Sequence[float]]]]:
        self._draw(list(self._master.glyphs))
        return {name: self.components(name) for name in self._components}

    def all_edges(self, names: Sequence[str]) -> tuple[Floats, Ints]:
        """The edges of these glyphs end to end, and for each edge the index of its glyph."""
        self._draw(names)
        parts = [self._resolve(name, self._own, self._resolved) for name in names]
        return np.concatenate([NO_EDGES, *parts]), np.repeat(np.arange(len(parts)), [len(part) for part in parts])

    def _inherit(self, earlier: "Outlines") -> None:
        glyphs, old_glyphs = self._master.glyphs, earlier._master.glyphs
        kept = {name for name in earlier._own if glyphs.get(name) == old_glyphs[name]}
        while stale := {name for name in kept if any(base not in kept for base, _ in earlier._components[name])}:
            kept -= stale
        for part in ("_own", "_own_curves", "_components", "_parts", "_resolved", "_sizes"):
            getattr(self, part).update(item for item in getattr(earlier, part).items() if item[0] in kept)
        self.problems = {reason: names & kept for reason, names in earlier.problems.items() if names & kept}
        self._edge_total = sum(size.edges for size in self._sizes.values())
        self.unchanged = kept

    def _draw(self, names: Sequence[str]) -> None:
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
        if pens:
            self._keep(pens)
        for name in names:  # before any component is copied, so that a font past the limits is refused at once
            self._size(name, ())

    def _keep(self, pens: Mapping[str, SegmentPen]) -> None:
        segments = segments_of(pens.values())
        if not _is_possible(segments):
            broken = next(name for name, pen in pens.items() if not _is_possible(pen.segments))
            raise FontError(f"glyph {broken} has a coordinate that is not a number, or is far too large")
        last_segments = np.cumsum([len(pen.segments) // 9 for pen in pens.values()])
        if self._master.erases_open_corners:
            kept = erase_open_corners(segments, np.array([n for pen in pens.values() for n in pen.contour_sizes], int))
            segments, last_segments = segments[kept], np.concatenate([[0], np.cumsum(kept)])[last_segments]
        last_edges = np.concatenate([[0], np.cumsum(segments[:, 8], dtype=np.intp)])[last_segments]
        for (name, pen), edges in zip(pens.items(), np.split(_flatten(segments), last_edges), strict=False):
            self._own[name], self._components[name] = edges, pen.components
        self._own_curves.update(zip(pens, np.split(segments[:, :8].reshape(-1, 4, 2), last_segments), strict=False))

    def _size(self, name: str, parents: tuple[str, ...]) -> Size:
        """Also enforces the limits, and settles which of the glyph's components can be drawn."""
        size = self._sizes.get(name)
        if len(parents) + (size.depth if size else 0) > MAX_COMPONENT_DEPTH:
            raise FontError(f"components of {parents[0]} nest deeper than the limit of {MAX_COMPONENT_DEPTH}")
        if size:
            return size
        edges, depth, parts = len(self._own[name]), 0, []
        for base, transformation in self._components[name]:
            if not all(abs(value) <= MAX_COORDINATE for value in transformation):
                raise FontError(_misplaced(name, base))
            if base not in self._own:
                self._problem("missing components were skipped", name)
            elif base == name or base in parents:
                self._problem("cyclic components were skipped", name)
            else:
                inner = self._size(base, (*parents, name))
                edges, depth = edges + inner.edges, max(depth, inner.depth + 1)
                parts.append((base, transformation))
        if edges > MAX_GLYPH_EDGES:
            raise FontError(f"glyph {name} has more than the limit of {MAX_GLYPH_EDGES:,} outline edges")
        if self._edge_total + edges > MAX_FONT_EDGES:
            raise FontError(f"with its components the font has more than the limit of {MAX_FONT_EDGES:,} outline edges")
        self._edge_total += edges
        self._sizes[name], self._parts[name] = Size(edges, depth), parts
        return self._sizes[name]

    def _resolve(self, name: str, own: dict[str, Floats], done: dict[str, Floats]) -> Floats:
        if name in done:
            return done[name]
        parts = [own[name]]
        for base, (xx, xy, yx, yy, dx, dy) in self._parts[name]:
            edges = self._resolve(base, own, done)
            if (xx, xy, yx, yy) != (1, 0, 0, 1):
                # Mirroring reverses a contour; turning it back keeps overlaps filled.
                edges = edges[::-1, ::-1] if xx * yy < xy * yx else edges
                edges = edges @ np.array([[xx, xy], [yx, yy]])
                if not _is_possible(edges):
                    raise FontError(_misplaced(name, base))
            parts.append(edges + np.array([dx, dy]))
        done[name] = np.concatenate(parts) if len(parts) > 1 else parts[0]
        return done[name]

    def _problem(self, reason: str, name: str) -> None:
        self.problems.setdefault(reason, set()).add(name)

"""Draws the layers of a Glyphs file, with smart and corner components worked out."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from fontTools.pens.pointPen import PointToSegmentPen

from kernlint.errors import FontError, reading
from kernlint.formats.glyphs.document import Record
from kernlint.formats.glyphs.layers import (
    Component,
    Contour,
    Shape,
    component_base,
    draw_contour,
    master_layer,
    shape_records,
    transformation,
)

# By a node type's first letter. Glyphs 4's quartic, Hobby and spiral curves are taken as near enough to these.
SEGMENT_TYPES = {"m": "line", "l": "line", "c": "curve", "q": "qcurve", "u": "qcurve", "h": "curve", "r": "curve"}
NEW_CURVES = "uhr"
APPROXIMATED = "quartic, Hobby and spiral curves were approximated"
UNAPPLIED_HINTS = {"Cap", "Brush", "Segment", "Head", "17", "18", "19"}
MAX_NESTING = 16
# Smart components are worked out anew at every use, so a few that fan out could take for ever.
MAX_GLYPH_PARTS, MAX_FONT_PARTS = 100_000, 5_000_000


class Layers:
    """The drawings of one master."""

    def __init__(self, glyphs: Mapping[str, Record], master_id: str, layers: Mapping[str, Record]) -> None:
        """`layers` has the layer to draw for each glyph."""
        self.glyphs = glyphs
        self.master_id = master_id
        self._layers = layers
        self._drawn: set[str] = set()
        self._glyph_parts = self._font_parts = 0

    def draw(self, name: str, pen: Any) -> None:
        points = PointToSegmentPen(pen)
        self._glyph_parts = 0
        with reading(f"glyph {name}"):
            for shape in self.shapes(self._layers[name], pen):
                if isinstance(shape, Component):
                    pen.addComponent(*shape)
                else:
                    draw_contour(shape, points)
        self._font_parts += 0 if name in self._drawn else self._glyph_parts
        self._drawn.add(name)
        if self._font_parts > MAX_FONT_PARTS:
            raise FontError(f"the font's smart components have more than the limit of {MAX_FONT_PARTS:,} nodes")

    def shapes(self, layer: Record, pen: Any, depth: int = 0) -> list[Shape]:
        if depth > MAX_NESTING:
            raise FontError(f"smart components nest deeper than the limit of {MAX_NESTING}")
        records = shape_records(layer)
        self._glyph_parts += sum(1 + len(record.get("nodes", ())) for record in records) if depth else 0
        if self._glyph_parts > MAX_GLYPH_PARTS:
            raise FontError(f"its smart components have more than the limit of {MAX_GLYPH_PARTS:,} nodes")
        contours = {at: _contour(record, pen) for at, record in enumerate(records) if "nodes" in record}
        hints = layer.get("hints", ())
        if any(hint.get("type") in UNAPPLIED_HINTS for hint in hints):
            pen.skipped("cap, brush and segment components were not applied")
        shapes: list[Shape] = [contour for at, contour in contours.items() if _is_shown(records[at])]
        if corners := [hint for hint in hints if hint.get("type") in ("Corner", "16")]:
            from kernlint.formats.glyphs.corners import apply_corners

            shapes = list(apply_corners(contours, corners, partial(self._corner, pen, depth + 1), pen))
        for record in filter(_is_shown, records):
            if base := component_base(record):
                shapes += self._component(base, record, pen, depth)
        return shapes

    def _corner(self, pen: Any, depth: int, name: str) -> tuple[Record, list[Contour]]:
        layer = master_layer(self.glyphs.get(name, {}), self.master_id) or {}
        return layer, [x for x in self.shapes({**layer, "hints": ()}, pen, depth) if isinstance(x, Contour)]

    def _component(self, base: str, record: Record, pen: Any, depth: int) -> Iterator[Shape]:
        glyph, placement = self.glyphs.get(base, {}), transformation(record)
        own_layer = master_layer(glyph, record["masterId"]) if "masterId" in record else None
        if record.get("piece") and (glyph.get("partsSettings") or glyph.get("axes")):
            from kernlint.formats.glyphs.smart import interpolate

            parts = interpolate(
                glyph, self.master_id, record["piece"], partial(self.shapes, pen=pen, depth=depth + 1), pen
            )
        else:
            parts = self.shapes(own_layer, pen, depth + 1) if own_layer else None
        if parts is None:
            yield Component(base, placement)
        for part in parts or ():
            if isinstance(part, Component):
                yield Component(part.base, placement.transform(part.transformation))
            else:
                points = placement.transformPoints([(x, y) for x, y, _ in part.nodes])
                yield Contour([(x, y, node[2]) for (x, y), node in zip(points, part.nodes, strict=True)], part.closed)


def _is_shown(record: Record) -> bool:
    attributes = record.get("attr", {})
    return attributes.get("hidden", "0") == "0" and attributes.get("mask", "0") == "0"


def _contour(path: Record, pen: Any) -> Contour:
    fields = [node.split(None, 3) if isinstance(node, str) else node for node in path["nodes"]]
    if any(node[2][0] in NEW_CURVES for node in fields):
        pen.skipped(APPROXIMATED)
    if {"strokeWidth", "strokeHeight"} & path.get("attr", {}).keys():
        pen.skipped("strokes were not expanded")
    nodes = [(float(node[0]), float(node[1]), SEGMENT_TYPES.get(node[2][0].lower())) for node in fields]
    return Contour(nodes, path.get("closed", "0") != "0")

"""Draws the layers of a Glyphs file, with smart and corner components worked out."""

import math
import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from fontTools.misc.transform import Transform
from fontTools.pens.pointPen import PointToSegmentPen

from kernlint.errors import FontError, reading
from kernlint.formats.glyphs.document import Record

NUMBER = re.compile(r"-?\d*\.?\d+(?:e-?\d+)?")
# By a node type's first letter. Glyphs 4's quartic, Hobby and spiral curves are taken as near enough to these.
SEGMENT_TYPES = {"m": "line", "l": "line", "c": "curve", "q": "qcurve", "u": "qcurve", "h": "curve", "r": "curve"}
NEW_CURVES = "uhr"
UNAPPLIED_HINTS = {"Cap", "Brush", "Segment", "Head", "17", "18", "19"}
MAX_NESTING = 16

Node = tuple[float, float, str | None]


class Contour(NamedTuple):
    nodes: list[Node]
    closed: bool


class Component(NamedTuple):
    base: str
    transformation: Transform


Shape = Contour | Component


def numbers(value: Any) -> list[float]:
    """Format 2 writes a point or a matrix as text, and later formats as a list."""
    return [float(x) for x in (NUMBER.findall(value) if isinstance(value, str) else value)]


def master_layer(glyph: Record, master_id: str) -> Record | None:
    return next((layer for layer in glyph.get("layers", ()) if layer.get("layerId") == master_id), None)


def shape_records(layer: Record) -> list[Record]:
    return layer.get("shapes") or [*layer.get("paths", ()), *layer.get("components", ())]


def component_base(shape: Record) -> str | None:
    return None if "nodes" in shape else shape.get("ref") or shape.get("name")


def transformation(component: Record) -> Transform:
    if "transform" in component:
        return Transform(*numbers(component["transform"]))
    placed = Transform().translate(*numbers(component.get("pos", (0, 0))))
    slanted = placed.skew(*map(math.radians, numbers(component.get("slant", (0, 0)))))
    return slanted.rotate(math.radians(float(component.get("angle", 0)))).scale(
        *numbers(component.get("scale", (1, 1)))
    )


class Layers:
    """The drawings of one master."""

    def __init__(self, glyphs: Mapping[str, Record], master_id: str) -> None:
        self.glyphs = glyphs
        self.master_id = master_id

    def draw(self, name: str, pen: Any) -> None:
        points = PointToSegmentPen(pen)
        with reading(f"glyph {name}"):
            for shape in self.shapes(master_layer(self.glyphs[name], self.master_id) or {}, pen):
                if isinstance(shape, Component):
                    pen.addComponent(*shape)
                else:
                    draw_contour(shape, points)

    def shapes(self, layer: Record, pen: Any, depth: int = 0) -> list[Shape]:
        if depth > MAX_NESTING:
            raise FontError(f"smart components nest deeper than the limit of {MAX_NESTING}")
        records = shape_records(layer)
        contours = {at: _contour(record, pen) for at, record in enumerate(records) if "nodes" in record}
        hints = layer.get("hints", ())
        if any(hint.get("type") in UNAPPLIED_HINTS for hint in hints):
            pen.skipped("cap, brush and segment components were not applied")
        shapes: list[Shape] = [contour for at, contour in contours.items() if _is_shown(records[at])]
        if corners := [hint for hint in hints if hint.get("type") in ("Corner", "16")]:
            from kernlint.formats.glyphs.corners import apply_corners

            shapes = list(apply_corners(self, contours, corners, pen))
        for record in filter(_is_shown, records):
            if base := component_base(record):
                shapes += self._component(base, record, pen, depth)
        return shapes

    def _component(self, base: str, record: Record, pen: Any, depth: int) -> Iterator[Shape]:
        glyph, placement = self.glyphs.get(base, {}), transformation(record)
        own_layer = master_layer(glyph, record["masterId"]) if "masterId" in record else None
        if record.get("piece") and (glyph.get("partsSettings") or glyph.get("axes")):
            from kernlint.formats.glyphs.smart import interpolate

            parts = interpolate(self, glyph, record["piece"], pen, depth + 1)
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


def draw_contour(contour: Contour, points: Any) -> None:
    points.beginPath()
    if contour.closed:  # a closed path starts at its last node
        nodes = contour.nodes[-1:] + contour.nodes[:-1]
    else:
        nodes = [(x, y, "move") for x, y, _ in contour.nodes[:1]] + contour.nodes[1:]
    for x, y, kind in nodes:
        points.addPoint((x, y), kind)
    points.endPath()


def _is_shown(record: Record) -> bool:
    attributes = record.get("attr", {})
    return attributes.get("hidden", "0") == "0" and attributes.get("mask", "0") == "0"


def _contour(path: Record, pen: Any) -> Contour:
    fields = [node.split(None, 3) if isinstance(node, str) else node for node in path["nodes"]]
    if any(node[2][0] in NEW_CURVES for node in fields):
        pen.skipped("quartic, Hobby and spiral curves were approximated")
    if {"strokeWidth", "strokeHeight"} & path.get("attr", {}).keys():
        pen.skipped("strokes were not expanded")
    nodes = [(float(node[0]), float(node[1]), SEGMENT_TYPES.get(node[2][0].lower())) for node in fields]
    return Contour(nodes, path.get("closed", "0") != "0")

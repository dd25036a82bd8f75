"""The layers of a Glyphs file, and the shapes in them."""

import math
import re
from typing import Any, NamedTuple

from fontTools.misc.transform import Transform

from kernlint.errors import reading
from kernlint.formats.glyphs.document import Record

NUMBER = re.compile(r"-?\d*\.?\d+(?:e[-+]?\d+)?|nan|-?inf", re.IGNORECASE)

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


def anchors_of(layer: Record) -> dict[str, tuple[float, float]]:
    with reading("an anchor"):
        placed = (
            (x.get("name", ""), numbers(x.get("pos") or x.get("position") or (0, 0))) for x in layer.get("anchors", ())
        )
        return {name: (x, y) for name, (x, y) in placed}


def attachments_of(layer: Record) -> dict[int, str]:
    components = filter(component_base, shape_records(layer))
    return {place: component["anchor"] for place, component in enumerate(components) if "anchor" in component}


def shape_records(layer: Record) -> list[Record]:
    return layer.get("shapes") or [*layer.get("paths", ()), *layer.get("components", ())]


def component_base(shape: Record) -> str | None:
    return None if "nodes" in shape else shape.get("ref") or shape.get("name")


def transformation(component: Record) -> Transform:
    if "transform" in component:
        return Transform(*numbers(component["transform"]))
    placed = Transform(1, 0, 0, 1, *numbers(component.get("pos", (0, 0))))
    if component.keys().isdisjoint(("slant", "angle", "scale")):
        return placed
    slanted = placed.skew(*map(math.radians, numbers(component.get("slant", (0, 0)))))
    return slanted.rotate(math.radians(float(component.get("angle", 0)))).scale(
        *numbers(component.get("scale", (1, 1)))
    )


def draw_contour(contour: Contour, points: Any) -> None:
    points.beginPath()
    if contour.closed:  # a closed path starts at its last node
        nodes = contour.nodes[-1:] + contour.nodes[:-1]
    else:
        nodes = [(x, y, "move") for x, y, _ in contour.nodes[:1]] + contour.nodes[1:]
    for x, y, kind in nodes:
        points.addPoint((x, y), kind)
    points.endPath()

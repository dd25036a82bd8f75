"""One drawing of a Fontra glyph."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from fontTools.misc.transform import DecomposedTransform
from fontTools.pens.pointPen import PointToSegmentPen

from kernlint.errors import reading
from kernlint.font.master import Anchors, Glyph

Record = Mapping[str, Any]
SEGMENT_AFTER = {None: "line", "cubic": "curve", "quad": "qcurve"}
"""Only off-curve points have a type."""


def read_drawing(name: str, drawing: Record, unicodes: tuple[int, ...]) -> Glyph:
    return Glyph(
        drawing.get("xAdvance") or 0, unicodes, partial(_draw, name, drawing), anchors=partial(_anchors, drawing)
    )


def _anchors(drawing: Record) -> Anchors:
    return {anchor.get("name") or "": (anchor["x"], anchor["y"]) for anchor in drawing.get("anchors", ())}


def _draw(name: str, drawing: Record, pen: Any) -> None:
    points = PointToSegmentPen(pen)
    with reading(f"glyph {name}"):
        for contour in drawing.get("path", {}).get("contours", ()):
            own = contour.get("points", ())
            points.beginPath()
            for at, point in enumerate(own):
                starts = not at and not contour.get("isClosed")
                kind = "move" if starts else None if point.get("type") else SEGMENT_AFTER[own[at - 1].get("type")]
                points.addPoint((point["x"], point["y"]), kind)
            points.endPath()
        for component in drawing.get("components", ()):
            if component.get("location"):
                pen.skipped("variable components were drawn without their own settings")
            pen.addComponent(
                component["name"], DecomposedTransform(**component.get("transformation", {})).toTransform()
            )

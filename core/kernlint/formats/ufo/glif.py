"""Reads a .glif: its width and code points at once, and its outline only if that gets measured."""

from functools import partial
from typing import Any
from xml.etree.ElementTree import Element, fromstring

from fontTools.pens.pointPen import PointToSegmentPen

from kernlint.errors import FontError, reading
from kernlint.font.master import Anchors, Glyph
from kernlint.formats.package import parse_file

TRANSFORMATION = {"xScale": 1, "xyScale": 0, "yxScale": 0, "yScale": 1, "xOffset": 0, "yOffset": 0}


def read_glif(file_name: str, data: bytes, keep_parsed: bool) -> Glyph:
    """A parsed outline is many times the size of its text, so a huge font keeps only the text."""

    def parse(data: bytes) -> Glyph:
        root = fromstring(data)
        if root.tag != "glyph":
            raise FontError("is not a glyph")
        advance = root.find("advance")
        unicodes = tuple(int(element.get("hex", ""), 16) for element in root.findall("unicode"))
        width = 0 if advance is None else float(advance.get("width", 0))
        kept = root if keep_parsed else data
        return Glyph(width, unicodes, partial(_draw, file_name, kept), anchors=partial(_anchors, file_name, kept))

    return parse_file(file_name, data, parse)


def _anchors(file_name: str, glif: Element | bytes) -> Anchors:
    if isinstance(glif, bytes) and b"<anchor" not in glif and b'"move"' not in glif:
        return {}
    root = fromstring(glif) if isinstance(glif, bytes) else glif
    # UFO 2 stores an anchor as a contour of one point.
    points = (
        root.findall("anchor") if root.get("format") != "1" else [x[0] for x in root.iter("contour") if len(x) == 1]
    )
    try:
        return {x.get("name", ""): (float(x.attrib["x"]), float(x.attrib["y"])) for x in points}
    except (KeyError, ValueError):
        raise FontError(f"{file_name}: an anchor's place is not a number") from None


def _draw(file_name: str, glif: Element | bytes, pen: Any) -> None:
    outline = (fromstring(glif) if isinstance(glif, bytes) else glif).find("outline")
    points = PointToSegmentPen(pen)
    with reading(file_name):
        for element in () if outline is None else outline:
            if element.tag == "component":
                transformation = tuple(float(element.get(key, default)) for key, default in TRANSFORMATION.items())
                pen.addComponent(element.attrib["base"], transformation)
            elif len(element) > 1:
                points.beginPath()
                for point in element:
                    kind = point.get("type")
                    at = float(point.attrib["x"]), float(point.attrib["y"])
                    points.addPoint(at, None if kind == "offcurve" else kind)
                points.endPath()

"""Applies corner components with glyphsLib's filter, which fontmake also uses."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from types import SimpleNamespace
from typing import Any

from glyphsLib.builder.constants import HINTS_LIB_KEY
from glyphsLib.filters.cornerComponents import CornerComponentsFilter
from ufoLib2.objects import Glyph

from kernlint.formats.glyphs.document import Record
from kernlint.formats.glyphs.layers import Contour, draw_contour, numbers


def apply_corners(
    contours: Mapping[int, Contour],
    hints: Sequence[Record],
    read_corner: Callable[[str], tuple[Record, list[Contour]]],
    pen: Any,
) -> Iterator[Contour]:
    """`contours` are keyed by their place among the layer's shapes, which is how a hint names them."""
    glyph, corners, places = _ufo_glyph(list(contours.values())), {}, list(contours)
    glyph.lib[HINTS_LIB_KEY] = []
    for hint in hints:
        name, (shape, node, *_) = hint.get("name", ""), map(int, numbers(hint["origin"]))
        layer, paths = read_corner(name)
        if not paths or shape not in places:
            pen.skipped("missing corner components were skipped")
            continue
        corners[name] = _ufo_glyph(paths)
        for anchor in layer.get("anchors", ()):
            x, y = numbers(anchor.get("pos") or anchor.get("position") or (0, 0))
            corners[name].appendAnchor({"name": anchor.get("name"), "x": x, "y": y})
        corner = {"type": "Corner", "name": name, "origin": (places.index(shape), node)}
        corner |= {"options": int(hint.get("options", 0)), "scale": numbers(hint.get("scale", (1, 1)))}
        glyph.lib[HINTS_LIB_KEY].append(corner)
    applier = CornerComponentsFilter()
    applier.context = SimpleNamespace(font=corners)
    try:
        applier.filter(glyph)
    except ValueError:
        pen.skipped("corner components that do not fit were skipped")
        yield from contours.values()
        return
    for contour in glyph:
        nodes = [(point.x, point.y, point.type) for point in contour]
        yield Contour(nodes if contour.open else nodes[1:] + nodes[:1], not contour.open)


def _ufo_glyph(contours: Sequence[Contour]) -> Glyph:
    glyph = Glyph("corner")
    for contour in contours:
        draw_contour(contour, glyph.getPointPen())
    return glyph

"""The anchors that a build gives each glyph, with those that composites take from their components."""

from collections.abc import Mapping

from fontTools.misc.transform import Transform

from kernlint.font.master import Anchors, Glyph
from kernlint.measure.segments import Point, components_of

ORIGIN = "*origin"
CURSIVE = ("entry", "exit")
FLIPPED_SIDEWAYS, FLIPPED_OVER = (("left", "right"), CURSIVE), (("top", "bottom"),)


def is_mark_anchor(name: str) -> bool:
    return name.startswith("_")


class BuiltAnchors:
    def __init__(self, glyphs: Mapping[str, Glyph], propagates: bool) -> None:
        self._glyphs, self._propagates = glyphs, propagates
        self._known: dict[str, Anchors] = {}

    def of(self, name: str) -> Anchors:
        if name not in self._known:
            self._known[name] = {}  # for a glyph that is its own component
            if name in self._glyphs:
                self._known[name] = self._worked_out(name, self._glyphs[name])
        return self._known[name]

    def _worked_out(self, name: str, glyph: Glyph) -> Anchors:
        own = dict(glyph.anchors())
        left, bottom = own.pop(ORIGIN, (0, 0))
        own = {anchor: (x - left, y - bottom) for anchor, (x, y) in own.items()}
        if not self._propagates or (own and glyph.is_mark):
            return own
        return self._inherited(glyph, is_ligature="_" in name.partition(".")[0].strip("_")) | own

    def _inherited(self, glyph: Glyph, is_ligature: bool) -> dict[str, Point]:
        """A later component's anchor takes the place of an earlier one's."""
        letters, found = 0, dict[str, Point]()
        for place, (base, transformation) in enumerate(components_of(glyph)):
            anchors, transform = self.of(base), Transform(*transformation)
            is_letter = bool(anchors) and not any(map(is_mark_anchor, anchors))
            for anchor, point in anchors.items():
                if place and anchor.startswith(("_", "entry")):
                    continue
                anchor = _as_flipped(anchor, transform)
                if is_ligature and is_letter and not anchor.startswith(CURSIVE):
                    stem, _, number = anchor.partition("_")
                    anchor = f"{stem}_{letters + (int(number) if number.isdecimal() else 1)}"
                elif f"_{anchor}" in anchors and (named := glyph.attachments.get(place, "")).startswith(f"{anchor}_"):
                    anchor = named  # a mark takes the place of the anchor that it stands on
                found[anchor] = transform.transformPoint(point)
            letters += is_letter
        return found


def _as_flipped(anchor: str, transform: Transform) -> str:
    for one, other in FLIPPED_SIDEWAYS * (transform.xx < 0) + FLIPPED_OVER * (transform.yy < 0):
        anchor = anchor.replace(one, other) if one in anchor else anchor.replace(other, one)
    return anchor

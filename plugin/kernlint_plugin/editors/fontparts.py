"""Fonts through fontParts, as RoboFont has them. Each open font of the current one's family is a master."""

from __future__ import annotations

import copy
import re
from collections.abc import Sequence
from functools import partial
from typing import Any, Callable

from kernlint_plugin.editor import GROUP_PREFIXES, Data, Undo, all_of, assign, cursive

# As the brace, bracket and colour layers of a Glyphs file are named in a UFO.
SPECIAL_LAYER = re.compile(r"\{[-\d.,\s]+\}$|\d\s*\]$|^color\.\d+$")

BUILD_KEYS = (
    "com.github.googlei18n.ufo2ft.featureWriters", "com.github.googlei18n.ufo2ft.filters",
    "public.skipExportGlyphs", "public.openTypeCategories", "public.unicodeVariationSequences",
)  # fmt: skip


class PointRecorder:
    def __init__(self) -> None:
        self.contours: list[list[list[Any]]] = []
        self.components: list[list[Any]] = []

    def beginPath(self, *_: Any, **__: Any) -> None:
        self.contours.append([])

    def endPath(self) -> None:
        """Nothing is left to record."""

    def addPoint(self, point: tuple[float, float], segmentType: str | None = None, *_: Any, **__: Any) -> None:
        self.contours[-1].append([*point, segmentType or ""])

    def addComponent(self, base: str, transformation: tuple[float, ...], *_: Any, **__: Any) -> None:
        self.components.append([base, list(transformation)])


class FontPartsDocument:
    def __init__(
        self,
        current: Any,
        all_fonts: list[Any],
        show: Callable[[Any, list[str], bool], None],
        designspaces: Sequence[str] = (),
    ) -> None:
        """`designspaces` are the paths of those that are open."""

        def family(font: Any) -> tuple[object, bool]:
            return font.info.familyName or id(font.naked()), bool(font.info.italicAngle)

        self._current, self._show, self._designspaces = current, show, list(designspaces)
        self._fonts = {str(id(font.naked())): font for font in (*all_fonts, current) if family(font) == family(current)}
        self.identity: object = frozenset(font.naked() for font in self._fonts.values())

    def masters(self) -> dict[str, Data]:
        return {key: _master(font.naked()) | {"designspaces": self._designspaces} for key, font in self._fonts.items()}

    def current_master(self) -> str:
        return str(id(self._current.naked()))

    def glyph_stamps(self, master: str) -> dict[str, object]:
        return dict.fromkeys(sorted(self._fonts[master].naked().keys()))

    def read_glyph(self, master: str, name: str) -> Data:
        # The wrapper checks every point that it hands out; the object inside draws many times faster.
        font, recorder = self._fonts[master].naked(), PointRecorder()
        font[name].drawPoints(recorder)
        return {
            "width": font[name].width,
            "unicodes": list(font[name].unicodes),
            "anchors": [[anchor.name or "", anchor.x, anchor.y] for anchor in font[name].anchors],
            **vars(recorder),
        }

    def selected_glyphs(self) -> list[str]:
        return list(self._current.selectedGlyphNames)

    def show(self, master: str, names: list[str], rtl: bool) -> None:
        self._show(self._fonts[master], names, rtl)

    def set_entry(self, master: str, change: Data) -> Undo:
        return _put(self._fonts[master].kerning, tuple(change["entry"]), change["value"])

    def regroup(self, master: str, regrouping: Data) -> Undo:
        glyph, target, undos = regrouping["glyph"], regrouping["group"], []
        for groups in (font.groups for font in self._fonts.values() if glyph in font):
            for name in groups.findGlyph(glyph):
                if name.startswith(GROUP_PREFIXES[regrouping["position"]]) and name != target:
                    undos.append(_put(groups, name, [member for member in groups[name] if member != glyph]))
            if target and glyph not in groups.get(target, ()):
                undos.append(_put(groups, target, [*groups.get(target, ()), glyph]))
        return all_of(undos)

    def governor(self, master: str, glyph: str, side: str) -> str | None:
        """RoboFont has no metrics keys."""
        return None

    def cursive_anchors(self, master: str, glyph: str) -> list[float]:
        return cursive((anchor.name, anchor.x) for anchor in self._fonts[master][glyph].anchors)

    def hindrance(self, master: str, glyph: str, held: bool) -> str | None:
        special = [x.name for x in self._fonts[master].layers if SPECIAL_LAYER.search(x.name) and glyph in x]
        return f"{glyph} is also drawn in the layer {special[0]}, which would be left behind" if special else None

    def move(self, master: str, name: str, move: Data) -> Undo:
        glyph = self._fonts[master][name]
        placed = [*(point for contour in glyph.contours for point in contour.points), *glyph.anchors]
        undos = [assign(element, "x", element.x + move["shift"]) for element in placed if move["shift"]]
        for place, (dx, dy) in move["components"]:
            component = glyph.components[place]
            undos.append(assign(component, "offset", (component.offset[0] + dx, component.offset[1] + dy)))
        undo = all_of([*undos, assign(glyph, "width", glyph.width + move["width"])])
        glyph.changed()
        return lambda: (undo(), glyph.changed())

    def move_anchor(self, master: str, move: Data) -> Undo:
        anchors = [anchor for anchor in self._fonts[master][move["glyph"]].anchors if anchor.name == move["name"]]
        return all_of([assign(anchor, axis, getattr(anchor, axis) + move[axis]) for anchor in anchors for axis in "xy"])


def _master(font: Any) -> Data:
    kerning: dict[str, dict[str, float]] = {}
    for (first, second), value in font.kerning.items():
        kerning.setdefault(first, {})[second] = value
    info = {key: getattr(font.info, key) for key in ("unitsPerEm", "capHeight", "italicAngle")}
    return {
        "name": font.info.styleName or "Regular",
        "info": {key: value for key, value in info.items() if value is not None},
        "kerning": kerning,
        "groups": {name: list(members) for name, members in font.groups.items()},
        "moves_anchors": True,
        "features": font.features.text or "",
        "lib": {key: copy.deepcopy(font.lib[key]) for key in BUILD_KEYS if key in font.lib},
        **({"source": str(font.path)} if font.path else {}),
    }


def _put(table: Any, key: Any, value: Any) -> Undo:
    undo = partial(table.__setitem__, key, table[key]) if key in table else partial(table.__delitem__, key)
    table[key] = value
    return undo

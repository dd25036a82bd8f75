"""A font in FontForge, which has lookups where the other editors have groups and entries."""

from __future__ import annotations

from functools import partial
from typing import Any

from kernlint_plugin.editor import Data, Refusal, Undo, all_of

MASTER = "font"
OWN_SUBTABLE = "kernlint pairs"
FIRST_ADVANCE = 5  # in a pair's record
NO_ADJUSTMENT = (0,) * 8


class FontForgeDocument:
    def __init__(self, font: Any) -> None:
        self.font = self.identity = font

    def masters(self) -> dict[str, Data]:
        font = self.font
        if (font.path or "").rstrip("/").lower().endswith(".ufo"):
            raise Refusal("FontForge does not show a UFO's group kerning. Check this font with the kernlint command.")
        names = {kind: text for _, kind, text in reversed(font.sfnt_names)}
        kinds = {font.getLookupInfo(lookup)[0] for lookup in font.gpos_lookups if self._features(lookup, "kern")}
        snapshot = {
            "name": names.get("Preferred Styles") or names.get("SubFamily") or "Regular",
            "info": {"unitsPerEm": font.em, "italicAngle": font.italicangle},
            "lookups": [self._lookup(lookup) for lookup in self._kerning_lookups()],
            "substitutions": self._substitutions(),
            "notes": ["contextual kerning was not evaluated"] * bool(kinds - {"gpos_pair"}),
        }
        return {MASTER: {**snapshot, "source": font.path} if font.path else snapshot}

    def current_master(self) -> str:
        return MASTER

    def glyph_stamps(self, master: str) -> dict[str, object]:
        return dict.fromkeys(glyph.glyphname for glyph in self.font.glyphs())

    def read_glyph(self, master: str, name: str) -> Data:
        glyph = self.font[name]
        codes = [glyph.unicode, *(code for code, selector, _ in glyph.altuni or () if selector == -1)]
        return {
            "width": glyph.width,
            "unicodes": [code for code in codes if code >= 0],
            "mark": glyph.glyphclass == "mark",
            "contours": [_contour(contour) for contour in glyph.foreground if len(contour) > 1],
            "components": [[reference[0], list(reference[1])] for reference in glyph.references],
        }

    def selected_glyphs(self) -> list[str]:
        return [glyph.glyphname for glyph in self.font.selection.byGlyphs]

    def show(self, master: str, names: list[str], rtl: bool) -> None:
        """No call opens a metrics window, so the glyphs are selected for Ctrl+K."""
        self.font.selection.select(*names) if names else self.font.selection.none()

    def set_entry(self, master: str, change: Data) -> Undo:
        if change["rtl"]:
            raise Refusal("Right-to-left kerning is not applied in FontForge; set it in the metrics window.")
        pairs = {(first, second): shift for first, second, shift in change["pairs"]}
        listed = {(glyph, record[2]) for glyph in {first for first, _ in pairs} for record in self._pair_records(glyph)}
        for subtable in self._class_subtables() if pairs and not listed & pairs.keys() else ():
            firsts, seconds, values = self.font.getKerningClass(subtable)
            row, column = (_class_of(name, sets) for name, sets in zip(next(iter(pairs)), (firsts, seconds)))
            if row is None or column is None:
                continue
            cell = {(first, second) for first in firsts[row] for second in seconds[column]}
            if cell >= pairs.keys() and all(pair in pairs or self._is_listed(*pair) for pair in cell):
                changed = list(values)
                changed[row * len(seconds) + column] += round(next(iter(pairs.values())))
                return self._alter(subtable, firsts, seconds, changed)
        return all_of([self._shift_pair(*pair, round(shift)) for pair, shift in pairs.items()])

    def regroup(self, master: str, regrouping: Data) -> Undo:
        glyph, position, undos = regrouping["glyph"], regrouping["position"], []
        model = next((name for name in regrouping["members"] if name != glyph), None)
        for subtable in self._class_subtables():
            *classes, values = self.font.getKerningClass(subtable)
            moved = [
                members and tuple([name for name in members if name != glyph] + [glyph] * (model in members))
                for members in classes[position]
            ]
            if moved != list(classes[position]):
                classes[position] = moved
                undos.append(self._alter(subtable, classes[0], classes[1], values))
        if not undos:
            raise Refusal(
                f"That group is no kerning class in this font; copy its pairs to {glyph} in the glyph's info."
            )
        return all_of(undos)

    def governor(self, master: str, glyph: str, side: str) -> str | None:
        """FontForge has no metrics keys."""
        return None

    def cursive_anchors(self, master: str, glyph: str) -> list[float]:
        return [x for _, kind, x, *_ in self.font[glyph].anchorPoints if kind in ("entry", "exit")]

    def hindrance(self, master: str, glyph: str, held: bool) -> str | None:
        """A FontForge font is one master, of which only the foreground ships."""
        return None

    def move(self, master: str, name: str, move: Data) -> Undo:
        glyph = self.font[name]
        # A composite's width may have followed its base already, so the plan's figures are used.
        old = glyph.foreground, glyph.references, glyph.anchorPoints, round(move["advance"] - move["width"])
        outline, references = glyph.foreground.transform((1, 0, 0, 1, move["shift"], 0)), list(glyph.references)
        for place, (dx, dy) in move["components"]:
            base, (*matrix, x, y), *rest = references[place]
            references[place] = (base, (*matrix, x + dx, y + dy), *rest)
        anchors = tuple((title, kind, x + move["shift"], *rest) for title, kind, x, *rest in glyph.anchorPoints)

        def put(state: tuple[Any, ...]) -> None:
            # FontForge lists references in the reverse of the order in which it is given them.
            glyph.foreground, glyph.references, glyph.anchorPoints, glyph.width = (
                state[0],
                tuple(state[1])[::-1],
                *state[2:],
            )

        put((outline, references, anchors, round(move["advance"])))
        return partial(put, old)

    def move_anchor(self, master: str, move: Data) -> Undo:
        raise Refusal("Move the anchor in the glyph view.")

    def _features(self, lookup: str, tag: str | None = None) -> list[Any]:
        return [feature for feature in self.font.getLookupInfo(lookup)[2] if tag in (None, feature[0])]

    def _kerning_lookups(self) -> list[str]:
        return [
            x
            for x in self.font.gpos_lookups
            if self.font.getLookupInfo(x)[0] == "gpos_pair" and self._features(x, "kern")
        ]

    def _class_subtables(self) -> list[str]:
        return [
            x
            for lookup in self._kerning_lookups()
            for x in self.font.getLookupSubtables(lookup)
            if self.font.isKerningClass(x)
        ]

    def _pair_records(self, glyph: str) -> list[Any]:
        return [record for record in self.font[glyph].getPosSub("*") if record[1] == "Pair"]

    def _is_listed(self, first: str, second: str) -> bool:
        return any(record[2] == second for record in self._pair_records(first))

    def _lookup(self, lookup: str) -> Data:
        subtables: list[Data] = []
        for subtable in self.font.getLookupSubtables(lookup):
            if self.font.isKerningClass(subtable):
                *classes, values = self.font.getKerningClass(subtable)
                firsts, seconds = ([list(members or ()) for members in side] for side in classes)
                subtables.append({"firsts": firsts, "seconds": seconds, "values": list(values)})
            else:
                records = [(glyph.glyphname, x) for glyph in self.font.glyphs() for x in glyph.getPosSub(subtable)]
                subtables.append({"pairs": [[name, record[2], record[FIRST_ADVANCE]] for name, record in records]})
        scripts = [script for _, systems in self._features(lookup, "kern") for script, _ in systems]
        return {"scripts": scripts, "subtables": subtables}

    def _substitutions(self) -> list[list[Any]]:
        font, found = self.font, []
        tags = {
            x: feature[0]
            for lookup in font.gsub_lookups
            for feature in self._features(lookup)
            for x in font.getLookupSubtables(lookup)
        }
        for glyph in font.glyphs():
            for subtable, kind, *names in glyph.getPosSub("*"):
                if kind == "Ligature" and subtable in tags:
                    found.append([tags[subtable], names, glyph.glyphname])
                elif kind in ("Substitution", "AltSubs") and tags.get(subtable, "aalt") != "aalt":
                    found += [[tags[subtable], [glyph.glyphname], name] for name in names]
        return found

    def _alter(self, subtable: str, *classes_and_values: Any) -> Undo:
        old = self.font.getKerningClass(subtable)
        self.font.alterKerningClass(subtable, *map(tuple, classes_and_values))
        return partial(self.font.alterKerningClass, subtable, *old)

    def _shift_pair(self, first: str, second: str, shift: int) -> Undo:
        """Changes the pair's record, or else adds one in a lookup of its own, since lookups add up."""
        font, glyph, undos = self.font, self.font[first], []
        record = next((record for record in self._pair_records(first) if record[2] == second), None)
        if record is None and OWN_SUBTABLE not in font.gpos_lookups:
            systems = {
                script: languages
                for x in self._kerning_lookups()
                for _, each in self._features(x, "kern")
                for script, languages in each
            }
            font.addLookup(
                OWN_SUBTABLE,
                "gpos_pair",
                ("ignore_marks",),
                (("kern", tuple(systems.items()) or (("DFLT", ("dflt",)),)),),
            )
            font.addLookupSubtable(OWN_SUBTABLE, OWN_SUBTABLE)
            undos.append(partial(font.removeLookup, OWN_SUBTABLE))
        subtable, _, _, *adjustment = record or (OWN_SUBTABLE, "Pair", second, *NO_ADJUSTMENT)
        old = glyph.getPosSub(subtable)
        adjustment[FIRST_ADVANCE - 3] += shift
        glyph.addPosSub(subtable, second, *adjustment)

        def restore() -> None:
            glyph.removePosSub(subtable)
            for _, _, *rest in reversed(old):
                glyph.addPosSub(subtable, *rest)

        return all_of([*undos, restore])


def _class_of(name: str, classes: Any) -> int | None:
    return next((number for number, members in enumerate(classes) if members and name in members), None)


def _contour(contour: Any) -> list[list[Any]]:
    points, curve = list(contour), "qcurve" if contour.is_quadratic else "curve"
    kinds = [
        ("line" if points[at - 1].on_curve else curve) if point.on_curve else "" for at, point in enumerate(points)
    ]
    return [
        [point.x, point.y, "move" if not contour.closed and not at else kinds[at]] for at, point in enumerate(points)
    ]

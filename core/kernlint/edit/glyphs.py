"""Writes edits into a Glyphs file or package, and finds the lines that findings concern."""

import re
from collections.abc import Hashable, Iterable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from kernlint.edit.edits import Edits
from kernlint.edit.intermediates import Intermediate, glyphs_intermediates, is_alternate
from kernlint.edit.markup import Span, number_text
from kernlint.edit.moves import Composites, Move, Parts, Shifts
from kernlint.edit.openstep import OpenStepPlist
from kernlint.edit.transaction import Transaction
from kernlint.findings import Concern, Finding
from kernlint.font.direction import drawn_position
from kernlint.font.kerning import GROUP_PREFIXES
from kernlint.font.master import Master
from kernlint.formats.glyphs.brackets import shipped_layer
from kernlint.formats.glyphs.document import Record, read_document
from kernlint.formats.glyphs.kerning import GROUP_ATTRIBUTES, KEY_PREFIXES, has_rtl_table, kerning_table
from kernlint.formats.glyphs.layers import component_base, master_layer, numbers, shape_records, transformation
from kernlint.formats.glyphs.reader import master_location, metrics_source, named_masters

METRICS_KEYS = {
    "left": ("metricLeft", "leftMetricsKey"),
    "right": ("metricRight", "rightMetricsKey", "metricWidth", "widthMetricsKey"),
}
FIRST_NUMBER = re.compile(rb"-?[\d.]+")


class GlyphsFiles:
    """Edits of all the masters are gathered, since they share the files; `finish` writes them."""

    def __init__(self, path: Path, files: Transaction, document: Record | None = None) -> None:
        self.path, self.files = path, files
        self._document = document or read_document(path)
        self._old_format = int(self._document.get(".formatVersion", 2)) < 3
        self._masters = named_masters(self._document)
        self._records = {glyph["glyphname"]: glyph for glyph in self._document["glyphs"]}
        self._plists: dict[Path, OpenStepPlist] = {}
        self._kerning: dict[str, Any] = {}
        self._attributes: dict[str, dict[str, str | None]] = {}
        self._composites: dict[str, Composites] = {}

    def locate(self, master: str, finding: Finding) -> tuple[Path, int]:
        if finding.glyph:
            file, span = self._glyphs[finding.glyph]
            attributes = GROUP_ATTRIBUTES[finding.side == "left"] if finding.concern is Concern.GROUP else ()
            key = next((key for key in attributes if key in self._records[finding.glyph]), "glyphname")
            return file, self._plist(file).deepest([key], span)
        if self.files.read(self._kerning_file) is None:
            return self.path / "fontinfo.plist", 1
        return self._kerning_file, self._plist(self._kerning_file).deepest(
            [*self._table(master, finding.rtl), *(finding.entry or ())]
        )

    def write(self, master: Master, edits: Edits) -> None:
        for (rtl, entry), value in edits.entries.items():
            table, master_id = self._table(master.name, rtl)
            first, second = (self._stored(key, position, table == "kerningRTL") for position, key in enumerate(entry))
            self._kerning.setdefault(table, {}).setdefault(master_id, {}).setdefault(first, {})[second] = value
        for glyph, position, rtl, group in edits.regroupings:
            attribute = GROUP_ATTRIBUTES[drawn_position(position, rtl and has_rtl_table(self._document))][
                self._old_format
            ]
            self._attributes.setdefault(glyph, {})[attribute] = group and group.removeprefix(GROUP_PREFIXES[position])
        for (glyph, name), move in edits.anchors.items():
            self._move_anchor(master, glyph, name, move)
        if edits.respacings:
            self._respace(master, self.shifts(master, edits))

    def finish(self) -> None:
        if self._kerning:
            self._plist(self._kerning_file).update(self._plist(self._kerning_file).root, self._kerning)
        for glyph, attributes in self._attributes.items():
            file, span = self._glyphs[glyph]
            self._plist(file).update(span, attributes)
        for file, plist in self._plists.items():
            if plist.result() != plist.data:
                self.files.write(file, plist.result())

    def drawings_home(self, master: str) -> Hashable:
        return self._masters[master]["id"]

    def kerning_home(self, master: str, rtl: bool) -> Hashable:
        return self._table(master, rtl)

    def _table(self, master: str, rtl: bool) -> tuple[str, str]:
        table = kerning_table(self._document, rtl and has_rtl_table(self._document))
        return table, metrics_source(self._document, self._masters[master])

    def _stored(self, key: str, position: int, rtl: bool) -> str:
        is_group = key.startswith(GROUP_PREFIXES[position])
        return (
            KEY_PREFIXES[drawn_position(position, rtl)] + key.removeprefix(GROUP_PREFIXES[position])
            if is_group
            else key
        )

    @property
    def _kerning_file(self) -> Path:
        if not self.path.is_dir():
            return self.path
        apart = self._document.get(".formatVersion") == "4" or (self.path / "kerning.plist").exists()
        return self.path / ("kerning.plist" if apart else "fontinfo.plist")

    def _plist(self, file: Path) -> OpenStepPlist:
        if file not in self._plists:
            self._plists[file] = OpenStepPlist(self.files.read(file) or b"{\n}\n")
        return self._plists[file]

    @cached_property
    def _glyphs(self) -> dict[str, tuple[Path, Span]]:
        if self.path.is_dir():
            places = [
                (file, self._plist(file).root)
                for file in (self.path / "glyphs").glob("*.glyph")
                if not file.name.startswith("._")
            ]
        else:
            plist = self._plist(self.path)
            places = [(self.path, span) for span in plist.values(plist.items(plist.root)["glyphs"].value)]
        return {
            self._plist(file).read(self._plist(file).items(span)["glyphname"].value): (file, span)
            for file, span in places
        }

    def shifts(self, master: Master, edits: Edits) -> Shifts:
        if master.name not in self._composites:
            parts = {name: _parts(self._layer(master, name)) for name in master.glyphs}
            self._composites[master.name] = Composites(master, parts)
        # Glyphs would undo a move of a glyph that follows another, so those go along only through their components.
        free = [
            x._replace(companions=tuple(c for c in x.companions if not self._aligned_to(self._layer(master, c))))
            for x in edits.respacings
        ]
        return self._composites[master.name].shifts(free, edits.held)

    @cached_property
    def intermediates(self) -> list[Intermediate]:
        return list(glyphs_intermediates(self._document, self._old_format))

    def dragged_along(self, master: Master, shifts: Shifts, held: Iterable[str]) -> str | None:
        """Glyphs itself would change the width of a `held` glyph that follows a respaced one."""
        shifted = set(shifts.glyphs)
        for name in sorted(held):
            layer = self._layer(master, name)
            keys = {self._metrics_key(layer, name, side) for side in METRICS_KEYS}
            bases = {base for base, _ in _parts(layer)} if self._aligned_to(layer) else set()
            if followed := shifted & (keys | bases):
                return f"{name} must keep its width, but follows {min(filter(None, followed))}"
        return None

    def _layer(self, master: Master, glyph: str) -> Record:
        return master_layer(self._records[glyph], self._masters[master.name]["id"]) or {}

    def _respace(self, master: Master, shifts: Shifts) -> None:
        """Masters that take their widths from this one go along, and so do bracket layers and backgrounds."""
        own = self._masters[master.name]["id"]
        linked = {x["id"] for x in self._document["fontMaster"] if metrics_source(self._document, x) == own}
        for name, record in self._records.items():
            for place, layer in enumerate(record.get("layers", ())):
                is_own_alternate = layer.get("associatedMasterId") in linked and is_alternate(layer, self._old_format)
                if layer.get("layerId") in linked or is_own_alternate:
                    self._move_layer(name, place, layer, shifts)

    def _move_anchor(self, master: Master, glyph: str, name: str, move: tuple[float, float]) -> None:
        record, (file, span) = self._masters[master.name], self._glyphs[glyph]
        shipped = shipped_layer(
            self._records[glyph], record["id"], list(master_location(record).values()), self._old_format
        )
        plist = self._plist(file)
        layer = list(plist.values(plist.items(span)["layers"].value))[self._records[glyph]["layers"].index(shipped)]
        for anchor in plist.values(plist.items(layer)["anchors"].value):
            if (stored := plist.read(anchor)).get("name") == name:
                plist.update(anchor, self._placed(stored, "position", move))

    def _move_layer(self, glyph: str, place: int, layer: Record, shifts: Shifts) -> None:
        move = shifts.move(glyph, _parts(layer))
        background_move = shifts.move(glyph, _parts(layer.get("background", {})))._replace(width=0)
        if move == background_move == Move():
            return
        file, span = self._glyphs[glyph]
        plist = self._plist(file)
        span = list(plist.values(plist.items(span)["layers"].value))[place]
        self._move(plist, span, move)
        if background := plist.items(span).get("background"):
            self._move(plist, background.value, background_move)

    def governor(self, master: Master, glyph: str, side: str) -> str | None:
        """What sets this margin, if the glyph itself does not."""
        record = self._masters[master.name]
        if metrics_source(self._document, record) != record["id"]:
            return "its layer in a linked master"
        layer = self._layer(master, glyph)
        if key := self._metrics_key(layer, glyph, side):
            return f"{key} by a metrics key"
        return f"{base} by automatic alignment" if (base := self._aligned_to(layer)) else None

    def _metrics_key(self, layer: Record, glyph: str, side: str) -> str | None:
        keys = (owner.get(attribute) for owner in (layer, self._records[glyph]) for attribute in METRICS_KEYS[side])
        return next((key.lstrip("=") for key in keys if key), None)

    def _aligned_to(self, layer: Record) -> str | None:
        shapes = shape_records(layer)
        if not shapes or not (base := component_base(shapes[0])):
            return None
        if shapes[0].get("alignment") in ("1", "3"):
            return base
        disabled = "1" in (
            self._document.get("disablesAutomaticAlignment"),
            self._document.get("settings", {}).get("disablesAutomaticAlignment"),
        )
        manual = any(x.get("alignment") == "-1" or x.get("disableAlignment") == "1" or "nodes" in x for x in shapes)
        return None if disabled or manual else base

    def _move(self, plist: OpenStepPlist, layer: Span, move: Move) -> None:
        items = plist.items(layer)

        def listed(*keys: str) -> Iterator[Span]:
            return (span for key in keys if key in items for span in plist.values(items[key].value))

        if move.width:
            plist.update(layer, {"width": float(plist.read(items["width"].value)) + move.width})
        shapes = [(span, plist.items(span)) for span in listed("shapes", "paths", "components")]
        components = [span for span, parts in shapes if "nodes" not in parts and parts.keys() & {"ref", "name"}]
        for place, offset in move.components.items():
            plist.update(components[place], self._placed(plist.read(components[place]), "transform", offset))
        if move.shift:
            for node in (
                node for _, parts in shapes if "nodes" in parts for node in plist.values(parts["nodes"].value)
            ):
                if x := FIRST_NUMBER.search(plist.data, *node):
                    plist.replace(Span(*x.span()), number_text(float(x[0]) + move.shift).encode())
            for span in listed("anchors", "guides", "guideLines"):
                plist.update(span, self._placed(plist.read(span), "position", (move.shift, 0)))
            if image := items.get("backgroundImage"):
                plist.update(image.value, self._placed(plist.read(image.value), "transform", (move.shift, 0)))

    def _placed(self, record: Record, old_key: str, offset: tuple[float, float]) -> Mapping[str, Any]:
        key = old_key if self._old_format else "pos"
        *matrix, x, y = numbers(record.get(key, (1, 0, 0, 1, 0, 0) if key == "transform" else (0, 0)))
        values = (*matrix, x + offset[0], y + offset[1])
        return {key: "{" + ", ".join(map(number_text, values)) + "}" if self._old_format else values}


def _parts(layer: Record) -> Parts:
    return [(base, transformation(shape)) for shape in shape_records(layer) if (base := component_base(shape))]

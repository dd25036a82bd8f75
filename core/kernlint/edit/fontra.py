"""Writes edits into a .fontra folder, and finds the lines that findings concern."""

import json
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

from kernlint.edit.edits import Edits
from kernlint.edit.fontra_kerning import KerningText
from kernlint.edit.intermediates import Intermediate
from kernlint.edit.moves import Composites, Move, Shifts
from kernlint.edit.transaction import Transaction
from kernlint.errors import FontError
from kernlint.findings import Concern, Finding
from kernlint.font.direction import FIRST, POSITIONS, SECOND, Pair, drawn_position
from kernlint.font.kerning import GROUP_PREFIXES
from kernlint.font.master import Master
from kernlint.formats.fontra import kerning
from kernlint.formats.fontra.folder import Folder
from kernlint.measure.segments import components_of
from kernlint.wording import key_label

Drawing = dict[str, Any]


class FontraFiles:
    def __init__(self, path: Path, files: Transaction) -> None:
        self.path, self.files, self._folder = path, files, Folder(path, files.read)
        self._composites: dict[str, Composites] = {}

    def locate(self, _master: str, finding: Finding) -> tuple[Path, int]:
        if finding.concern in (Concern.MARGIN, Concern.WORD) and finding.glyph and not finding.entry:
            return self._folder.files[finding.glyph], 1
        table = self._folder.kerning_file()
        if not table.blocks:
            return self.path / "font-data.json", 1
        if finding.entry:
            keys = list(_as_drawn(finding.entry, finding.rtl))
            rows = [row for size in (2, 1) for row in table.values if row.cells[:size] == keys[:size]]
        else:
            groups = table.blocks.get(kerning.GROUP_BLOCKS[drawn_position(finding.position, finding.rtl)], [])
            rows = [row for row in groups if finding.glyph in row.cells[1:]]
        return self.path / kerning.FILE, rows[0].line + 1 if rows else 1

    def drawings_home(self, master: str) -> Hashable:
        return self.path, master

    def kerning_home(self, master: str, _rtl: bool) -> Hashable:
        return self.path, master

    def governor(self, _master: Master, _glyph: str, _side: str) -> str | None:
        """Fontra has no metrics keys."""
        return None

    def shifts(self, master: Master, edits: Edits) -> Shifts:
        return self._composites_of(master).shifts(edits.respacings, edits.held)

    @cached_property
    def intermediates(self) -> list[Intermediate]:
        """The glyphs that do not have just one drawing of their own for each master."""
        folder, found = self._folder, []
        places = set(map(folder.place_of, folder.masters.values()))
        for name, glyph in folder.glyphs.items():
            layers = folder.layer_names(glyph)
            if layers.keys() != places or len(set(layers.values())) < len(layers) or glyph.get("axes"):
                bases = {x["name"] for layer in glyph["layers"].values() for x in layer["glyph"].get("components", ())}
                found.append(Intermediate(name, "sources other than one for each master", bases))
        return found

    def write(self, master: Master, edits: Edits) -> None:
        if edits.entries or edits.regroupings or edits.removed_groups:
            self._write_kerning(master, edits)
        for (glyph, name), (x, y) in edits.anchors.items():
            with self._drawing(master, glyph) as drawing:
                for anchor in (anchor for anchor in drawing.get("anchors", ()) if anchor.get("name") == name):
                    _add(anchor, x=x, y=y)
        for glyph, move in (
            self._composites_of(master).moves(self.shifts(master, edits)).items() if edits.respacings else ()
        ):
            with self._drawing(master, glyph) as drawing:
                _move(drawing, move)

    def _write_kerning(self, master: Master, edits: Edits) -> None:
        if not (source := self._folder.masters[master.name]):
            raise FontError("the font has no source to hold kerning; add one under Font Info in Fontra")
        text = KerningText((self.files.read(self.path / kerning.FILE) or b"").decode())
        for (rtl, entry), value in edits.entries.items():
            text.set_value(source, _as_drawn(entry, rtl), value)
        for glyph, position, rtl, group in edits.regroupings:
            text.regroup(drawn_position(position, rtl), glyph, group and key_label(group)[1:])
        for group in edits.removed_groups:
            text.remove_group(FIRST if group.startswith(GROUP_PREFIXES[FIRST]) else SECOND, key_label(group)[1:])
        self.files.write(self.path / kerning.FILE, text.result().encode())

    @contextmanager
    def _drawing(self, master: Master, name: str) -> Iterator[Drawing]:
        """It is written as Fontra writes it, a value to a line."""
        folder, file = self._folder, self._folder.files[name]
        glyph = json.loads(data := self.files.read(file) or b"")
        if (layer := folder.layer_names(glyph).get(folder.place_of(folder.masters[master.name]))) is None:
            raise FontError(f"{name} has no drawing of its own in {master.name}")
        yield glyph["layers"][layer]["glyph"]
        text = (json.dumps(glyph, indent=0, ensure_ascii=False) + "\n").encode()
        self.files.write(file, text.replace(b"\n", b"\r\n") if b"\r\n" in data else text)

    def _composites_of(self, master: Master) -> Composites:
        if master.name not in self._composites:
            parts = {name: components_of(glyph) for name, glyph in master.glyphs.items()}
            self._composites[master.name] = Composites(master, parts)
        return self._composites[master.name]


def _as_drawn(entry: Pair, rtl: bool) -> Pair:
    left, right = (key_label(entry[drawn_position(side, rtl)]) for side in POSITIONS)
    return left, right


def _move(drawing: Drawing, move: Move) -> None:
    points = [point for contour in drawing.get("path", {}).get("contours", ()) for point in contour.get("points", ())]
    for element in (*points, *drawing.get("anchors", ()), *drawing.get("guidelines", ())):
        _add(element, x=move.shift)
    for place, (x, y) in move.components.items():
        _add(drawing["components"][place].setdefault("transformation", {}), translateX=x, translateY=y)
    _add(drawing, xAdvance=move.width)


def _add(record: Drawing, **amounts: float) -> None:
    for key, amount in amounts.items():
        if amount:
            total = round((record.get(key) or 0) + amount, 5)
            record[key] = int(total) if total == int(total) else total

"""Writes edits into a UFO, and finds the lines that findings concern."""

import os
import re
from collections import Counter
from collections.abc import Hashable, Iterable, Set
from functools import cached_property
from pathlib import Path
from typing import Any

from kernlint.edit.edits import Edits
from kernlint.edit.markup import Span, Text, number_text
from kernlint.edit.moves import Composites, Move, Shifts
from kernlint.edit.transaction import Transaction
from kernlint.edit.xml import XmlPlist, add_to_attributes, parse_elements
from kernlint.findings import Concern, Finding
from kernlint.font.kerning import GROUP_PREFIXES
from kernlint.font.master import Master
from kernlint.formats.package import parse_plist
from kernlint.measure.font import MeasuredFont
from kernlint.measure.segments import components_of

METRICS_KEY = rb"<key>com\.schriftgestaltung\.Glyphs\.(?:glyph\.|layer\.)?(?:%s)MetricsKey</key>\s*<string>=?([^<]+)"
UFO_2_PREFIXES = ("@MMK_L_", "@MMK_R_")


class UfoFiles:
    def __init__(self, path: Path, files: Transaction) -> None:
        self.path, self.files = path, files
        self._plists: dict[str, XmlPlist] = {}
        self._composites: Composites | None = None

    def locate(self, _master: str, finding: Finding) -> tuple[Path, int]:
        if self.path.is_file():
            return self.path, 1
        code = self.files.read(self.path / "features.fea") if finding.concern is Concern.BUILD else None
        if code and (feature := re.search(rb"feature\s+kern", code)):
            return self.path / "features.fea", Text(code).line_of(feature.start())
        if finding.concern in (Concern.MARGIN, Concern.WORD) and finding.glyph and not finding.entry:
            glif = self._glif(finding.glyph)
            data = self.files.read(glif) or b""
            return glif, Text(data).line_of(max(data.find(b"<advance"), 0))
        name = "groups.plist" if finding.concern is Concern.GROUP and not finding.entry else "kerning.plist"
        if self.files.read(self.path / name) is None:
            return self.path / "metainfo.plist", 1
        plist = self._plist(name)
        if finding.glyph and name == "groups.plist":
            prefixes = tuple(x[finding.position] for x in (GROUP_PREFIXES, UFO_2_PREFIXES))
            groups = [item for key, item in plist.items(plist.root).items() if key.startswith(prefixes)]
            for member in (member for item in groups for member in plist.members(item.value)):
                if member.text == finding.glyph:
                    return self.path / name, plist.line_of(member.opening.start)
        return self.path / name, plist.deepest(finding.entry or [finding.group or finding.subject or ""])

    def write(self, master: Master, edits: Edits) -> None:
        if edits.entries:
            changes: dict[str, dict[str, float | None]] = {}
            for (_, (first, second)), value in edits.entries.items():
                changes.setdefault(self._stored(master, first), {})[self._stored(master, second)] = value
            plist = XmlPlist(self.files.read(self.path / "kerning.plist"))
            plist.update(plist.root, changes)
            self.files.write(self.path / "kerning.plist", plist.result())
        if edits.regroupings or edits.removed_groups:
            self._write_groups(master, edits)
        for (glyph, name), offset in edits.anchors.items():
            self.files.write(
                self._glif(glyph), _with_anchor_moved(self.files.read(self._glif(glyph)) or b"", name, offset)
            )
        if edits.respacings:
            for name, move in self._composites_of(master).moves(self.shifts(master, edits)).items():
                self.files.write(self._glif(name), _moved(self.files.read(self._glif(name)) or b"", move))

    def drawings_home(self, _master: str) -> Hashable:
        return self.path.resolve()

    def kerning_home(self, _master: str, _rtl: bool) -> Hashable:
        return self._kerning_file

    def shifts(self, master: Master, edits: Edits) -> Shifts:
        return self._composites_of(master).shifts(edits.respacings, edits.held)

    def shared_file(self, master: Master, shifts: Shifts, shared: Set[str]) -> str | None:
        """Moving a glif that a link shares would move it in the other place too, without its composites there."""
        for name in self._composites_of(master).moves(shifts) if shared else ():
            if os.path.realpath(self._glif(name)) in shared:
                return f"the file of {name} is shared through a link with another master or glyph"
        return None

    def real_glifs(self) -> list[str]:
        """Resolving thousands of paths would be slow, and few are links."""
        folder = os.path.realpath(self.path / "glyphs")
        links = {entry.name for entry in os.scandir(folder) if entry.is_symlink()} if os.path.isdir(folder) else ()
        paths = {name: os.path.join(folder, name) for name in self._contents.values()}
        return [os.path.realpath(paths[name]) if name in links else paths[name] for name in self._contents.values()]

    def take_components_from(self, font: MeasuredFont) -> None:
        """Spares drawing every glyph a second time."""
        if self._composites is None:
            self._composites = Composites(font.master, font.outlines.all_components())

    def governor(self, _master: Master, glyph: str, side: str) -> str | None:
        """What sets this margin, if the glyph itself does not: a UFO made from a Glyphs file keeps its metrics keys."""
        key = re.search(
            METRICS_KEY % (b"left" if side == "left" else b"right|width"), self.files.read(self._glif(glyph)) or b""
        )
        return f"{key[1].decode()} by a metrics key" if key else None

    @cached_property
    def _kerning_file(self) -> Path:
        return (self.path / "kerning.plist").resolve()

    def _composites_of(self, master: Master) -> Composites:
        if self._composites is None:
            self._composites = Composites(master, {name: components_of(glyph) for name, glyph in master.glyphs.items()})
        return self._composites

    def _write_groups(self, master: Master, edits: Edits) -> None:
        plist = XmlPlist(self.files.read(self.path / "groups.plist"))
        items = plist.items(plist.root)
        leaving: dict[str, list[str]] = {}
        joining: dict[str, list[str]] = {}
        for glyph, position, _, target in dict.fromkeys(edits.regroupings):
            homes = [
                g
                for g, members in master.kerning.groups.items()
                if g.startswith(GROUP_PREFIXES[position]) and glyph in members
            ]
            for group in set(homes) - {target}:
                leaving.setdefault(self._stored(master, group), []).append(glyph)
            if target and target not in homes and glyph in master.glyphs:
                joining.setdefault(self._stored(master, target), []).append(glyph)
        for group in (leaving.keys() | joining.keys()) & items.keys():
            lead_in = plist.lead_in(items[group].whole.start)
            # Another master that shares the file may have added them already.
            present = {member.text for member in plist.members(items[group].value)}
            added = [glyph for glyph in joining.get(group, []) if glyph not in present]
            plist.edit_array(items[group].value, leaving.get(group, []), added, lead_in)
        changes: dict[str, Any] = {group: members for group, members in joining.items() if group not in items}
        plist.update(plist.root, changes | {self._stored(master, group): None for group in edits.removed_groups})
        self.files.write(self.path / "groups.plist", plist.result())

    def _stored(self, master: Master, key: str) -> str:
        stored = master.kerning.stored_name(key)
        for prefix, old in zip(GROUP_PREFIXES, UFO_2_PREFIXES, strict=True):
            if stored.startswith(prefix) and key not in master.kerning.groups and self._is_ufo_2:
                return old + key.removeprefix(prefix)
        return stored

    @cached_property
    def _is_ufo_2(self) -> bool:
        return parse_plist(self.files.read(self.path / "metainfo.plist") or b"")["formatVersion"] < 3

    @cached_property
    def _contents(self) -> dict[str, str]:
        return parse_plist(self.files.read(self.path / "glyphs" / "contents.plist") or b"")

    def _glif(self, name: str) -> Path:
        return self.path / "glyphs" / self._contents[name]

    def _plist(self, name: str) -> XmlPlist:
        if name not in self._plists:
            self._plists[name] = XmlPlist(self.files.read(self.path / name))
        return self._plists[name]


def shared_glifs(ufos: Iterable[UfoFiles]) -> set[str]:
    """The files that hold more than one of these UFOs' glyphs."""
    uses = Counter(file for ufo in ufos for file in ufo.real_glifs())
    return {file for file, times in uses.items() if times > 1}


def _moved(data: bytes, move: Move) -> bytes:
    text, root = Text(data), parse_elements(data)
    drawn = [element for child in root.children if child.tag != "lib" for element in child.walk()]
    for place, component in enumerate(element for element in drawn if element.tag == "component"):
        add_to_attributes(
            text, component, dict(zip(("xOffset", "yOffset"), move.components.get(place, (0, 0)), strict=True))
        )
    for element in drawn:
        if element.tag == "advance":
            add_to_attributes(text, element, {"width": move.width})
        elif element.tag == "image":
            add_to_attributes(text, element, {"xOffset": move.shift})
        elif "x" in element.attributes:
            add_to_attributes(text, element, {"x": move.shift})
    if move.width and not any(element.tag == "advance" for element in drawn):
        text.replace(
            Span(root.opening.end, root.opening.end), b'<advance width="%s"/>' % number_text(move.width).encode()
        )
    return text.result()


def _with_anchor_moved(data: bytes, name: str, move: tuple[float, float]) -> bytes:
    text, elements = Text(data), list(parse_elements(data).walk())
    lone_points = [x.children[0] for x in elements if x.tag == "contour" and len(x.children) == 1]  # as in UFO 2
    for anchor in (*(x for x in elements if x.tag == "anchor"), *lone_points):
        if anchor.attributes.get("name") == name:
            add_to_attributes(text, anchor, dict(zip("xy", move, strict=True)))
    return text.result()

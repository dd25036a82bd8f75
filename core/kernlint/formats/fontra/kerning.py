"""Fontra's kerning.csv: one table for all sources, with every pair as it is drawn, left glyph first."""

import csv
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from kernlint.errors import FontError
from kernlint.font.direction import POSITIONS, Pair, drawn_position
from kernlint.font.kerning import GROUP_PREFIXES, Kerning
from kernlint.formats.glyphs.kerning import kerning_value
from kernlint.formats.source import build_kerning

FILE = "kerning.csv"
GROUP_BLOCKS = ("GROUPS1", "GROUPS2")
OLD_GROUPS, VALUES = "GROUPS", "VALUES"
OLD_PREFIXES = (("public.kern1.", "@MMK_L_"), ("public.kern2.", "@MMK_R_"))


class Row(NamedTuple):
    line: int
    """Counted from 0."""
    cells: list[str]


def read_rows(text: str) -> Iterator[Row]:
    """A spreadsheet pads every row to one length."""
    for line, cells in enumerate(csv.reader(text.splitlines(), delimiter=";")):
        while cells and not cells[-1].strip():
            cells.pop()
        yield Row(line, [cell.strip() for cell in cells])


class KerningFile:
    """Its table for horizontal kerning."""

    def __init__(self, text: str) -> None:
        self.blocks: dict[str, list[Row]] = {}
        """Each starts with the row of its keyword."""
        kind, block = "", list[Row]()
        for row in (*read_rows(text), Row(0, [])):
            if row.cells:
                block.append(row)
            elif block:
                keyword = block[0].cells[0]
                if keyword not in ("TYPE", *GROUP_BLOCKS, OLD_GROUPS, VALUES):
                    raise FontError(f"line {block[0].line + 1}: expected TYPE, GROUPS1, GROUPS2 or VALUES")
                kind = block[-1].cells[0] if keyword == "TYPE" else kind
                self.blocks |= {keyword: block} if kind == "kern" else {}
                block = []
        header = self.blocks.get(VALUES, [])[1:2]
        if self.blocks and not (header and header[0].cells[:2] == ["side1", "side2"]):
            raise FontError("the kerning has no VALUES with the heading side1;side2")
        self.sources = header[0].cells[2:] if header else []
        self.values = self.blocks.get(VALUES, [])[2:]

    def kernings(self, source: str, rtl_glyphs: Container[str]) -> tuple[Kerning, Kerning]:
        """A pair runs right to left if it has such a glyph, or a group of them."""
        groups = [self._groups(side) for side in POSITIONS]
        is_rtl = [
            {f"@{name}" for name, members in own.items() if any(x in rtl_glyphs for x in members)} for own in groups
        ]
        column = self.sources.index(source) + 2 if source in self.sources else None
        entries: tuple[dict[Pair, float], ...] = {}, {}
        for cells in (row.cells for row in self.values if column and "".join(row.cells[column : column + 1])):
            keys = [self._key(cells[side], side) for side in POSITIONS]
            rtl = any(key in rtl_glyphs or key in is_rtl[side] for side, key in enumerate(keys))
            first, second = (_ufo_key(keys[drawn_position(p, rtl)], p) for p in POSITIONS)
            entries[rtl][first, second] = kerning_value(keys[0], keys[1], cells[column or 0])
        ltr, rtl_kerning = (build_kerning(entries[rtl], _ufo_groups(groups, rtl)) for rtl in (False, True))
        return ltr, rtl_kerning

    def _groups(self, side: int) -> dict[str, list[str]]:
        if OLD_GROUPS not in self.blocks:
            return {name: members for _, (name, *members) in self.blocks.get(GROUP_BLOCKS[side], [])[1:]}
        rows = (row.cells for row in self.blocks[OLD_GROUPS][1:])
        return {self._key(name, side)[1:]: members for name, *members in rows if name.startswith(OLD_PREFIXES[side])}

    def _key(self, stored: str, side: int) -> str:
        """Older files name groups as a UFO or Glyphs does."""
        prefixes = OLD_PREFIXES[side] if OLD_GROUPS in self.blocks else ()
        return next((f"@{stored.removeprefix(x)}" for x in prefixes if stored.startswith(x)), stored)


def _ufo_key(key: str, position: int) -> str:
    return GROUP_PREFIXES[position] + key[1:] if key.startswith("@") else key


def _ufo_groups(sides: Sequence[dict[str, list[str]]], rtl: bool) -> dict[str, list[str]]:
    return {GROUP_PREFIXES[p] + name: own for p in POSITIONS for name, own in sides[drawn_position(p, rtl)].items()}

"""Asks HarfBuzz for the kerning of glyph pairs, whether or not the glyphs have code points."""

import struct
from collections.abc import Mapping, Sequence
from operator import attrgetter

import numpy as np
import uharfbuzz as hb

from kernlint.arrays import Floats, Ints
from kernlint.font.roles import COMMON, is_rtl
from kernlint.shaping.harfbuzz import TableFont

FIRST_CODE = 0xF0000  # of a plane for private use, which has a code point for every glyph id
NOT_FOR_KERNING = ("GSUB", "morx", "mort", "trak")
ATTACHMENTS = dict.fromkeys(("curs", "mark", "mkmk", "abvm", "blwm"), False)
PAIRS_AT_ONCE = 5000


class PairShaper:
    """The font with no substitutions, and with a cmap that reaches every glyph."""

    def __init__(self, tables: Mapping[str, bytes], names: Sequence[str], location: Mapping[str, float]) -> None:
        kept = {tag: data for tag, data in tables.items() if tag not in NOT_FOR_KERNING}
        self._tables = TableFont(kept | {"cmap": _cmap_of_ids(len(names))})
        self._font = hb.Font(self._tables.face)
        self._font.set_variations(dict(location))
        self._ids = {name: number for number, name in enumerate(names)}
        self._advances = np.array(list(map(self._font.get_glyph_h_advance, range(len(names)))))

    def kerning(self, firsts: Sequence[str], seconds: Sequence[str], script: str) -> Floats:
        """How much wider the gap of each first glyph and its second gets. Common glyphs are set as Latin text."""
        # A glyph id that the font lacks keeps each pair apart from the next.
        rows = np.full((len(firsts), 3), len(self._ids))
        rows[:, 0], rows[:, 1] = (list(map(self._ids.__getitem__, names)) for names in (firsts, seconds))
        values = np.zeros(len(rows), np.float32)
        for at in range(0, len(rows), PAIRS_AT_ONCE):
            part = slice(at, at + PAIRS_AT_ONCE)
            values[part] = self._shape(rows[part], "Latn" if script == COMMON else script)
        return values

    def _shape(self, rows: Ints, script: str) -> Ints:
        rtl = is_rtl(script)
        buffer = hb.Buffer()
        buffer.add_codepoints((rows.ravel() + FIRST_CODE).tolist())
        buffer.script, buffer.direction = script, "rtl" if rtl else "ltr"
        hb.shape(self._font, buffer, ATTACHMENTS)
        positions = buffer.glyph_positions[:: -1 if rtl else 1]
        left, right = (1, 0) if rtl else (0, 1)

        def read(field: str, place: int) -> Ints:
            return np.fromiter(map(attrgetter(field), positions[place::3]), int, len(rows))

        widening = read("x_advance", left) - self._advances[rows[:, left]]
        return widening + read("x_offset", right) - read("x_offset", left)


def _cmap_of_ids(last_id: int) -> bytes:
    """One Windows subtable of format 12, with one range."""
    header = struct.pack(">HHHHL", 0, 1, 3, 10, 12)
    return header + struct.pack(">HHLLLLLL", 12, 0, 28, 0, 1, FIRST_CODE, FIRST_CODE + last_id, 0)

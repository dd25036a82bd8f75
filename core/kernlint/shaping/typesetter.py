"""Sets text with a font's default features, and gives where each glyph stands."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np
import uharfbuzz as hb

from kernlint.arrays import Bools, Ints
from kernlint.font.roles import is_rtl
from kernlint.font.typesetting import Line, Passage
from kernlint.kept import Kept


class HarfBuzzTypesetter(NamedTuple):
    font: Any
    names: Sequence[str]
    tables: object
    """HarfBuzz only borrows their data."""

    def glyphs_of(self, text: str) -> list[str]:
        buffer = hb.Buffer()
        buffer.add_str(text)
        buffer.guess_segment_properties()
        hb.shape(self.font, buffer)
        shown = [self.names[info.codepoint] for info in buffer.glyph_infos]
        return shown[::-1] if buffer.direction == "rtl" else shown

    def set(self, passages: Sequence[Passage], kept: Kept | None = None) -> list[Line]:
        return list(map(self._set, passages))

    def _set(self, passage: Passage) -> Line:
        rtl, buffer = is_rtl(passage.script), hb.Buffer()
        buffer.add_codepoints(list(map(ord, passage.text)))
        buffer.script, buffer.direction, buffer.language = passage.script, "rtl" if rtl else "ltr", passage.language
        hb.shape(self.font, buffer)
        infos, positions = buffer.glyph_infos, buffer.glyph_positions
        glyphs, clusters = (_column(infos, field) for field in ("codepoint", "cluster"))
        advances, across, up = (_column(positions, field) for field in ("x_advance", "x_offset", "y_offset"))
        x, is_moved = np.cumsum(advances) - advances + across, (across != 0) | (up != 0)
        columns: tuple[Any, ...] = glyphs, clusters, x, up, advances, is_moved, self._are_marks(glyphs, advances == 0)
        return Line(*(column[:: -1 if rtl else 1] for column in columns))

    def _are_marks(self, glyphs: Ints, has_no_width: Bools) -> Bools:
        """A letter may have no width either, as one that is stacked on the next."""
        face = self.font.face
        if not face.has_layout_glyph_classes:
            return has_no_width
        marks = [
            x
            for x in set(glyphs[has_no_width].tolist())
            if face.get_layout_glyph_class(x) == hb.OTLayoutGlyphClass.MARK
        ]
        return has_no_width & np.isin(glyphs, marks)


def _column(items: Sequence[Any], field: str) -> Ints:
    return np.fromiter(map(attrgetter(field), items), np.int64, len(items))

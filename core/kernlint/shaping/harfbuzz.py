"""Asks HarfBuzz which glyphs a font shows for some text with its default features."""

from collections.abc import Mapping, Sequence
from typing import Any

import uharfbuzz as hb


class TableFont:
    """A HarfBuzz face over table data, which it borrows and so must not outlive."""

    def __init__(self, tables: Mapping[str, bytes]) -> None:
        self.tables = tables
        self.face = hb.Face.create_for_tables(lambda _face, tag, _: tables.get(tag, b""), None)


def shape_text(font: Any, names: Sequence[str], text: str) -> list[str]:
    """The glyphs, in logical order."""
    buffer = hb.Buffer()
    buffer.add_str(text)
    buffer.guess_segment_properties()
    hb.shape(font, buffer)
    shown = [names[info.codepoint] for info in buffer.glyph_infos]
    return shown[::-1] if buffer.direction == "rtl" else shown

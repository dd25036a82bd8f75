"""Asks HarfBuzz which glyphs a font shows for some text with its default features."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any

import uharfbuzz as hb

from kernlint.font.master import DEFAULT_FEATURES, Master


class TableFont:
    """A HarfBuzz face over table data, which it borrows and so must not outlive."""

    def __init__(self, tables: Mapping[str, bytes]) -> None:
        self._tables = tables
        self.face = hb.Face.create_for_tables(lambda _face, tag, _: tables.get(tag, b""), None)


def shape_text(font: Any, names: Sequence[str], text: str) -> list[str]:
    """The glyphs, in logical order."""
    buffer = hb.Buffer()
    buffer.add_str(text)
    buffer.guess_segment_properties()
    hb.shape(font, buffer)
    shown = [names[info.codepoint] for info in buffer.glyph_infos]
    return shown[::-1] if buffer.direction == "rtl" else shown


def source_shaper(master: Master, tree: Any) -> Callable[[str], list[str] | None]:
    """The features are compiled on first use. The shaper gives None if they do not compile."""

    @cache
    def compiled() -> tuple[TableFont, Any, list[str]] | str:
        return _compile(tree, tuple(master.glyphs), tuple(master.cmap.items()))

    def shape(text: str) -> list[str] | None:
        found = compiled()
        if isinstance(found, str):
            master.note(f"the feature code does not compile, so ligatures were recognised by name only ({found})")
            return None
        return shape_text(*found[1:], text)

    return shape


@lru_cache(maxsize=2)
def _compile(
    tree: Any, glyphs: tuple[str, ...], cmap: tuple[tuple[str, str], ...]
) -> tuple[TableFont, Any, list[str]] | str:
    from fontTools.feaLib.error import FeatureLibError

    from kernlint.formats.features.tables import compile_features

    try:
        font = compile_features(tree, DEFAULT_FEATURES, "GSUB", glyphs)
        tables = TableFont({tag: font.getTableData(tag) for tag in ("GSUB", "GDEF") if tag in font})
    except FeatureLibError as error:
        return str(error).replace("<features>:", "line ")
    numbers = {ord(character): font.getGlyphID(name) for character, name in cmap}
    shaper, functions = hb.Font(tables.face), hb.FontFuncs()
    functions.set_nominal_glyph_func(lambda _font, code, _: numbers.get(code, 0))
    shaper.funcs = functions
    return tables, shaper, font.getGlyphOrder()

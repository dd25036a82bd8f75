"""Shapes text with a source's default features."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

import uharfbuzz as hb

from kernlint.font.master import DEFAULT_FEATURES, Master
from kernlint.shaping.harfbuzz import TableFont, shape_text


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

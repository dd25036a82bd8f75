"""Compiles some of a source's features, so that the code for compiled fonts can read them."""

from collections.abc import Container, Sequence
from typing import Any

from fontTools.feaLib import ast
from fontTools.feaLib.builder import addOpenTypeFeatures
from fontTools.ttLib import TTFont

from kernlint.formats.features.tree import feature_blocks, statements


class _AnyGlyphFont(TTFont):
    """Numbers glyphs that are named but not drawn, as they come up."""

    def getGlyphID(self, name: str) -> int:
        numbers = self.getReverseGlyphMap()
        if name not in numbers:
            numbers[name] = len(self.glyphOrder)
            self.glyphOrder.append(name)
        return numbers[name]

    def getGlyphIDMany(self, names: Sequence[str]) -> list[int]:
        return list(map(self.getGlyphID, names))


def compile_features(tree: Any, tags: Container[str], table: str, glyphs: Sequence[str]) -> TTFont:
    blocks = [block for block in feature_blocks(tree) if block.name in tags]
    reached = [statement for block in blocks for statement, _ in statements(block)]
    called = [getattr(statement, "lookup", None) for statement in reached]
    called += [lookup for statement in reached for step in getattr(statement, "lookups", ()) for lookup in step or ()]
    needed = {id(block) for block in (*blocks, *called)}
    part = ast.FeatureFile()
    for statement in tree.statements:
        if id(statement) in needed or not hasattr(statement, "statements"):
            part.statements.append(statement)
        else:  # a feature that is not wanted may define a lookup that is
            part.statements += [inner for inner in statement.statements if id(inner) in needed]
    font = _AnyGlyphFont()
    font.setGlyphOrder(list(dict.fromkeys([".notdef", *glyphs])))
    addOpenTypeFeatures(font, part, tables=[table, "GDEF"])
    return font

"""Builds the layout tables that a source would ship for its default features."""

from collections.abc import Iterator, Mapping, Set
from functools import lru_cache
from typing import Any, NamedTuple

from fontTools.feaLib import ast

from kernlint.formats.features.attachment import Attachment
from kernlint.formats.features.code import AUTOMATIC_CODE
from kernlint.formats.features.tables import compile_features
from kernlint.formats.features.tree import feature_blocks, statements

# All that HarfBuzz applies unasked, in one script or another.
SUBSTITUTING = frozenset({
    "ccmp", "locl", "rvrn", "rlig", "liga", "clig", "calt", "rclt", "ltra", "ltrm", "rtla", "rtlm",
    "isol", "init", "medi", "med2", "fina", "fin2", "fin3", "mset", "stch",
    "nukt", "akhn", "rphf", "rkrf", "pref", "blwf", "abvf", "half", "pstf", "vatu", "cjct", "cfar",
    "pres", "abvs", "blws", "psts", "haln",
})  # fmt: skip
KERNING = frozenset({"kern", "dist"})
ATTACHING = frozenset({"curs", "mark", "mkmk", "abvm", "blwm"})
POSITIONING_STATEMENTS = ("SinglePosStatement", "ChainContextPosStatement")


class Tables(NamedTuple):
    data: Mapping[str, bytes]
    names: tuple[str, ...]
    """Of the glyphs. Those that the code names but the font lacks come last."""


@lru_cache(maxsize=2)  # the masters of a family mostly share these
def substitution_tables(tree: Any, glyphs: tuple[str, ...], marks: frozenset[str]) -> Tables:
    return _compiled([*_preamble(tree, marks), *tree.statements], SUBSTITUTING, "GSUB", glyphs)


def positioning_tables(
    tree: Any, glyphs: tuple[str, ...], marks: Set[str], attachment: Attachment, rtl_glyphs: Set[str], appends: bool
) -> Tables:
    """Where the font has a feature of its own, a build `appends` to it always, or only at a marker."""
    code = list(tree.statements)
    made = {"curs": attachment.cursively(rtl_glyphs), "mark": attachment.to_bases(), "mkmk": attachment.to_marks()}
    for tag, lookups in made.items():
        own = [block for block in feature_blocks(tree) if block.name == tag]
        marked = [block for block in own if any(map(_is_marker, block.statements))]
        if marked or appends or not own:
            block = ast.FeatureBlock(tag)
            block.statements += lookups
            code.insert(code.index(marked[0]) + _ends_with_marker(marked[0]) if marked else len(code), block)
    tags = ATTACHING | KERNING if has_kerning_beyond_pairs(tree) else ATTACHING
    return _compiled([*_preamble(tree, marks), *code], tags, "GPOS", glyphs)


def has_kerning_beyond_pairs(tree: Any) -> bool:
    blocks = (block for block in feature_blocks(tree) if block.name in KERNING)
    return any(type(each).__name__ in POSITIONING_STATEMENTS for block in blocks for each, _ in statements(block))


def has_own_positioning(tree: Any) -> bool:
    return has_kerning_beyond_pairs(tree) or any(block.name in ATTACHING for block in feature_blocks(tree))


def _is_marker(statement: Any) -> bool:
    return bool(AUTOMATIC_CODE.match(getattr(statement, "text", "")))


def _ends_with_marker(block: Any) -> bool:
    return len(block.statements) > 1 and _is_marker(block.statements[-1])


def _preamble(tree: Any, marks: Set[str]) -> Iterator[Any]:
    """The two tables are built apart, so what they share in GDEF is settled first, and in one order."""
    everything = [statement for statement, _ in statements(tree)]
    yield ast.LookupFlagStatement(0)
    yield from (each for each in everything if isinstance(each, ast.LookupFlagStatement))
    yield ast.LookupFlagStatement(0)
    written = [each for each in everything if isinstance(each, ast.GlyphClassDefStatement)]
    yield from written or [ast.GlyphClassDefStatement(None, ast.GlyphClass(sorted(marks)), None, None)]


def _compiled(code: list[Any], tags: Set[str], table: str, glyphs: tuple[str, ...]) -> Tables:
    tree = ast.FeatureFile()
    tree.statements += code
    font = compile_features(tree, tags, table, glyphs)
    return Tables({tag: font.getTableData(tag) for tag in (table, "GDEF") if tag in font}, tuple(font.getGlyphOrder()))

"""What a source's feature code means for a check: which glyphs replace which, and the kerning that would ship."""

from dataclasses import replace
from functools import partial
from typing import Any

from kernlint.font.kerning import Kerning
from kernlint.font.master import KernFeature, Master
from kernlint.font.typesetting import Typesetter
from kernlint.formats.features.code import FeatureCode, parse
from kernlint.formats.features.kerning import shipped_kerning
from kernlint.formats.features.tree import substitutes, substitutions


def apply_features(master: Master, code: FeatureCode, switched_in: frozenset[str], is_from_glyphs: bool) -> Master:
    """`switched_in` are the glyphs that the build brings in by other means than feature code."""
    if code.is_empty:
        return replace(master, open_typesetter=partial(_open_typesetter, None, is_from_glyphs))
    tree = parse(code, tuple(master.glyphs))
    if isinstance(tree, str):
        lost = "ligatures and any kerning" if code.may_affect_kerning else "ligatures"
        master.note(f"the feature code could not be read, so {lost} in it went unseen, and no words were set: {tree}")
        if code.has_unmarked_kern_feature and not code.adds_to_kerning:
            return replace(master, kern_feature=KernFeature((Kerning(), Kerning()), replaces_kerning=True))
        return master
    master = replace(
        master, substitutions=substitutions(tree), open_typesetter=partial(_open_typesetter, tree, is_from_glyphs)
    )
    if written := substitutes(tree):  # with none written, an editor makes the features from glyph names
        master = replace(master, substitutes=written | switched_in | code.names_in_variable_sections)
    return shipped_kerning(master, tree, code.adds_to_kerning) if code.may_affect_kerning else master


def _open_typesetter(tree: Any, is_from_glyphs: bool, master: Master) -> Typesetter:
    from kernlint.formats.features.shaper import source_typesetter  # slow to import

    return source_typesetter(master, tree, is_from_glyphs)

"""Kerning that a source keeps in its feature code: classes, and hand-written kern features."""

import re
from dataclasses import replace
from typing import Any

import numpy as np

from kernlint.font.direction import FIRST, SECOND
from kernlint.font.kerning import GROUP_PREFIXES, Kerning
from kernlint.font.master import KernFeature, Master
from kernlint.font.roles import Kind, assign_roles
from kernlint.formats.features.code import AUTOMATIC_CODE
from kernlint.formats.features.tree import feature_blocks

# FontLab's convention: a class is named for its side, and is kerned through its first glyph.
KEY_GLYPH_CLASS = re.compile(r"_(.+)_([LR])")


def shipped_kerning(master: Master, tree: Any, adds_to_kerning: bool) -> Master:
    if not master.kerning.groups:
        master = _with_feature_classes(master, tree)
    blocks = [block for block in feature_blocks(tree) if block.name in ("kern", "dist")]
    if not blocks:
        return master
    from fontTools.feaLib.error import FeatureLibError

    from kernlint.formats.features.tables import compile_features
    from kernlint.formats.opentype.layout import CompiledKerning

    kern_blocks = [block for block in blocks if block.name == "kern"]
    marked = any(AUTOMATIC_CODE.match(getattr(line, "text", "")) for block in kern_blocks for line in block.statements)
    overrides = bool(kern_blocks) and not marked and not adds_to_kerning
    try:
        tables = CompiledKerning(compile_features(tree, ("kern", "dist"), "GPOS", list(master.glyphs)), {})
    except FeatureLibError as error:
        master.note(f"the kern feature could not be compiled, so its kerning was not considered ({error})")
        return replace(master, kern_feature=KernFeature((Kerning(), Kerning()), overrides))
    roles = assign_roles(master.glyphs, master.substitutions)
    feature = KernFeature((tables.read(roles, rtl=False), tables.read(roles, rtl=True)), overrides)
    master = replace(master, kern_feature=feature)
    shipped = []
    for rtl in (False, True):
        own, written = master.kerning_for(rtl), feature.kernings[rtl]
        names = [name for name, role in roles.items() if role.rtl == rtl and role.kind is not Kind.MARK]
        if not overrides:
            shipped.append(_add(own, written))
        else:  # a feature that only spells out the source's kerning leaves findings in the source's terms
            shipped.append(own if _same(own, written, names) else written)
    for note in tables.notes:
        master.note(note)
    if shipped[0] is master.kerning and shipped[1] is master.kerning_for(True):
        return master
    master.note(
        "the kerning judged is that of the hand-written kern feature" + ("" if overrides else " added to the font's")
    )
    overridden = master.kerning, master.kerning_for(True)
    return replace(master, kerning=shipped[0], rtl_kerning=shipped[1], edited_kernings=overridden)


def _with_feature_classes(master: Master, tree: Any) -> Master:
    classes = {s.name: list(s.glyphSet()) for s in tree.statements if type(s).__name__ == "GlyphClassDefinition"}
    groups, stored_names = {}, {}
    keys: tuple[dict[str, str], ...] = ({}, {})
    for name, members in classes.items():
        key_glyph = KEY_GLYPH_CLASS.fullmatch(name)
        for position, prefix in enumerate(GROUP_PREFIXES):
            if f"@{name}" in master.kerning.partners[position]:
                key, group = f"@{name}", prefix + re.sub("^MMK_[LR]_", "", name)
            elif key_glyph and members and key_glyph[2] == "LR"[position]:
                key, group = members[0], prefix + key_glyph[1]
            else:
                continue
            keys[position][key], groups[group], stored_names[group] = group, members, key
    if not groups:
        return master
    master.note(f"{len(groups)} kerning classes were read from the feature code")
    entries = {(keys[FIRST].get(a, a), keys[SECOND].get(b, b)): x for (a, b), x in master.kerning.entries.items()}
    return replace(master, kerning=Kerning(entries, groups, stored_names), groups_in_features=True)


def _add(own: Kerning, written: Kerning) -> Kerning:
    pairs = {pair for entry in written.entries for pair in written.pairs_of(entry)}
    sums = {pair: own.value(*pair) + extra for pair in sorted(pairs) if (extra := written.value(*pair))}
    return replace(own, entries={**own.entries, **sums}) if sums else own


def _same(one: Kerning, other: Kerning, names: list[str]) -> bool:
    firsts, seconds = ([n for n in names if one.is_kerned(n, p) or other.is_kerned(n, p)] for p in (FIRST, SECOND))
    return bool(np.all(np.abs(one.matrix(firsts, seconds) - other.matrix(firsts, seconds)) <= 0.5))

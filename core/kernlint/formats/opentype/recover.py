"""Turns a compiled font's lookups back into groups and entries that resolve to the same values."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from kernlint.arrays import Bools, Floats, Ints
from kernlint.font.direction import FIRST, SECOND, Pair
from kernlint.font.kerning import GROUP_PREFIXES, PRECEDENCE, Kerning
from kernlint.font.roles import COMMON, UNKNOWN, Kind, Role
from kernlint.formats.opentype.gpos import ClassPairs, GlyphPairs, Lookup, apply_lookup

FALLBACK_SCRIPTS = ("DFLT", "dflt", "latn")


@dataclass(frozen=True)
class Shaper:
    """The kerning lookups of one writing direction."""

    lookups: Sequence[Lookup]
    enabled: Bools
    """Whether each plan (a row) applies each lookup. Plan 0 is for text that has no script of its own."""
    plans: Ints
    """The plan of each glyph's script."""

    def values(self, firsts: Ints, seconds: Ints, classes_only: bool = False) -> Floats:
        plans = np.where(self.plans[firsts] > 0, self.plans[firsts], self.plans[seconds])
        total = np.zeros(len(firsts), np.float32)
        for lookup, enabled in zip(self.lookups, self.enabled.T, strict=True):
            kept = [subtable for subtable in lookup if isinstance(subtable, ClassPairs) or not classes_only]
            total += apply_lookup(kept, firsts, seconds) * enabled[plans]
        return total


def recover_by_script(
    names: Sequence[str],
    roles: Mapping[str, Role],
    rtl: bool,
    indices_for: Callable[[str], frozenset[int]],
    read_lookup: Callable[[int], Lookup],
) -> Kerning:
    """`indices_for` gives the lookups that apply to a script."""
    glyph_roles = [roles.get(name, UNKNOWN) for name in names]
    scripts = {role.script for role in glyph_roles if role.script != COMMON and role.rtl == rtl}
    lookups_of = {script: indices_for(script) for script in sorted(scripts)}
    neutral = lookups_of.get("Latn", next(iter(lookups_of.values()), indices_for(COMMON)))
    plans = [neutral, *dict.fromkeys(lookups_of.values())]
    plan_of = {script: plans.index(indices, 1) for script, indices in lookups_of.items()}
    indices = sorted(frozenset().union(*plans))
    shaper = Shaper(
        list(map(read_lookup, indices)),
        np.array([[index in plan for index in indices] for plan in plans], bool),
        np.array([plan_of.get(role.script, 0) for role in glyph_roles]),
    )
    usable = [role.kind is not Kind.MARK and role.script in (COMMON, *scripts) for role in glyph_roles]
    preference = [ord(role.text[0]) if role.encoded else 1 << 21 for role in glyph_roles]
    return _recover(shaper, names, np.array(usable), np.array(preference))


def _recover(shaper: Shaper, names: Sequence[str], usable: Bools, preference: Ints) -> Kerning:
    """Only `usable` glyphs take part. A group is named after its member with the lowest `preference`."""
    subtables = [subtable for lookup in shaper.lookups for subtable in lookup]
    codes = np.unique(np.concatenate([np.zeros(0, int), *(s.codes for s in subtables if isinstance(s, GlyphPairs))]))
    pairs = np.stack([codes >> 16, codes & 0xFFFF])
    pairs = pairs[:, usable[pairs].all(axis=0)]
    values = shaper.values(pairs[FIRST], pairs[SECOND])
    differs = values != shaper.values(pairs[FIRST], pairs[SECOND], classes_only=True)
    pairs, values = pairs[:, differs], values[differs]

    order = np.argsort(preference, kind="stable")
    order = order[usable[order]]
    class_tables = [subtable for subtable in subtables if isinstance(subtable, ClassPairs)]
    leaders, classed = _class_leaders(shaper, class_tables, order)
    rows, columns = (np.unique(leaders[position][classed[position]]) for position in (FIRST, SECOND))
    firsts, seconds = np.repeat(rows, len(columns)), np.tile(columns, len(rows))
    class_values = shaper.values(firsts, seconds, classes_only=True)
    for position in (FIRST, SECOND):
        _join_equal_glyphs(leaders[position], order[~classed[position][order]], pairs, values, position)

    groups: dict[str, list[str]] = {}
    keys = [list(names), list(names)]
    sizes = [np.bincount(leader, minlength=len(names)) for leader in leaders]
    for position, prefix in enumerate(GROUP_PREFIXES):
        for glyph in order[sizes[position][leaders[position][order]] > 1].tolist():
            keys[position][glyph] = prefix + names[leaders[position][glyph]]
            groups.setdefault(keys[position][glyph], []).append(names[glyph])

    entries: dict[Pair, float] = {}

    def add(found: Ints, found_values: Floats, grouped: tuple[bool, bool]) -> None:
        first_keys, second_keys = (keys[position] if grouped[position] else names for position in (FIRST, SECOND))
        for first, second, value in zip(*found.tolist(), found_values.astype(int).tolist(), strict=True):
            entries[first_keys[first], second_keys[second]] = value

    add(np.stack([firsts, seconds])[:, class_values != 0], class_values[class_values != 0], (True, True))
    # Compilers spell an exception with a group as one pair a member; whole blocks of pairs become one entry again.
    for grouped in reversed(PRECEDENCE):
        blocks = np.stack([leaders[p][pairs[p]] if grouped[p] else pairs[p] for p in (FIRST, SECOND)])
        labels = blocks[FIRST] << 40 | blocks[SECOND] << 24 | values.astype(np.int64) & 0xFFFFFF
        _, sample, block, counts = np.unique(labels, return_index=True, return_inverse=True, return_counts=True)
        first_size, second_size = (sizes[p][blocks[p, sample]] if grouped[p] else 1 for p in (FIRST, SECOND))
        whole = counts == first_size * second_size
        add(blocks[:, sample[whole]], values[sample[whole]], grouped)
        pairs, values = pairs[:, ~whole[block]], values[~whole[block]]
    return Kerning(entries, groups)


def _class_leaders(shaper: Shaper, tables: Sequence[ClassPairs], order: Ints) -> tuple[list[Ints], list[Bools]]:
    """For either position, the leader of each glyph's class, and whether class kerning touches the glyph."""
    count = len(shaper.plans)
    # Scripts that are shaped alike may share a class.
    plans = shaper.plans if (shaper.enabled != shaper.enabled[0]).any() else np.zeros(count, int)
    leaders: list[Ints] = []
    classed = []
    for position in (FIRST, SECOND):
        labels, touched = plans[order], np.zeros(len(order), bool)
        for table in tables:
            classes = (table.first_classes + 1 if position == FIRST else table.second_classes)[order]
            touched |= (classes > 0) | (position == SECOND and table.values[:, 0].any())
            labels = np.unique(labels.astype(np.int64) << 17 | classes, return_inverse=True)[1]
        _, first_member, label = np.unique(labels, return_index=True, return_inverse=True)
        leaders.append(np.arange(count))
        leaders[-1][order[touched]] = order[first_member[label]][touched]
        classed.append(np.isin(np.arange(count), order[touched]))
    return leaders, classed


def _join_equal_glyphs(leaders: Ints, glyphs: Ints, pairs: Ints, values: Floats, position: int) -> None:
    """Where the font has no classes, glyphs with the very same pairs were a group."""
    by_glyph = np.argsort(pairs[position], kind="stable")
    owners, partners, amounts = pairs[position, by_glyph], pairs[1 - position, by_glyph], values[by_glyph]
    starts, ends = np.searchsorted(owners, glyphs), np.searchsorted(owners, glyphs, side="right")
    seen: dict[bytes, int] = {}
    for glyph, start, end in zip(glyphs.tolist(), starts.tolist(), ends.tolist(), strict=True):
        if end > start:
            leaders[glyph] = seen.setdefault(partners[start:end].tobytes() + amounts[start:end].tobytes(), glyph)

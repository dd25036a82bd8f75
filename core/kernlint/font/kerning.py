"""Kerning entries and groups, and the resolver that finds the entry in force for a pair."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product

import numpy as np

from kernlint.arrays import Floats, Ints
from kernlint.font.direction import FIRST, SECOND, Pair, Regrouping
from kernlint.font.entry_table import EntryTable

GROUP_PREFIXES = ("public.kern1.", "public.kern2.")
# Whether the first and the second key is a group, from the strongest kind of entry to the weakest.
PRECEDENCE = ((False, False), (False, True), (True, False), (True, True))


def is_group(key: str) -> bool:
    return key.startswith(GROUP_PREFIXES)


@dataclass(frozen=True)
class Kerning:
    """Entries and groups as a UFO 3 holds them: in logical order, and with an absent entry distinct from a zero."""

    entries: Mapping[Pair, float] = field(default_factory=dict)
    groups: Mapping[str, Sequence[str]] = field(default_factory=dict)
    stored_names: Mapping[str, str] = field(default_factory=dict)
    """What groups are called in the file, where that is not their UFO 3 name."""

    def edited(self, changes: Mapping[Pair, float]) -> "Kerning":
        """With these entries set. What is already known of the rest is kept, so that trying a fix is cheap."""
        edited = Kerning({**self.entries, **changes}, self.groups, self.stored_names)
        partners = tuple(dict(keys) for keys in self.partners)
        for position, keys in enumerate(partners):
            keys.update({key: dict(keys.get(key, ())) for key in {entry[position] for entry in changes}})
            for entry, value in changes.items():
                keys[entry[position]][entry[1 - position]] = value
        vars(edited).update(partners=partners, group_of=self.group_of, _table=self._table.with_entries(changes))
        return edited

    def regrouped(self, moves: Sequence[Regrouping]) -> "Kerning":
        if not moves:
            return self
        groups = dict(self.groups)
        for glyph, position, _, group in moves:
            if old := self.group_of[position].get(glyph):
                groups[old] = [name for name in groups[old] if name != glyph]
            if group:
                groups[group] = [*groups.get(group, ()), glyph]
        regrouped = Kerning(self.entries, groups, self.stored_names)
        vars(regrouped).update(partners=self.partners, _table=self._table)
        return regrouped

    def stored_name(self, key: str) -> str:
        return self.stored_names.get(key, key)

    def ufo_name(self, stored: str) -> str:
        return self._ufo_names.get(stored, stored)

    @cached_property
    def _ufo_names(self) -> dict[str, str]:
        return {stored: name for name, stored in self.stored_names.items()}

    def stored_entry(self, entry: Pair) -> Pair:
        return self.stored_name(entry[FIRST]), self.stored_name(entry[SECOND])

    def members(self, key: str) -> Sequence[str]:
        return self.groups.get(key, () if is_group(key) else (key,))

    def pairs_of(self, entry: Pair) -> Iterator[Pair]:
        return product(self.members(entry[FIRST]), self.members(entry[SECOND]))

    @cached_property
    def group_of(self) -> tuple[dict[str, str], ...]:
        """Each glyph's group, for either position in a pair. Of two groups the later wins, as in fontTools."""
        return tuple(
            {glyph: name for name, members in self.groups.items() if name.startswith(prefix) for glyph in members}
            for prefix in GROUP_PREFIXES
        )

    @cached_property
    def partners(self) -> tuple[dict[str, dict[str, float]], ...]:
        """For either position, the entries of each key: {key: {other key: value}}."""
        by_first: dict[str, dict[str, float]] = {}
        by_second: dict[str, dict[str, float]] = {}
        for (first, second), value in self.entries.items():
            by_first.setdefault(first, {})[second] = value
            by_second.setdefault(second, {})[first] = value
        return by_first, by_second

    def key(self, glyph: str, position: int) -> str:
        """The glyph's group, or its own name if it has none."""
        return self.group_of[position].get(glyph, glyph)

    def is_kerned(self, glyph: str, position: int) -> bool:
        return glyph in self.partners[position] or self.key(glyph, position) in self.partners[position]

    def entry(self, first: str, second: str) -> Pair | None:
        """The entry in force for two glyphs."""
        return next(filter(self.entries.__contains__, self._candidates(first, second)), None)

    def is_redundant(self, entry: Pair) -> bool:
        """Whether the entry is an exception without which every pair would keep its value.

        A zero never is: it records the decision to leave a pair unkerned.
        """
        first, second = entry
        if not self.entries[entry] or (first not in self.group_of[FIRST] and second not in self.group_of[SECOND]):
            return False

        def without(pair: Pair) -> float:
            return next((self.entries[x] for x in self._candidates(*pair) if x != entry and x in self.entries), 0)

        value = self.entries[entry]
        return without(entry) == value and all(without(pair) == self.value(*pair) for pair in self.pairs_of(entry))

    def group_entry(self, first: str, second: str) -> Pair:
        """The most general keys for two glyphs, whether or not that entry exists."""
        return self.key(first, FIRST), self.key(second, SECOND)

    def entry_to_edit(self, first: str, second: str) -> Pair:
        """The entry in force, or else the most general one that could be added."""
        return self.entry(first, second) or self.group_entry(first, second)

    def value(self, first: str, second: str) -> float:
        entry = self.entry(first, second)
        return self.entries[entry] if entry else 0

    def matrix(self, firsts: Sequence[str], seconds: Sequence[str]) -> Floats:
        """The value of every pair of these glyphs, with a row for each first glyph."""
        values = np.zeros((len(firsts), len(seconds)), np.float32)
        row_keys, column_keys = (
            (self._table.select(glyphs, position), self._table.select(map(group_of.get, glyphs), position))
            for position, (glyphs, group_of) in enumerate(zip((firsts, seconds), self.group_of, strict=True))
        )
        for first_grouped, second_grouped in reversed(PRECEDENCE):
            self._table.write_into(values, row_keys[first_grouped], column_keys[second_grouped])
        return values

    def values(self, names: Sequence[str], firsts: Ints, seconds: Ints) -> Floats:
        """Of many pairs, whose glyphs are given by their places among the `names`."""
        (rows, first_places), (columns, second_places) = (np.unique(x, return_inverse=True) for x in (firsts, seconds))
        return self.matrix(*([names[at] for at in x.tolist()] for x in (rows, columns)))[first_places, second_places]

    @cached_property
    def _table(self) -> EntryTable:
        return EntryTable().with_entries(self.entries)

    def _candidates(self, first: str, second: str) -> list[Pair]:
        firsts, seconds = (first, self.group_of[FIRST].get(first)), (second, self.group_of[SECOND].get(second))
        return [(a, b) for i, j in PRECEDENCE if (a := firsts[i]) is not None and (b := seconds[j]) is not None]

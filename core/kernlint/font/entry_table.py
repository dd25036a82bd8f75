"""Kerning entries as arrays, for looking up many pairs at once."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import repeat
from typing import NamedTuple

import numpy as np

from kernlint.arrays import Floats, Ints
from kernlint.font.direction import FIRST, POSITIONS, SECOND, Pair

ABSENT = -1


class Selection(NamedTuple):
    """Some keys in one position of a pair. Each distinct one that has entries gets a slot."""

    places: Ints
    """Of those keys, among all that were asked for."""
    slots: Ints
    slots_of_entries: Ints
    slot_count: int


@dataclass(frozen=True)
class EntryTable:
    numbers: tuple[dict[str | None, int], ...] = field(default_factory=lambda: ({}, {}))
    """Of the keys in either position."""
    keys: Ints = field(default_factory=lambda: np.zeros((2, 0), np.intp))
    values: Floats = field(default_factory=lambda: np.zeros(0, np.float32))

    def with_entries(self, entries: Mapping[Pair, float]) -> "EntryTable":
        numbers = tuple(map(dict, self.numbers))
        keys = np.array(
            [[numbers[p].setdefault(entry[p], len(numbers[p])) for entry in entries] for p in POSITIONS], np.intp
        )
        kept = ~np.isin(*(x[FIRST] << 32 | x[SECOND] for x in (self.keys, keys)))
        values = np.fromiter(entries.values(), np.float32, len(entries))
        return EntryTable(numbers, np.hstack([self.keys[:, kept], keys]), np.append(self.values[kept], values))

    def select(self, keys: Iterable[str | None], position: int) -> Selection:
        numbers = np.fromiter(map(self.numbers[position].get, keys, repeat(ABSENT)), np.intp)
        places = (numbers != ABSENT).nonzero()[0]
        is_selected = np.zeros(len(self.numbers[position]), bool)
        is_selected[numbers[places]] = True
        slots = is_selected.cumsum() * is_selected + ABSENT
        return Selection(places, slots[numbers[places]], slots[self.keys[position]], int(is_selected.sum()))

    def write_into(self, matrix: Floats, rows: Selection, columns: Selection) -> None:
        """Cells without an entry stay as they are."""
        found = ((rows.slots_of_entries | columns.slots_of_entries) != ABSENT).nonzero()[0]
        if not len(found):
            return
        by_slot = np.full((rows.slot_count, columns.slot_count + 1), np.nan, np.float32)
        by_slot[rows.slots_of_entries[found], columns.slots_of_entries[found]] = self.values[found]
        column_slots = np.full(matrix.shape[1], ABSENT)
        column_slots[columns.places] = columns.slots
        stored = by_slot.take(column_slots, axis=1)[rows.slots]
        matrix[rows.places] = np.where(np.isnan(stored), matrix[rows.places], stored)

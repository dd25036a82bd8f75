"""Pair adjustments in a GPOS table, as arrays.

fontTools makes an object of every value record, which costs more than all the rest of a check. So it reads the
table's lists, and numpy reads the records.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from kernlint.arrays import Bools, Floats, Ints, ramps

SINGLE, PAIR, CONTEXT, CHAINED_CONTEXT, EXTENSION = 1, 2, 7, 8, 9
X_PLACEMENT, X_ADVANCE = 0x1, 0x4
# For the glyph classes of bases and of ligatures, the lookup flag that makes a lookup skip them.
SKIPPING_FLAGS = {1: 0x2, 2: 0x4}
DEVICE_SHIFT = 4  # from a value's flag to the flag of its device table
VARIATION_INDEX = 0x8000


def pair_codes(firsts: Ints, seconds: Ints) -> Ints:
    """One sortable number for each pair of glyph ids."""
    return firsts.astype(np.int64) << 16 | seconds


@dataclass(frozen=True)
class GlyphPairs:
    """A subtable that lists glyph pairs."""

    codes: Ints
    values: Floats

    @classmethod
    def from_pairs(cls, firsts: Ints, seconds: Ints, values: Floats) -> "GlyphPairs":
        codes, kept = np.unique(pair_codes(firsts, seconds), return_index=True)
        return cls(codes, values[kept])

    def match(self, firsts: Ints, seconds: Ints) -> tuple[Bools, Floats]:
        codes = pair_codes(firsts, seconds)
        at = np.minimum(np.searchsorted(self.codes, codes), len(self.codes) - 1)
        return self.codes[at] == codes, self.values[at]

    def without(self, skipped: Bools) -> "GlyphPairs":
        kept = ~skipped[self.codes >> 16] & ~skipped[self.codes & 0xFFFF]
        return GlyphPairs(self.codes[kept], self.values[kept])


@dataclass(frozen=True)
class ClassPairs:
    """A subtable with a value for each pair of classes. A first glyph that it does not cover has class -1."""

    first_classes: Ints
    second_classes: Ints
    values: Floats

    def match(self, firsts: Ints, seconds: Ints) -> tuple[Bools, Floats]:
        rows = self.first_classes[firsts]
        return rows >= 0, self.values[rows, self.second_classes[seconds]]

    def without(self, skipped: Bools) -> "ClassPairs":
        """Skipped second glyphs get a class of their own, with no kerning."""
        seconds = np.where(skipped, self.values.shape[1], self.second_classes)
        return ClassPairs(np.where(skipped, -1, self.first_classes), seconds, np.pad(self.values, ((0, 0), (0, 1))))


Lookup = list[GlyphPairs | ClassPairs]


def apply_lookup(lookup: Lookup, firsts: Ints, seconds: Ints) -> Floats:
    """Each pair's value in the first subtable that matches it, even where that value is zero."""
    values = np.zeros(len(firsts), np.float32)
    waiting = np.arange(len(firsts))
    for subtable in lookup:
        matched, found = subtable.match(firsts[waiting], seconds[waiting])
        values[waiting[matched]] = found[matched]
        waiting = waiting[~matched]
    return values


class GposReader:
    def __init__(self, data: bytes, glyph_count: int, delta: Callable[[int], float] | None) -> None:
        """`delta` gives a variation index's amount at the location wanted; None is the default location."""
        raw = np.frombuffer(data, np.uint8).astype(np.int64)
        self._words = raw[:-1] << 8 | raw[1:]  # by byte offset, since offsets may be odd
        self._glyph_count = glyph_count
        self._delta = delta

    def kinds(self, index: int) -> set[int]:
        return {kind for kind, _ in self._subtables(index)}

    def skipped_classes(self, index: int) -> list[int]:
        flags = self._word(self._start(index) + 2)
        return [glyph_class for glyph_class, flag in SKIPPING_FLAGS.items() if flags & flag]

    def lookup(self, index: int, rtl: bool) -> Lookup:
        readers: dict[int, Callable[[int, bool], GlyphPairs | ClassPairs]] = {
            1: self._glyph_pairs,
            2: self._class_pairs,
        }
        subtables = [readers[self._word(at)](at, rtl) for kind, at in self._subtables(index) if kind == PAIR]
        return [subtable for subtable in subtables if subtable.values.size]

    def _word(self, at: int) -> int:
        return int(self._words[at])

    def _array(self, at: int, count: int) -> Ints:
        return self._words[at + 2 * np.arange(count)]

    def _start(self, index: int) -> int:
        lookups = self._word(8)
        return lookups + self._word(lookups + 2 + 2 * index)

    def _subtables(self, index: int) -> Iterator[tuple[int, int]]:
        lookup = self._start(index)
        for at in (lookup + self._array(lookup + 6, self._word(lookup + 4))).tolist():
            if self._word(lookup) == EXTENSION:
                yield self._word(at + 2), at + (self._word(at + 4) << 16 | self._word(at + 6))
            else:
                yield self._word(lookup), at

    def _ranges(self, at: int) -> tuple[Ints, Ints]:
        """The glyphs in a list of range records, and each one's third field."""
        starts, ends, fields = self._array(at + 2, 3 * self._word(at)).reshape(-1, 3).T
        counts = np.maximum(ends - starts + 1, 0)
        return np.repeat(starts, counts) + ramps(counts), np.repeat(fields, counts)

    def _coverage(self, at: int) -> Ints:
        return self._array(at + 4, self._word(at + 2)) if self._word(at) == 1 else self._ranges(at + 2)[0]

    def _classes(self, subtable: int, offset: int) -> Ints:
        classes = np.zeros(1 << 16, np.int32)
        at = subtable + offset
        if offset and self._word(at) == 1:
            start, count = self._word(at + 2), self._word(at + 4)
            classes[start : start + count] = self._array(at + 6, count)
        elif offset:
            glyphs, numbers = self._ranges(at + 2)
            classes[glyphs] = numbers
        return classes[: self._glyph_count].copy()

    def _record_size(self, subtable: int) -> int:
        return 2 * (self._word(subtable + 4).bit_count() + self._word(subtable + 6).bit_count())

    def _glyph_pairs(self, at: int, rtl: bool) -> GlyphPairs:
        firsts = self._coverage(self._word(at + 2) + at)[: self._word(at + 8)]
        sets = at + self._array(at + 10, len(firsts))
        counts = self._words[sets]
        firsts, sets = np.repeat(firsts, counts), np.repeat(sets, counts)
        records = sets + 2 + ramps(counts) * (2 + self._record_size(at))
        seconds = self._words[records]
        real = (firsts < self._glyph_count) & (seconds < self._glyph_count)
        return GlyphPairs.from_pairs(firsts[real], seconds[real], self._kerns(at, records + 2, sets, rtl)[real])

    def _class_pairs(self, at: int, rtl: bool) -> ClassPairs:
        shape = self._word(at + 12), self._word(at + 14)
        covered = np.isin(np.arange(self._glyph_count), self._coverage(at + self._word(at + 2)))
        firsts, seconds = self._classes(at, self._word(at + 8)), self._classes(at, self._word(at + 10))
        records = at + 16 + np.arange(shape[0] * shape[1]) * self._record_size(at)
        values = self._kerns(at, records, np.full(len(records), at), rtl).reshape(shape)
        firsts[~covered | (firsts >= shape[0])] = -1
        return ClassPairs(firsts, np.where(seconds < shape[1], seconds, 0), values)

    def _kerns(self, subtable: int, records: Ints, parents: Ints, rtl: bool) -> Floats:
        """How much each pair of value records widens the gap between its two glyphs."""
        first_format, second_format = self._word(subtable + 4), self._word(subtable + 6)
        first, second = (first_format, records), (second_format, records + 2 * first_format.bit_count())
        left, right = (second, first) if rtl else (first, second)
        return (
            self._field(X_ADVANCE, *left, parents)
            - self._field(X_PLACEMENT, *left, parents)
            + self._field(X_PLACEMENT, *right, parents)
        )

    def _field(self, flag: int, value_format: int, records: Ints, parents: Ints) -> Floats:
        def stored(bit: int) -> Ints:
            return self._words[records + 2 * (value_format & (bit - 1)).bit_count()]

        values = np.zeros(len(records), np.float32)
        if value_format & flag:
            values += stored(flag).astype(np.int16)
        if self._delta and value_format & flag << DEVICE_SHIFT:
            offsets = stored(flag << DEVICE_SHIFT)
            varied = np.flatnonzero(offsets)
            varied = varied[self._words[parents[varied] + offsets[varied] + 4] == VARIATION_INDEX]
            devices = parents[varied] + offsets[varied]
            indices, inverse = np.unique(self._words[devices] << 16 | self._words[devices + 2], return_inverse=True)
            values[varied] += np.floor(np.array([self._delta(index) for index in indices.tolist()]) + 0.5)[inverse]
        return values

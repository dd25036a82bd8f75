"""The legacy kern table. fontTools hides whether a subtable's length has overflowed, and misreads those after it."""

import struct
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from kernlint.arrays import Ints
from kernlint.formats.opentype.gpos import GlyphPairs, Lookup, pair_codes

PAIR_SIZE, SEARCH_HEADER_SIZE, MAX_LENGTH = 6, 8, 0xFFFF


class Subtable(NamedTuple):
    format: int
    along_the_line: bool
    overflowed: bool
    pairs: Ints
    """Rows of a left glyph, a right glyph and an unsigned value. Only format 0 has any."""


def read_subtables(data: bytes) -> Iterator[Subtable]:
    apple = data.startswith(b"\0\1")
    at, count = (8, int.from_bytes(data[4:8])) if apple else (4, int.from_bytes(data[2:4]))
    for _ in range(count):
        if apple:
            length, coverage, kind = struct.unpack_from(">LBB", data, at)
            body, along_the_line = at + 8, not coverage & 0xE0
        else:
            length, kind, coverage = struct.unpack_from(">2xHBB", data, at)
            body, along_the_line = at + 6, coverage & 0x5 == 1
        pair_count = int.from_bytes(data[body : body + 2]) if kind == 0 else 0
        start = body + SEARCH_HEADER_SIZE
        end = start + pair_count * PAIR_SIZE
        overflowed = not apple and end - at > MAX_LENGTH
        records = data[start:end]
        pairs = np.frombuffer(records, ">u2", len(records) // PAIR_SIZE * 3).reshape(-1, 3).astype(np.int64)
        yield Subtable(kind, along_the_line, overflowed, pairs)
        at = end if overflowed else at + max(length, body - at)


def as_lookup(subtables: list[Subtable], glyph_count: int, rtl: bool) -> Lookup:
    """The values of several subtables add up."""
    rows = np.concatenate([np.zeros((0, 3), np.int64), *(table.pairs for table in subtables if table.along_the_line)])
    lefts, rights, values = rows[(rows[:, :2] < glyph_count).all(axis=1)].T
    codes, places = np.unique(pair_codes(rights, lefts) if rtl else pair_codes(lefts, rights), return_inverse=True)
    return [GlyphPairs(codes, np.bincount(places, values.astype(np.int16)).astype(np.float32))] if len(codes) else []

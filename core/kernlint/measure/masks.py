"""Glyphs as bits, for measuring many overlaps quickly. A mask is one integer, with some bits for each column."""

from typing import NamedTuple

import numpy as np

from kernlint.arrays import Floats, ramps

CELLS_PER_EM = 160
COLUMN = 512  # bits; two masks must fit one above the other
HALO = 2  # in cells: how close is nearly touching
TALLEST, WIDEST = COLUMN // 2 - 2 * HALO, 8 * CELLS_PER_EM  # a larger glyph is cut off


class Patch(NamedTuple):
    """Where two glyphs meet, in cells from the first one's origin."""

    area: int
    """0 if they only come close."""
    left: int
    right: int
    bottom: int
    top: int


class Mask(NamedTuple):
    ink: int
    halo: int
    """The ink, and all that is close to it."""
    left: int
    bottom: int

    def overlap(self, other: "Mask", across: int, up: int) -> int:
        """The area shared with the other glyph, whose origin is this many cells away."""
        return (self.ink & self._placed(other, across, up)).bit_count()

    def is_near(self, other: "Mask", across: int, up: int) -> bool:
        return bool(self.halo & self._placed(other, across, up))

    def patch(self, other: "Mask", across: int, up: int) -> Patch | None:
        if not (near := self.halo & (placed := self._placed(other, across, up))):
            return None
        shared = near & self.ink & placed
        bits = shared or near
        first, last = ((bits & -bits).bit_length() - 1) // COLUMN, (bits.bit_length() - 1) // COLUMN
        rows = _folded(bits >> first * COLUMN, last - first + 1)
        bottom, top = (rows & -rows).bit_length() - 1, rows.bit_length()
        return Patch(
            shared.bit_count(), self.left + first, self.left + last + 1, self.bottom + bottom, self.bottom + top
        )

    def without_rows(self, bottom: int, top: int) -> "Mask":
        """In cells from its origin."""
        low, high = (min(max(row - self.bottom, 0), COLUMN) for row in (bottom, top))
        column = ((1 << COLUMN) - (1 << high) + (1 << low) - 1).to_bytes(COLUMN // 8, "little")
        kept = int.from_bytes(column * (self.halo.bit_length() // COLUMN + 1), "little")
        return self._replace(ink=self.ink & kept, halo=self.halo & kept)

    def _placed(self, other: "Mask", across: int, up: int) -> int:
        rows = other.bottom + up - self.bottom
        if abs(rows) >= COLUMN // 2:
            return 0
        shift = (other.left + across - self.left) * COLUMN + rows
        return other.ink << shift if shift >= 0 else other.ink >> -shift


def _folded(bits: int, columns: int) -> int:
    """All the columns laid over one another."""
    while columns > 1:
        columns = (columns + 1) // 2
        bits = bits >> columns * COLUMN | bits & (1 << columns * COLUMN) - 1
    return bits


def draw_mask(edges: Floats, em: float) -> Mask:
    """A cell has ink if its centre has, by the non-zero rule."""
    if not len(edges):
        return Mask(0, 0, 0, 0)
    cells = np.ceil(edges * (CELLS_PER_EM / em) - 0.5)
    x, y = edges[..., 0] * (CELLS_PER_EM / em), edges[..., 1] * (CELLS_PER_EM / em)
    left, bottom = int(cells[..., 0].min()), int(cells[..., 1].min())
    starts, ends = np.minimum(cells[..., 0] - left, WIDEST).astype(np.intp).T
    counts = np.abs(ends - starts)
    edge = np.repeat(np.arange(len(edges)), counts)
    columns = np.minimum(starts, ends)[edge] + ramps(counts)
    (x0, x1), (y0, y1) = x[edge].T, y[edge].T
    crossings = y0 + (y1 - y0) * (columns + left + 0.5 - x0) / (x1 - x0)
    rows = np.minimum(np.maximum(np.ceil(crossings - 0.5) - bottom, 0), TALLEST).astype(np.intp)
    width, height = int(max(starts.max(), 1)), int(rows.max(initial=0)) + 1
    turns = np.bincount(columns * height + rows, np.sign(ends - starts)[edge], width * height)[: width * height]
    packed = np.zeros((width, COLUMN // 8), np.uint8)
    packed[:, : (height + 7) // 8] = np.packbits(turns.cumsum().reshape(width, height) != 0, axis=1, bitorder="little")
    ink = halo = int.from_bytes(packed.tobytes(), "little") << HALO * (COLUMN + 1)
    for _ in range(HALO):
        halo |= halo << 1 | halo >> 1 | halo << COLUMN | halo >> COLUMN
    return Mask(ink, halo, left - HALO, bottom - HALO)

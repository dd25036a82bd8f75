"""A master's glyphs by their numbers, as boxes and as masks."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from kernlint.arrays import Floats, Ints
from kernlint.measure.contact import Ink
from kernlint.measure.masks import CELLS_PER_EM, Mask, draw_mask
from kernlint.measure.outlines import NO_EDGES, Outlines

LEFT, RIGHT, BOTTOM, TOP = range(4)


class Drawings:
    def __init__(self, outlines: Outlines, names: Sequence[str], em: int) -> None:
        self._outlines, self._names = outlines, names
        self.cell = em / CELLS_PER_EM
        """In font units."""
        self.mask: Callable[[int], Mask] = cache(lambda glyph: draw_mask(self.edges(glyph), em))
        self.ink: Callable[[int], Ink] = cache(lambda glyph: Ink(outlines, names[glyph]))

    def edges(self, glyph: int) -> Floats:
        return self._outlines.edges(self._names[glyph]) if self._names[glyph] in self._outlines else NO_EDGES

    def boxes(self, glyphs: Ints) -> Floats:
        """A row for each, from LEFT to TOP in font units; NaN for a glyph without ink."""
        drawn = [
            glyph for glyph in np.flatnonzero(np.bincount(glyphs)).tolist() if self._names[glyph] in self._outlines
        ]
        edges, owners = self._outlines.all_edges([self._names[glyph] for glyph in drawn])
        boxes, starts = np.full((len(self._names), 4), np.nan), np.flatnonzero(np.diff(owners, prepend=-1))
        if len(starts):
            lowest, highest = (reduce.reduceat(edges[:, 0], starts) for reduce in (np.minimum, np.maximum))
            boxes[np.array(drawn)[owners[starts]]] = np.stack([lowest, highest], axis=2).reshape(-1, 4)
        return boxes[glyphs]

    def cells(self, lengths: Floats | Ints) -> Ints:
        return np.rint(lengths / self.cell).astype(np.int64)

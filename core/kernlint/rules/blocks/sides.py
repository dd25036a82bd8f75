"""Sums a font's plain pairs for each side: a group, or a glyph that is in none."""

import numpy as np

from kernlint.analysis.plain_pairs import PlainPairs
from kernlint.arrays import Bools, Floats
from kernlint.findings import Fault
from kernlint.font.direction import FIRST, facing_side, other
from kernlint.measure.fit import SHAPE_DEPTH, limit_depth


class SidesAt:
    """Those in one position of a pair. Arrays have an item for each."""

    def __init__(self, plain: PlainPairs, position: int) -> None:
        self.plain, self.position = plain, position
        self.keys, leads, self._side_of = np.unique(plain.keys[position], return_index=True, return_inverse=True)
        self.leads = [plain.glyphs[position][at] for at in leads]
        self.side = facing_side(position, plain.judged.grid.rtl)

    def total(self, pairs: Floats | Bools) -> Floats:
        return np.bincount(self._side_of, pairs.sum(axis=other(self.position)), len(self.keys)).astype(float)

    def partners(self, pairs: Bools) -> Floats:
        """How many other sides each has such a pair with."""
        partner_of = np.unique(self.plain.keys[other(self.position)], return_inverse=True)[1]
        own, others = np.nonzero(pairs if self.position == FIRST else pairs.T)
        met = np.zeros((len(self.keys), len(partner_of)), bool)
        met[self._side_of[own], partner_of[others]] = True
        return met.sum(axis=1)

    def mean(self, pairs: Floats | Bools, weights: Floats) -> Floats:
        return self.total(pairs * weights) / (self.total(weights) + 1e-9)

    def block(self, at: int) -> Bools:
        members = self._side_of == at
        return np.broadcast_to(members[:, None] if self.position == FIRST else members, self.plain.values.shape)

    def fault(self, at: int) -> Fault:
        return Fault(glyph=self.leads[at], side=self.side)

    def name(self, at: int) -> str:
        return f"the {self.side} side of {self.plain.survey.labels.glyph(self.leads[at])}"

    def shapes(self) -> Floats:
        font, rtl = self.plain.survey.font, self.plain.judged.grid.rtl
        return limit_depth(font.facing(self.leads, self.position, rtl), SHAPE_DEPTH)[1]

"""The pairs of common unaccented glyphs, as this font kerns them and as other designers kern such shapes.

A block of like pairs is judged glyph by glyph, since one group may hold several scripts or cases.
"""

from functools import cached_property

import numpy as np

from kernlint.analysis.judged import JudgedGrid
from kernlint.arrays import Bools, Floats, Ints
from kernlint.font.direction import POSITIONS, Pair
from kernlint.font.roles import Role
from kernlint.predict.inputs import commonness

MOST_GLYPHS = 220  # in each position
NEEDED = 0.03  # of the em: kerning that the shapes clearly call for


class PlainPairs:
    """Matrices have a row for each first glyph. Values are in font units."""

    def __init__(self, judged: JudgedGrid) -> None:
        self.judged, self.survey = judged, judged.survey
        self.glyphs = [self._plain_glyphs(position) for position in POSITIONS]
        self.sides: list[Ints] = [
            np.array([judged.grid.sides(p).side_of[name] for name in self.glyphs[p]], int) for p in POSITIONS
        ]
        self.values: Floats = judged.kerning.matrix(*self.glyphs)
        self.shares: Floats = self.survey.usage.shares(*self.glyphs) * (self.of(judged.shares, -1) >= 0)
        self.expected: Floats = self.of(judged.expected)
        self.logits: Floats = self.of(judged.logits)
        self.weights: Floats = commonness(self.shares)

    def of(self, verdicts: Floats, absent: float = 0) -> Floats:
        """Lays out an array that has an item for each verdict."""
        return self.judged.verdicts.as_matrix(self.judged.grid, verdicts, absent)[np.ix_(*self.sides)]

    def pair(self, row: int, column: int) -> Pair:
        return self.glyphs[0][row], self.glyphs[1][column]

    def roles(self, position: int) -> list[Role]:
        return [self.survey.font.roles[name] for name in self.glyphs[position]]

    @cached_property
    def keys(self) -> list[list[str]]:
        return [[self.judged.kerning.key(name, position) for name in self.glyphs[position]] for position in POSITIONS]

    @cached_property
    def group_pairs(self) -> Ints:
        """A number that is the same for the pairs of two keys."""
        firsts, seconds = (np.unique(keys, return_inverse=True)[1] for keys in self.keys)
        return firsts[:, None] * len(seconds) + seconds

    @cached_property
    def chances(self) -> Floats:
        """That a designer kerns such a pair at all."""
        return self.of(self.judged.verdicts.shape_chances)

    @cached_property
    def needs(self) -> Floats:
        """How much a reader would miss each pair's kerning; 0 where designers are of two minds."""
        sizes = -self.expected / self.survey.master.units_per_em
        return np.where((sizes > NEEDED) & (self.chances > 0.5), sizes * self.chances * self.weights, 0)

    @cached_property
    def kerned(self) -> Bools:
        return self.values != 0

    def _plain_glyphs(self, position: int) -> list[str]:
        font, usage = self.survey.font, self.survey.usage
        shares = {
            name: usage.glyph_share(name, position)
            for name in self.judged.grid.sides(position).side_of
            if name in font.inked and name not in font.base_letters and name not in font.tabular_glyphs
        }
        return sorted(filter(shares.__getitem__, shares), key=lambda name: (-shares[name], name))[:MOST_GLYPHS]

"""The glyphs in one position of a pair: what each is kerned as, and how their sides compare."""

from collections.abc import Hashable, Sequence
from functools import cached_property

import numpy as np

from kernlint.arrays import Bools, Floats, Ints
from kernlint.font.direction import FIRST, drawn_position
from kernlint.font.kerning import Kerning
from kernlint.font.roles import COMMON, LETTERS, Kind
from kernlint.language.usage import Usage
from kernlint.measure.fit import SHAPE_DEPTH, limit_depth
from kernlint.measure.font import MeasuredFont
from kernlint.measure.profiles import BANDS_PER_CAP
from kernlint.predict.sides import character_number

TWIN = 0.012  # in cap heights, between two side shapes
ACCENT_ROOM = 0.05
STEPS_PER_CAP = 1 << 20
MOST_PARTNERS = 200
GROUPED_KINDS = (*LETTERS, Kind.FIGURE, Kind.PUNCTUATION)


class Memberships:
    """The glyphs that readers meet or that are kerned; plain ones first, and of those the commonest."""

    def __init__(self, font: MeasuredFont, usage: Usage, kerning: Kerning, position: int, rtl: bool) -> None:
        self.font, self.usage, self.kerning, self.position, self.rtl = font, usage, kerning, position, rtl
        roles = font.roles
        self.glyphs = glyphs = [
            name
            for name in font.inked
            if roles[name].kind in GROUPED_KINDS and name not in font.tabular_glyphs
            if roles[name].rtl == rtl or (roles[name].script == COMMON and not rtl)
            if usage.is_plausible(name) or kerning.is_kerned(name, position)
        ]
        glyphs.sort(key=lambda name: (name in font.base_letters, -usage.glyph_share(name, position)))
        self.keys = [kerning.key(name, position) for name in glyphs]
        self.homes = _numbered(self.keys)
        """Equal for the members of a group. Any other glyph has a home of its own."""
        self.far_homes = _numbered([kerning.key(name, 1 - position) for name in glyphs])
        self.grouped: Bools = np.array([name in kerning.group_of[position] for name in glyphs], bool)
        self.kerned: Bools = np.array([kerning.is_kerned(name, position) for name in glyphs], bool)
        self.used: Bools = np.array([usage.is_plausible(name) for name in glyphs], bool)
        self.accented: Bools = np.array([name in font.base_letters for name in glyphs], bool)
        self.kinds = np.array([roles[name].kind for name in glyphs], int)
        self.scripts = _numbered([roles[name].script for name in glyphs])
        self.letters = _numbered([font.base_letters.get(name, name) for name in glyphs])
        bare, true = font.facing(glyphs, position, rtl, bare=True), font.facing(glyphs, position, rtl)
        # The margin is kept apart from the shape: a wrong one is the sidebearing rule's matter.
        margins, self._shapes = limit_depth(bare, SHAPE_DEPTH)
        # On a grid and in doubles, sums of products are exact, in whatever order a matrix library adds them.
        self._gridded = np.rint(self._shapes * STEPS_PER_CAP).astype(np.float64)
        self.margins = margins[:, 0]
        added = np.where(true < np.minimum(bare, 9) - ACCENT_ROOM, true, np.inf).min(axis=1, initial=np.inf)
        self.accent_room: Floats = np.minimum(added - self.margins, SHAPE_DEPTH)
        """How far behind the side's outermost ink its accent stays. Little room may call for kerning of its own."""

    @property
    def arrangement(self) -> Hashable:
        """All that the kerning decides here, its values apart."""
        return (
            self.position,
            self.rtl,
            *self.glyphs,
            *(x.tobytes() for x in (self.homes, self.far_homes, self.grouped, self.kerned)),
        )

    def distances(self, glyphs: Ints, others: Ints) -> Floats:
        """Between sides: the root mean square over one cap height."""
        own, other = self._gridded[glyphs], self._gridded[others]
        squares = (own**2).sum(axis=1)[:, None] + (other**2).sum(axis=1) - 2 * own @ other.T
        return np.sqrt(squares.astype(np.float32) / BANDS_PER_CAP) / STEPS_PER_CAP

    def distances_apart(self, glyphs: Ints | int, others: Ints | int) -> Floats:
        """From each glyph to the one other in the same place."""
        return np.sqrt(((self._shapes[glyphs] - self._shapes[others]) ** 2).sum(axis=-1) / BANDS_PER_CAP)

    def characters(self, glyphs: Ints) -> Ints:
        """A number for each character's right side, and one for its left."""
        distinct, places = np.unique(glyphs, return_inverse=True)
        numbers = [character_number(self.font.roles[self.glyphs[glyph]], self.position) for glyph in distinct]
        return 2 * np.array(numbers, np.int64)[places].reshape(glyphs.shape) + drawn_position(self.position, self.rtl)

    @cached_property
    def partners(self) -> list[str]:
        font = self.font
        shares = {
            name: self.usage.glyph_share(name, 1 - self.position)
            for name in font.profiles.names
            if name not in font.base_letters and (font.roles[name].rtl == self.rtl or font.roles[name].script == COMMON)
        }
        return sorted(filter(shares.__getitem__, shares), key=lambda name: -shares[name])[:MOST_PARTNERS]

    def with_partners(self, names: Sequence[str]) -> tuple[list[str], list[str]]:
        """The first and the second glyphs of their pairs."""
        return (list(names), self.partners) if self.position == FIRST else (self.partners, list(names))

    def by_glyph(self, pairs: Floats) -> Floats:
        """Turns a matrix of `with_partners`, so that it has a column for each partner."""
        return pairs if self.position == FIRST else pairs.T

    def values_of(self, keys: Sequence[str]) -> Floats:
        return self.by_glyph(self.kerning.matrix(*self.with_partners(keys)))


def _numbered(labels: Sequence[str]) -> Ints:
    numbers: dict[str, int] = {}
    return np.array([numbers.setdefault(label, len(numbers)) for label in labels], int)

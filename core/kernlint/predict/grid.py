"""A font's kerning as a matrix of sides, for one writing direction."""

from collections.abc import Container
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from kernlint.arrays import Bools, Floats, Ints
from kernlint.font.direction import FIRST, SECOND
from kernlint.font.roles import COMMON, LETTERS, Kind, Role
from kernlint.language.usage import Usage
from kernlint.measure.font import MODELLED_SCRIPTS, MeasuredFont
from kernlint.predict.sides import Shapes, Sides, describe, gather_sides

MOST_UNKERNED = 180  # glyphs in each position
COMMON_LETTER = 2e-5  # of running text


@dataclass(frozen=True)
class Cells:
    """A matrix each, with a row for each first side. Values are in cap heights."""

    values: Floats
    inherited: Floats
    """The value of the two main sides."""
    shares: Floats
    known: Bools
    """Whether the two sides can meet, so that their value says something of the designer."""
    judged: Bools

    def take(self, rows: Ints | slice, columns: Ints | slice = slice(None)) -> "Cells":
        return Cells(*(matrix[rows][:, columns] for matrix in vars(self).values()))


@dataclass(frozen=True)
class Style:
    """What the models see of the font as a whole."""

    references: tuple[Shapes, Shapes]
    x_height: float
    slope: float
    em: float


@dataclass(frozen=True)
class Matrix:
    """All that the models see of a grid. The leading sides serve as evidence."""

    firsts: Shapes
    seconds: Shapes
    first_mains: Ints
    second_mains: Ints
    cells: Cells
    style: Style

    @property
    def variant(self) -> Bools:
        return np.logical_or.outer(self.firsts.variant, self.seconds.variant)

    @property
    def of_common_letters(self) -> Bools:
        """Designers kern these even where no word list has the pair, for names such as iTunes and DeVito."""
        sides = (self.firsts, self.seconds)
        return np.logical_and.outer(*(np.isin(x.kinds, LETTERS) & (x.shares > COMMON_LETTER) for x in sides))

    def without(self, block: Bools) -> "Matrix":
        """As if the designer had not yet decided these cells."""
        cells, kept = self.cells, ~block
        rest = replace(cells, values=cells.values * kept, inherited=cells.inherited * kept, known=cells.known & kept)
        return replace(self, cells=rest)

    def take(self, rows: Ints | slice, columns: Ints | slice = slice(None)) -> "Matrix":
        mains, cells = (self.first_mains[rows], self.second_mains[columns]), self.cells.take(rows, columns)
        return Matrix(self.firsts.take(rows), self.seconds.take(columns), *mains, cells, self.style)


@dataclass(frozen=True, eq=False)
class Grid:
    rtl: bool
    firsts: Sides
    seconds: Sides
    cells: Cells
    style: Style

    def sides(self, position: int) -> Sides:
        return self.seconds if position == SECOND else self.firsts

    @property
    def matrix(self) -> Matrix:
        firsts, seconds = self.firsts, self.seconds
        return Matrix(firsts.shapes, seconds.shapes, firsts.mains, seconds.mains, self.cells, self.style)

    @cached_property
    def is_kerned(self) -> bool:
        return bool(self.cells.values[self.cells.known].any())


def glyphs_of_direction(font: MeasuredFont, rtl: bool) -> list[str]:
    """Those that the models know. Figures run left to right in every script."""

    def belongs(role: Role) -> bool:
        if role.script == COMMON:
            return not rtl or role.kind is Kind.PUNCTUATION
        return role.script in MODELLED_SCRIPTS and role.rtl == rtl

    names = sorted(name for name in font.profiles.names if belongs(font.roles[name]))
    telling = any(font.roles[name].rtl if rtl else font.roles[name].kind is not Kind.SPACE for name in names)
    return names if telling else []


def build_grids(font: MeasuredFont, usage: Usage, wanted: Container[str] = ()) -> list[Grid]:
    """A grid for each direction. In a large font, rare sides that have no kerning are left out unless `wanted`.

    The discriminator would only take them for sides that the designer leaves alone; the rules on collisions and groups
    still look at them.
    """
    grids = []
    for rtl in (False, True):
        glyphs, kerning = glyphs_of_direction(font, rtl), font.master.kerning_for(rtl)
        sides = []
        for position in (FIRST, SECOND) if glyphs else ():
            unkerned = [name for name in glyphs if not kerning.is_kerned(name, position) and name not in wanted]
            left_out = set(sorted(unkerned, key=lambda name: -usage.glyph_share(name, position))[MOST_UNKERNED:])
            sides.append(gather_sides(font, usage, [name for name in glyphs if name not in left_out], position, rtl))
        if sides:
            grids.append(_build_grid(font, usage, sides[FIRST], sides[SECOND], rtl))
    return grids


def _build_grid(font: MeasuredFont, usage: Usage, firsts: Sides, seconds: Sides, rtl: bool) -> Grid:
    cap_height = font.frame.cap_height
    values = font.master.kerning_for(rtl).matrix(firsts.keys, seconds.keys) / np.float32(cap_height)
    inherited = values[firsts.mains][:, seconds.mains]
    shares, can_meet = font.kept.get(
        ("meetings", firsts, seconds), lambda: _meetings(font, usage, firsts, seconds, rtl)
    )
    tabular = ([lead in font.tabular_glyphs for lead in sides.leads] for sides in (firsts, seconds))
    known = can_meet & (~np.logical_or.outer(*tabular) | (values != 0))  # tabular figures are unkerned on purpose
    variant = np.logical_or.outer(firsts.shapes.variant, seconds.shapes.variant)
    unlike = np.logical_or.outer(firsts.unlike_main, seconds.unlike_main)
    judged = known & (~variant | (values != inherited) | (unlike & (shares > 0)))

    return Grid(rtl, firsts, seconds, Cells(values, inherited, shares, known, judged), font_style(font, rtl))


def _meetings(font: MeasuredFont, usage: Usage, firsts: Sides, seconds: Sides, rtl: bool) -> tuple[Floats, Bools]:
    """Each cell's share of text, and whether its sides can meet at all."""
    can_meet = usage.sets_can_meet(firsts.members, seconds.members)
    if rtl:  # a pair of two common glyphs belongs to the other grid
        can_meet &= np.logical_or.outer(*([font.reads_rtl(m) for m in sides.members] for sides in (firsts, seconds)))
    return usage.set_shares(firsts.members, seconds.members), can_meet


def font_style(font: MeasuredFont, rtl: bool) -> Style:
    names, frame = font.reference_glyphs("Hebr" if rtl else "Latn"), font.frame
    first, second = (describe(font, names, p, rtl, np.ones(4), np.zeros(4, bool)) for p in (FIRST, SECOND))
    return Style(
        (first, second), frame.x_height / frame.cap_height, frame.slope, font.master.units_per_em / frame.cap_height
    )

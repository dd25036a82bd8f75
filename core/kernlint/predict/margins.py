"""The spacing model's view of a font: both sides of every plain glyph, and the white that each one has."""

from dataclasses import dataclass, replace

import numpy as np

from kernlint.arrays import Bools, Floats, Ints
from kernlint.font.direction import FIRST, SECOND
from kernlint.font.roles import COMMON, LETTERS, Kind
from kernlint.language.usage import Usage
from kernlint.measure.fit import limit_depth, white_depths
from kernlint.measure.font import MODELLED_SCRIPTS, MeasuredFont
from kernlint.measure.profiles import BASELINE_BAND
from kernlint.predict import inputs
from kernlint.predict.grid import COMMON_LETTER
from kernlint.predict.sides import Shapes, describe

MAX_GLYPHS = 360
SPACED_KINDS = (*LETTERS, Kind.FIGURE, Kind.PUNCTUATION)
SPACING_FEATURES = inputs.SIDE_FEATURES + 2 + 8
WAIST_BAND = BASELINE_BAND + 9
WHITE_SCALE = 20  # model units to a cap height
WIDEST_WHITE = 12  # in model units


@dataclass(frozen=True)
class Margins:
    """A row for each side: the right sides of all the glyphs, then their left sides."""

    glyphs: list[str]
    shapes: Shapes
    letters: Ints
    """Equal for a glyph and its alternates, which a designer moves together."""
    references: Bools
    """The sides of H, O, n and o, or their equivalents."""

    @property
    def is_left(self) -> Bools:
        return np.arange(len(self.letters)) >= len(self.letters) // 2

    def take(self, glyphs: Ints) -> "Margins":
        rows = np.concatenate([glyphs, glyphs + len(self.glyphs)])
        names = [self.glyphs[glyph] for glyph in glyphs]
        return Margins(names, self.shapes.take(rows), self.letters[rows], self.references[rows])


def gather_margins(font: MeasuredFont, usage: Usage, most: int | None = MAX_GLYPHS) -> Margins:
    """Accented letters follow their base, and tabular figures their common width, so both are left out."""
    roles = font.roles
    names = [
        name
        for name in font.inked
        if roles[name].kind in SPACED_KINDS and roles[name].script in (*MODELLED_SCRIPTS, COMMON)
        if name not in font.base_letters and name not in font.tabular_glyphs
    ]
    names = sorted(names, key=lambda name: (-usage.glyph_share(name, FIRST), name))[:most]
    shares = np.array([usage.glyph_share(name, FIRST) for name in names], np.float32)
    halves = [
        describe(font, names, position, False, shares, np.zeros(len(names), bool)) for position in (FIRST, SECOND)
    ]
    shapes = Shapes(*(np.concatenate(parts) for parts in zip(*(vars(half).values() for half in halves), strict=True)))
    numbers: dict[tuple[str, Kind], int] = {}
    letters = [numbers.setdefault((roles[name].text, roles[name].kind), len(numbers)) for name in names]
    references = np.isin(names, font.reference_glyphs()) if names else np.zeros(0, bool)
    return Margins(names, shapes, np.tile(np.array(letters, int), 2), np.tile(references, 2))


def side_whites(shapes: Shapes) -> Floats:
    """The mean white beside each side's body, in model units; for a glyph with no body, its margin."""
    white, body = white_depths(shapes.facing)
    heights = body.sum(axis=1)
    whites = np.where(heights > 0, white.sum(axis=1) / np.maximum(heights, 1), shapes.facing.min(axis=1))
    return (whites * WHITE_SCALE).clip(-WIDEST_WHITE, WIDEST_WHITE).astype(np.float32)


def spacing_inputs(margins: Margins, trusted: Bools, colour: Floats | None = None) -> tuple[np.ndarray, ...]:
    """The spacing model's arguments. The features hold no margin; only `trusted` sides serve as evidence.

    A part of a font needs the `colour` of the whole.
    """
    shapes, is_left, flush = margins.shapes, margins.is_left, _flush(margins.shapes)
    colour = np.tile(font_colour(margins) if colour is None else colour, (len(is_left), 1))
    features = np.column_stack([inputs.side_features(flush), colour, is_left, side_whites(flush) / 2]).astype(
        np.float32
    )
    sides = margins.letters * 2 + is_left
    evidence = ((sides[:, None] != sides) & trusted).astype(np.float32)
    return features, shapes.characters, side_whites(shapes), evidence, np.roll(np.arange(len(sides)), len(sides) // 2)


def _flush(shapes: Shapes) -> Shapes:
    (facing_margins, _), (opposite_margins, _) = limit_depth(shapes.facing, 0), limit_depth(shapes.opposite, 0)
    return replace(
        shapes,
        facing=shapes.facing - facing_margins,
        opposite=shapes.opposite - opposite_margins,
        advances=shapes.advances - (facing_margins + opposite_margins)[:, 0],
        reference_white=np.zeros_like(shapes.advances),
    )


def font_colour(margins: Margins) -> Floats:
    """The font's stem, usual width, counter and serif, for capitals and small letters: what spacing follows."""
    flush = _flush(margins.shapes)
    depths = flush.facing[:, WAIST_BAND]
    widths = flush.advances - depths - flush.opposite[:, WAIST_BAND]
    letters = np.isin(flush.kinds, LETTERS) & np.isfinite(widths) & (flush.shares > COMMON_LETTER)
    colour = []
    for case in (flush.kinds == Kind.UPPER, flush.kinds != Kind.UPPER):
        own = letters & case if (letters & case).any() else letters
        stem, width = np.quantile(widths[own], [0.04, 0.65]) if own.any() else (0, 0)
        colour += [6 * stem, 2 * width, 4 * (width - 2 * stem), 10 * np.quantile(depths[own], 0.3) if own.any() else 0]
    return np.array(colour, np.float32).clip(-4, 4)

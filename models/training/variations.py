"""Makes a new font of a training font at each step, since a few hundred designs are soon learnt by heart."""

from dataclasses import dataclass, replace

import numpy as np

from kernlint.arrays import Floats, Ints
from kernlint.measure.profiles import BAND_HEIGHTS, BANDS
from kernlint.predict.grid import Matrix, Style
from kernlint.predict.inputs import commonness
from kernlint.predict.sides import Shapes

FORGOTTEN_NAMES = 0.15
SIZE_STEP = 16  # matrix products are fastest at round sizes
SCRIPT_FAVOUR = 2.0  # for one script a step; Greek would seldom outweigh Latin
SHORTCUTS = 0.25  # how often the designer leaves out small values


@dataclass(frozen=True)
class Redrawing:
    """Wider or narrower, tracked, a little slanted, and with another x-height, descender and ascender."""

    stretch: np.float32
    tracking: np.float32
    lean: Floats
    """Added to right sides and taken from left sides in each band, which leaves every gap as it is."""
    bands: Ints
    x_height: float

    @classmethod
    def choose(cls, x_height: float, random: np.random.Generator) -> "Redrawing":
        stretch, tracking, slant, offset = random.normal(0, [0.09, 0.007, 0.02, 0.004]).astype(np.float32)
        heights = np.array([-0.5, 0, min(max(x_height, 0.3), 0.9), 1, 1.6])
        moved = np.sort(heights + random.normal(0, [0.04, 0, 0.025, 0, 0.04]))
        bands = np.interp(np.interp(BAND_HEIGHTS, moved, heights), BAND_HEIGHTS, np.arange(BANDS)).round().astype(int)
        lean = (slant * (BAND_HEIGHTS - 0.4) + offset).astype(np.float32)
        return cls(np.exp(stretch), tracking, lean, bands, x_height + moved[2] - heights[2])

    def apply(self, shapes: Shapes, is_left: np.ndarray | bool, random: np.random.Generator) -> Shapes:
        lean = np.where(np.reshape(is_left, (-1, 1)), -self.lean, self.lean)
        return replace(
            shapes,
            facing=shapes.facing[:, self.bands] * self.stretch + self.tracking + lean,
            opposite=shapes.opposite[:, self.bands] * self.stretch + self.tracking - lean,
            advances=shapes.advances * self.stretch + 2 * self.tracking,
            reference_white=shapes.reference_white * self.stretch + 2 * self.tracking,
            characters=shapes.characters * (random.random(len(shapes.characters)) > FORGOTTEN_NAMES),
        )


def vary(matrix: Matrix, sides: int, random: np.random.Generator) -> Matrix:
    """A part of the font, redrawn, and kerned with a lighter or heavier hand."""
    script = random.choice(np.unique(matrix.firsts.scripts[matrix.cells.values.any(axis=1)]).tolist() or [0])
    parts = (
        commonest(x.shares, SCRIPT_FAVOUR * (x.scripts == script) - 1.5 * x.variant, round(sides * size), random)
        for x, size in zip((matrix.firsts, matrix.seconds), random.uniform(0.7, 1.12, 2), strict=True)
    )
    matrix = matrix.take(*parts)
    style, cells = matrix.style, matrix.cells
    redrawing = Redrawing.choose(style.x_height, random)
    firsts, seconds, first_references, second_references = (
        redrawing.apply(shapes, bool(place % 2), random)
        for place, shapes in enumerate((matrix.firsts, matrix.seconds, *style.references))
    )
    strength, power, em = np.exp(random.normal(0, [0.12, 0.08, 0.04])).tolist()
    smallest = random.uniform(0.01, 0.03) * (random.random() < SHORTCUTS)

    def rekerned(values: Floats) -> Floats:
        sizes = 0.07 * (np.abs(values) / 0.07) ** power * strength * redrawing.stretch
        return np.sign(values) * sizes * (sizes > smallest)

    slope = style.slope + random.normal(0, 0.02)
    return replace(
        matrix,
        firsts=firsts,
        seconds=seconds,
        cells=replace(cells, values=rekerned(cells.values), inherited=rekerned(cells.inherited)),
        style=Style((first_references, second_references), redrawing.x_height, slope, style.em * em),
    )


def commonest(shares: Floats, favour: Floats, most: int, random: np.random.Generator) -> Ints:
    """A random choice, in which the common and the favoured are the likeliest to stay."""
    merit, size = 5 * commonness(shares) + favour + random.gumbel(size=len(shares)), min(len(shares), most)
    return np.sort(np.argsort(-merit)[: size // SIZE_STEP * SIZE_STEP or size])

"""The arrays that the models take. Training and checking both make them here."""

import numpy as np

from kernlint.arrays import Floats
from kernlint.font.roles import Kind
from kernlint.measure.fit import limit_depth, mean_white
from kernlint.measure.font import JUDGED_AS, MODELLED_SCRIPTS, TRAINED_SCRIPTS
from kernlint.measure.profiles import BANDS
from kernlint.predict.grid import Matrix, Style
from kernlint.predict.sides import Shapes

VALUE_SCALE = 10
"""Model units to a cap height."""
MAX_DEPTH = 0.8
COARSE_BANDS = 16
SIDE_FEATURES = 2 * BANDS + COARSE_BANDS + 6 + len(Kind) + len(TRAINED_SCRIPTS) + 1
SCRIPT_FEATURES = np.eye(len(TRAINED_SCRIPTS) + 1)[
    [*(TRAINED_SCRIPTS.index(JUDGED_AS.get(x, x)) for x in MODELLED_SCRIPTS), -1]
]
"""A row for each script, and a last one for what they share."""
STYLE_FEATURES = 8 * (COARSE_BANDS + 2) + 5
# The kerning model's first two channels for a pair: its kerning, and the logit that designers kern it.
EXPECTED, KERNED = range(2)
# The channels of the cells input.
VALUE, INHERITED, KNOWN, COMMONNESS, VARIANT, UNFINISHED = range(6)


def commonness(shares: Floats) -> Floats:
    """0 for what never occurs in text, rising with the logarithm of the share to about 1 for the commonest."""
    return np.log1p(shares * 1e8) / 14


def side_features(shapes: Shapes) -> Floats:
    """Columns: the depth in each band, the margin, then the rest."""
    margins, depths = limit_depth(shapes.facing, MAX_DEPTH)
    opposite_margins, opposite_depths = limit_depth(shapes.opposite, MAX_DEPTH)
    blank = ~np.isfinite(shapes.facing).any(axis=1)
    margins[blank] = opposite_margins[blank] = shapes.advances[blank, None] / 2
    columns = [
        depths,
        np.clip(margins, -1, 1),
        np.isfinite(shapes.facing),
        _coarse(opposite_depths),
        np.clip(opposite_margins, -1, 1) * 4,
        np.minimum(shapes.advances, 3),
        shapes.reference_white * 4,
        commonness(shapes.shares),
        shapes.variant,
        np.eye(len(Kind))[shapes.kinds],
        SCRIPT_FEATURES[shapes.scripts],
    ]
    return np.column_stack(columns).astype(np.float32)


def style_features(style: Style) -> Floats:
    parts = []
    for shapes in style.references:
        margins, depths = limit_depth(shapes.facing, MAX_DEPTH / 2)
        parts.append(np.column_stack([_coarse(depths) * 2, margins * 8, shapes.advances]).ravel())
    whites = style.references[0].reference_white[::2] * 4
    return np.concatenate([*parts, whites, [style.x_height, style.slope * 4, style.em]]).astype(np.float32).clip(-4, 4)


def fit_features(firsts: Shapes, seconds: Shapes) -> Floats:
    """The unkerned area-based fit in model units; 0 where the sides do not face each other."""
    reference = np.add.outer(firsts.reference_white, seconds.reference_white) / 2
    return (np.nan_to_num(mean_white(firsts.facing, seconds.facing) - reference) * VALUE_SCALE).clip(-6, 6)


def shape_inputs(firsts: Shapes, seconds: Shapes, style: Style) -> tuple[np.ndarray, ...]:
    """The kerning model's arguments."""
    sides = side_features(firsts), firsts.characters, side_features(seconds), seconds.characters
    return *sides, style_features(style), fit_features(firsts, seconds)


def cell_features(matrix: Matrix, unfinished: bool = False) -> Floats:
    """In an `unfinished` font a zero may be a pair that the designer has yet to kern."""
    cells, variant = matrix.cells, matrix.variant
    values, inherited = cells.values * VALUE_SCALE, cells.inherited * variant * VALUE_SCALE
    channels = [values, inherited, cells.known, commonness(cells.shares), variant, np.full_like(variant, unfinished)]
    return np.stack(channels, axis=-1, dtype=np.float32)


def _coarse(depths: Floats) -> Floats:
    return depths.reshape(len(depths), COARSE_BANDS, -1).min(axis=2)

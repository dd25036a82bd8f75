"""Area-based fit and clearance between sides, for all pairs at once. Lengths are in cap heights."""

import numpy as np

from kernlint.arrays import Floats
from kernlint.measure.profiles import BANDS, BANDS_PER_CAP, BASELINE_BAND, CAP_BAND

DEPTH_LIMIT = 0.2
"""White deeper than this behind a side's outermost ink reads as the glyph's own counter."""
SHAPE_DEPTH = 0.35


def white_depths(sides: Floats) -> tuple[Floats, Floats]:
    """For each side and band, the white that counts, and 1 where the band is in the glyph's body.

    The body runs from the lowest to the highest ink between the baseline and the cap height.
    """
    ink = np.isfinite(sides)
    ink[:, :BASELINE_BAND] = ink[:, CAP_BAND + 1 :] = False
    body = np.maximum.accumulate(ink, axis=1) & np.maximum.accumulate(ink[:, ::-1], axis=1)[:, ::-1]
    margin = np.where(ink, sides, np.inf).min(axis=1, keepdims=True)
    return np.where(body, np.minimum(sides, margin + DEPTH_LIMIT), 0), body.astype(np.float32)


def mean_white(firsts: Floats, seconds: Floats) -> Floats:
    """The unkerned white area between two sides over the height that they share; NaN if they share none."""
    (first_white, first_body), (second_white, second_body) = white_depths(firsts), white_depths(seconds)
    with np.errstate(invalid="ignore"):
        return (first_white @ second_body.T + first_body @ second_white.T) / (first_body @ second_body.T)


def clearance(firsts: Floats, seconds: Floats) -> Floats:
    """The narrowest unkerned horizontal gap between two sides; `inf` if they have no band in common."""
    narrowest = np.full((len(firsts), len(seconds)), np.inf, np.float32)
    for band in range(BANDS):
        np.minimum(narrowest, np.add.outer(firsts[:, band], seconds[:, band]), out=narrowest)
    return narrowest


def limit_depth(sides: Floats, limit: float) -> tuple[Floats, Floats]:
    """Each side's margin, and its depth behind that margin up to `limit`. A side without ink has margin 0."""
    margins = np.nan_to_num(sides.min(axis=1, keepdims=True), posinf=0)
    return margins, np.minimum(sides - margins, limit)


def side_shapes(sides: Floats) -> Floats:
    """Sides without the deep white that no neighbour reaches, for comparing them."""
    return np.minimum(sides, SHAPE_DEPTH)


def side_distances(shapes: Floats, others: Floats) -> Floats:
    """The area between two side shapes over one cap height: a margin moved by d gives about d."""
    return np.abs(shapes - others).sum(axis=-1) / BANDS_PER_CAP

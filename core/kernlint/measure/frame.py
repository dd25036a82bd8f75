"""The scale and slant that make fonts of any em size and angle comparable."""

import math
from dataclasses import dataclass

import numpy as np

from kernlint.arrays import Floats
from kernlint.font.master import Master
from kernlint.measure.outlines import Outlines

# Letters with flat tops and straight stems.
FLAT_CAPITALS = "HEFITLZНЕГПТΗΕΓΠΤԼԵՍ"
FLAT_SMALL = "xzvwхпкнπκսւიო"
FLAT_HEBREW = "הדחרבכ"
STEMMED = "HILEFTlhnmuНПГнпΗΠΙחהוՈՍոս"
BALANCED = "HOINoxvnНОПонпΗΟΠοחסםՈՕոօი"
USUAL_CAP_HEIGHT = 0.7  # of the em
USUAL_X_HEIGHT = 0.72  # of the cap height
USUAL_HEBREW_HEIGHT = 0.85  # of the cap height
UPRIGHT_SLOPE = 0.004


@dataclass(frozen=True)
class Frame:
    cap_height: float
    x_height: float
    slope: float
    """How far stems lean to the right for each unit of height."""
    off_centre: float
    """How far symmetric letters sit to the right of the middle of their advance, once upright."""


def measure_frame(master: Master, outlines: Outlines) -> Frame:
    """Outlines decide; the font's own figures serve only where it has no telling letters."""

    def drawn(characters: str) -> list[tuple[str, Floats]]:
        names = [master.cmap[character] for character in characters if character in master.cmap]
        return [(name, edges) for name in names if len(edges := outlines.edges(name))]

    def height(characters: str) -> float:
        tops = [edges[..., 1].max() for _, edges in drawn(characters)[:7]]
        return max(float(np.median(tops)), 0) if tops else 0

    em = master.units_per_em
    stated = master.cap_height if master.cap_height and 0.3 * em <= master.cap_height <= 1.2 * em else 0
    cap_height = height(FLAT_CAPITALS) or height(FLAT_HEBREW) / USUAL_HEBREW_HEIGHT or stated or USUAL_CAP_HEIGHT * em
    slope = _stem_slope([edges for _, edges in drawn(STEMMED)])
    if slope is None:
        slope = -math.tan(math.radians(master.italic_angle))
    if abs(slope) < UPRIGHT_SLOPE:
        slope = 0
    offsets = []
    for name, edges in drawn(BALANCED):
        x = edges[..., 0] - slope * edges[..., 1]
        offsets.append((x.min() + x.max() - master.glyphs[name].advance) / 2)
    off_centre = float(np.median(offsets)) if offsets else 0
    return Frame(cap_height, height(FLAT_SMALL) or USUAL_X_HEIGHT * cap_height, slope, off_centre)


def _stem_slope(glyphs: list[Floats]) -> float | None:
    """The median slope of steep edges, weighted by their height."""
    if not glyphs:
        return None
    edges = np.concatenate(glyphs)
    dx, dy = (edges[:, 1] - edges[:, 0]).T
    steep = np.abs(dx) < np.abs(dy)
    if not steep.any():
        return None
    return float(np.quantile(dx[steep] / dy[steep], 0.5, weights=np.abs(dy[steep]), method="inverted_cdf"))

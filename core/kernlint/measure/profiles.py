"""Side profiles: how far the ink is from each edge of a glyph, in horizontal bands."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kernlint.arrays import Floats, ramps
from kernlint.font.master import Master
from kernlint.measure.frame import Frame
from kernlint.measure.outlines import Outlines

BANDS = 64
BANDS_PER_CAP = 32
BASELINE_BAND = 14
CAP_BAND = BASELINE_BAND + BANDS_PER_CAP
# The baseline and the cap height lie mid-band, so that rounding never moves a flat edge into another band.
BAND_HEIGHTS = (np.arange(BANDS) - BASELINE_BAND) / BANDS_PER_CAP


@dataclass(frozen=True)
class Profiles:
    """A row for each glyph and a column for each band, bottom first, in cap heights; `inf` where there is no ink."""

    names: tuple[str, ...]
    left: Floats
    right: Floats
    advances: Floats
    frame: Frame

    @cached_property
    def index(self) -> dict[str, int]:
        return {name: row for row, name in enumerate(self.names)}

    def rows(self, names: Sequence[str]) -> list[int]:
        return [self.index[name] for name in names]

    def updated(self, fresh: "Profiles", names: Sequence[str]) -> "Profiles":
        """The profiles of these glyphs, from `fresh` where it has them."""
        rows = [fresh.index[name] if name in fresh.index else len(fresh.names) + self.index[name] for name in names]
        left, right, advances = (
            np.concatenate([getattr(x, part) for x in (fresh, self)])[rows] for part in ("left", "right", "advances")
        )
        return Profiles(tuple(names), left, right, advances, self.frame)

    def centred(self) -> tuple[Floats, Floats]:
        """Left and right, as if the designer had centred symmetric letters. Every gap stays as it is."""
        shift = np.float32(0 if self.frame.slope else self.frame.off_centre / self.frame.cap_height)
        return self.left - shift, self.right + shift


def measure_profiles(master: Master, names: Sequence[str], outlines: Outlines, frame: Frame) -> Profiles:
    edges, owners = outlines.all_edges(names)
    # Setting a slanted glyph upright moves it sideways by an arbitrary amount, which centring undoes.
    x = (edges[..., 0] - frame.slope * edges[..., 1] - (frame.off_centre if frame.slope else 0)) / frame.cap_height
    y = edges[..., 1] * (BANDS_PER_CAP / frame.cap_height) + BASELINE_BAND + 0.5
    bands = np.clip(np.floor(y + 1e-6), 0, BANDS - 1).astype(np.intp)

    # A band's extremes lie at the ends of edges, or where edges cross into the next band.
    crossings = np.abs(bands[:, 1] - bands[:, 0])
    edge = np.repeat(np.arange(len(edges)), crossings)
    border = np.minimum(bands[:, 0], bands[:, 1])[edge] + 1 + ramps(crossings)
    (x0, x1), (y0, y1) = x[edge].T, y[edge].T
    crossing_x = x0 + (x1 - x0) * np.clip((border - y0) / (y1 - y0), 0, 1)
    above = owners[edge] * BANDS + border
    cells = np.concatenate([owners * BANDS + bands[:, 0], above, above - 1])
    xs = np.concatenate([x[:, 0], crossing_x, crossing_x]).astype(np.float32)

    lowest = np.full(len(names) * BANDS, np.inf, np.float32)
    highest = -lowest
    np.minimum.at(lowest, cells, xs)
    np.maximum.at(highest, cells, xs)
    advances = np.array([master.glyphs[name].advance / frame.cap_height for name in names], np.float32)
    return Profiles(
        tuple(names), lowest.reshape(-1, BANDS), advances[:, None] - highest.reshape(-1, BANDS), advances, frame
    )

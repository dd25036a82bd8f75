"""A grid together with the models' verdicts on its cells."""

from functools import cached_property

import numpy as np

from kernlint.analysis.survey import Survey
from kernlint.arrays import Bools, Floats, Ints
from kernlint.font.direction import FIRST, SECOND, Pair
from kernlint.predict.grid import Grid
from kernlint.predict.inputs import VALUE_SCALE, fit_features
from kernlint.predict.verdicts import Verdicts

SUREST_LOGIT = 9
TELLING_SIZE = 0.03  # of the em
LEEWAY = 0.011  # of the em; too little to be reported in its turn
MOST_SUSPECTS = 2000  # for one rule
PLAINLY_DOUBTED, PLAINLY_SOUND = 0.5, -4.0  # log-odds
USE_IN_DOUBT = 0.15  # between two cells with one cause, what the commoner gains for each factor of e


class JudgedGrid:
    """Arrays have an item for each verdict. Values are in font units."""

    def __init__(self, survey: Survey, grid: Grid, verdicts: Verdicts) -> None:
        self.survey, self.grid, self.verdicts = survey, grid, verdicts
        self.kerning = survey.master.kerning_for(grid.rtl)
        self.rows, self.columns = verdicts.rows, verdicts.columns
        cap_height = survey.font.frame.cap_height
        self.values: Floats = grid.cells.values[self.rows, self.columns] * cap_height
        self.logits: Floats = verdicts.logits.clip(-SUREST_LOGIT, SUREST_LOGIT)
        self.by_shape: Floats = verdicts.by_shape * cap_height
        self.shares: Floats = grid.cells.shares[self.rows, self.columns]
        self.variant: Bools = grid.firsts.shapes.variant[self.rows] | grid.seconds.shapes.variant[self.columns]

    @cached_property
    def repairs(self) -> Floats:
        """The value that each should have if it is wrong.

        A flipped sign hints at the size that was meant, but no hint takes a value far from what the font suggests.
        """
        verdicts, cap_height = self.verdicts, self.survey.font.frame.cap_height
        repairs, leeway = verdicts.repairs * cap_height, LEEWAY * self.survey.master.units_per_em
        fallbacks = self.grid.cells.inherited[self.rows, self.columns] * self.variant * cap_height
        kerned = verdicts.kerned_values * cap_height
        leans_on_fallback = np.abs(repairs - fallbacks) < np.abs(repairs - kerned)
        return np.where(leans_on_fallback, repairs, np.clip(repairs, kerned - leeway, kerned + leeway))

    @cached_property
    def expected(self) -> Floats:
        """What other designers give these shapes, with as light or heavy a hand as this font has."""
        telling = (self.values != 0) & (self.shares > 0) & ~self.variant
        telling &= np.abs(self.by_shape) > TELLING_SIZE * self.survey.master.units_per_em
        strength = np.median(self.values[telling] / self.by_shape[telling]) if telling.sum() >= 10 else 1
        return self.by_shape * np.clip(strength, 0.5, 1.6)

    @cached_property
    def fits(self) -> Floats:
        """The white between each pair, kerned, less that of the font's reference pairs."""
        unkerned = fit_features(self.grid.firsts.shapes, self.grid.seconds.shapes)[self.rows, self.columns]
        return unkerned / VALUE_SCALE * self.survey.font.frame.cap_height + self.values

    @cached_property
    def on_unkerned_sides(self) -> tuple[Bools, Bools]:
        """Whether the first side has no kerning at all, and whether the second has none."""
        kerned = self.grid.cells.values != 0
        return ~kerned.any(axis=1)[self.rows], ~kerned.any(axis=0)[self.columns]

    def clears(self, pair: Pair, place: int) -> bool:
        """Whether the pair is unlike the rest of its groups, and was found sound by its own shapes."""
        cell = self.grid.firsts.side_of[pair[FIRST]], self.grid.seconds.side_of[pair[SECOND]]
        own = (self.rows == cell[0]) & (self.columns == cell[1])
        return bool(own.any() and not own[place] and self.logits[own][0] < PLAINLY_SOUND)

    def closeness(self, places: Ints) -> Floats:
        """From 0 for a pair with the gap of two round letters or more, to 1 for one that touches."""
        font, grid = self.survey.font, self.grid
        sides = grid.firsts.shapes.facing[self.rows[places]] + grid.seconds.shapes.facing[self.columns[places]]
        gaps = sides.min(axis=1, initial=np.inf) * font.frame.cap_height + self.values[places]
        return np.clip(1 - gaps / max(font.round_letter_gap, 0.02 * font.frame.cap_height), 0, 1)

    def distinct(self, suspect: Bools, logits: Floats) -> Ints:
        """Of the suspect cells that repeat one group value, the one that speaks for them.

        That is the group's own cell if it is plainly doubted, and else the most doubted.
        """
        places = np.flatnonzero(suspect)
        doubts = logits[places] + USE_IN_DOUBT * np.log(self.shares[places] + 1e-12)
        places = places[np.argsort(-doubts, kind="stable")[:MOST_SUSPECTS]]
        speaks_first = ~self.variant[places] & (logits[places] > PLAINLY_DOUBTED)
        places = np.concatenate([places[speaks_first], places[~speaks_first]])
        firsts, seconds = self.grid.firsts.mains[self.rows[places]], self.grid.seconds.mains[self.columns[places]]
        causes = (firsts << 42) + (seconds << 21) + np.rint(self.values[places] * 10).astype(np.int64)
        return places[np.sort(np.unique(causes, return_index=True)[1])]

"""A value for each entry that a master lacks, and how much the designer is likely to want it."""

from typing import NamedTuple

import numpy as np

from kernlint.arrays import Bools
from kernlint.font.direction import POSITIONS, Pair
from kernlint.font.kerning import Kerning
from kernlint.font.roles import Kind
from kernlint.predict.grid import Grid, build_grids
from kernlint.predict.verdicts import run_models
from kernlint.propose.progress import Progress, progress_of
from kernlint.propose.steering import HANDS
from kernlint.propose.unfinished import Unfinished

# The chance that this designer would kern a pair, from which it is proposed.
LIKELY_ENOUGH = 0.18  # in work not yet done; low, since designers overlook many
LIKELY_IN_AN_EXTENSION = 0.27  # designers kern a further script more sparingly than their first
PROBABLY_WANTED = 0.9  # amid finished work
SMALLEST_VALUE, NOTICEABLE = 0.005, 0.02  # of the em
RAREST_SHARE, READ_OFTEN = 1e-8, 1e-6
CLOSE = 0.015  # of the em; the spread at which a value counts as half sure


class Guess(NamedTuple):
    value: int
    chance: float
    """That this designer would kern the pair at all."""
    bar: float
    """The chance from which it is worth proposing."""
    spread: float
    """How far off the value may be, in ems."""
    share: float

    @property
    def confidence(self) -> float:
        return self.chance / (1 + (self.spread / CLOSE) ** 2 / 4)

    @property
    def gain(self) -> float:
        """For readers, as far as it can be foreseen."""
        return abs(self.value) * self.chance * (self.share + RAREST_SHARE)


def is_under_way(master: Unfinished, rtl: bool) -> bool:
    kerning = master.master.kerning_for(rtl)
    grid = next((grid for grid in master.predictions.grids if grid.rtl == rtl), None) if kerning.entries else None
    return grid is None or progress_of(master, grid, _decided(grid, kerning)).is_under_way


def guess_entries(master: Unfinished, rtl: bool) -> dict[Pair, Guess]:
    in_use = set(filter(master.usage.is_plausible, master.font.profiles.names))
    grid = next((grid for grid in build_grids(master.font, master.usage, in_use) if grid.rtl == rtl), None)
    return _guess(master, grid) if grid else {}


def _guess(master: Unfinished, grid: Grid) -> dict[Pair, Guess]:
    kerning, cells, em = master.master.kerning_for(grid.rtl), grid.cells, grid.style.em
    shares = (
        cells.shares
        if master.audience.is_general
        else master.audience.set_shares(grid.firsts.members, grid.seconds.members)
    )
    decided = _decided(grid, kerning)
    progress = progress_of(master, grid, decided)
    undone = _undone(master, grid, progress)
    spaces = np.logical_or.outer(*(grid.sides(p).shapes.kinds == Kind.SPACE for p in POSITIONS))
    met = (shares > RAREST_SHARE) | (grid.matrix.of_common_letters & (not master.audience.narrowed))
    asked = cells.judged & ~grid.matrix.variant & met & ~decided & ~spaces & _in_scope(master, grid)
    # In an extension the unkerned are no evidence, or they would vouch for each other.
    extension = undone & ~decided & (not progress.is_under_way)
    verdicts = run_models(master.predictions.models, grid.matrix.without(extension), asked, unfinished=True)

    places = verdicts.rows, verdicts.columns
    # With no entries nearby to follow, the two models know about the same, and their mean is nearer than either.
    is_alone = extension[places] | (not grid.is_kerned)
    values = np.where(is_alone, (verdicts.kerned_values + verdicts.by_shape) / 2, verdicts.kerned_values)
    chances = np.where(
        extension[places], np.sqrt(verdicts.kerned_chances * verdicts.shape_chances), verdicts.kerned_chances
    )
    values = np.where(values < 0, values * HANDS.get(master.steering.hand or "", 1), values)
    matters = (np.abs(values) >= NOTICEABLE * em) & (shares[places] > READ_OFTEN)
    bars = np.select(
        [extension[places], undone[places], matters], [LIKELY_IN_AN_EXTENSION, LIKELY_ENOUGH, PROBABLY_WANTED], np.inf
    )
    kept = np.abs(values) > SMALLEST_VALUE * em
    columns = (
        *places,
        values * master.font.frame.cap_height,
        chances,
        bars,
        verdicts.spreads / em,
        shares[places],
    )
    return {
        (grid.firsts.keys[row], grid.seconds.keys[column]): Guess(master.rounding.nearest(value), *others)
        for row, column, value, *others in zip(*(x[kept].tolist() for x in columns), strict=True)
    }


def _undone(master: Unfinished, grid: Grid, progress: Progress) -> Bools:
    """A glyph without any kerning may be new, or left alone on purpose. Naming it in a scope tells which."""
    named = _in_scope(master, grid) & (not master.scope.is_whole)
    return progress.untouched_classes | (progress.untouched_sides & named) | progress.is_under_way


def _in_scope(master: Unfinished, grid: Grid) -> Bools:
    return np.logical_or.outer(*(list(map(master.scope.has_any, grid.sides(p).members)) for p in POSITIONS))


def _decided(grid: Grid, kerning: Kerning) -> Bools:
    """An entry that exists, even as a zero, is the designer's decision."""
    zeros = Kerning({entry: 1 for entry, value in kerning.entries.items() if not value}, kerning.groups)
    return (grid.cells.values != 0) | (zeros.matrix(grid.firsts.keys, grid.seconds.keys) != 0)

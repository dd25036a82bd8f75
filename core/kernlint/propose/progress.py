"""Tells work not yet done from a deliberate zero, by how much of the kerning that the shapes call for is there."""

from typing import NamedTuple

import numpy as np

from kernlint.analysis.survey import Survey
from kernlint.arrays import Bools, Ints
from kernlint.font.direction import POSITIONS
from kernlint.font.roles import COMMON, LETTERS, Kind
from kernlint.measure.font import MODELLED_SCRIPTS, MeasuredFont
from kernlint.predict import inputs
from kernlint.predict.grid import Grid
from kernlint.predict.inputs import EXPECTED, KERNED, VALUE_SCALE
from kernlint.predict.models import Models

CALLED_FOR, PLAINLY_KERNED = 0.03, 0.5  # in cap heights, and the log-odds that a designer kerns such shapes
BEGUN, WELL_ALONG = 0.12, 0.35  # of the cells that call for kerning
FEWEST_CELLS, LARGE_CLASS = 4, 0.25  # the latter of the largest
TELLING_SIDES = 260
WORKED_ON = (*LETTERS, Kind.FIGURE, Kind.PUNCTUATION)


class Progress(NamedTuple):
    is_under_way: bool
    """Whether the font is at most partly kerned anywhere, so that any zero may be work to come."""
    untouched_classes: Bools
    """The cells of a script, of small capitals or of figures that nobody has begun."""
    untouched_sides: Bools
    """The cells of sides that have no entry at all."""


def progress_of(survey: Survey, grid: Grid, decided: Bools) -> Progress:
    """`decided` are the cells that have an entry, even a zero."""
    font, needed = survey.font, _called_for(survey.predictions.models, grid)
    classes = [_classes(font, grid, position) for position in POSITIONS]
    untouched, counts = np.zeros_like(decided), []
    for label in np.unique(np.concatenate(classes)):
        own_cells = np.logical_or.outer(*(own == label for own in classes))
        done = decided[needed & own_cells]
        if label >= 0 and len(done) >= FEWEST_CELLS:
            counts.append((len(done), done.sum()))
            untouched |= own_cells & (done.mean() < BEGUN)
    most = max((wanted for wanted, _ in counts), default=0)
    is_finished = any(wanted >= LARGE_CLASS * most and done >= WELL_ALONG * wanted for wanted, done in counts)
    sides = np.logical_or.outer(~decided.any(axis=1), ~decided.any(axis=0))
    return Progress(not is_finished, untouched, sides)


def _classes(font: MeasuredFont, grid: Grid, position: int) -> Ints:
    """Equal for sides of one script and kind. It is -1 for symbols, which many designers leave alone.

    A group of several scripts is of the one that the designer is likely to have begun with.
    """
    sides, scripts = grid.sides(position), (*MODELLED_SCRIPTS, COMMON)
    first_scripts = np.array([min(scripts.index(font.roles[x].script) for x in own) for own in sides.members])
    return np.where(np.isin(sides.shapes.kinds, WORKED_ON), first_scripts * len(Kind) + sides.shapes.kinds, -1)


def _called_for(models: Models, grid: Grid) -> Bools:
    rows, columns = (_telling(grid, position) for position in POSITIONS)
    part = grid.matrix.take(rows, columns)
    traits = models.kerning(*inputs.shape_inputs(part.firsts, part.seconds, part.style))[0]
    is_large = np.abs(traits[..., EXPECTED]) > CALLED_FOR * VALUE_SCALE
    needed = np.zeros_like(grid.cells.known)
    needed[np.ix_(rows, columns)] = is_large & (traits[..., KERNED] > PLAINLY_KERNED) & (part.cells.shares > 0)
    return needed & grid.cells.known


def _telling(grid: Grid, position: int) -> Ints:
    shapes = grid.sides(position).shapes
    mains = np.flatnonzero(~shapes.variant)
    return mains[np.argsort(-shapes.shares[mains], kind="stable")[:TELLING_SIDES]]

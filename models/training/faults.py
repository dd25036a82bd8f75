"""Plants the mistakes that the discriminator learns to see."""

import numpy as np

from kernlint.arrays import Floats, Ints
from kernlint.measure.fit import side_distances, side_shapes
from kernlint.predict.grid import Matrix
from kernlint.predict.inputs import INHERITED, VALUE, VALUE_SCALE, VARIANT

# In thousandths of an em.
SMALLEST_FAULT = 18
SHIFTS = (25, 100)
STRAYS = (30, 110)
KINDS = {"dropped": 0.36, "flipped": 0.2, "shifted": 0.42, "slipped digit": 0.02}
LONGEST_RUN = 5
STRAY_SHARE = 0.25  # of all faults: an entry where there should be none


def importance(matrix: Matrix) -> Floats:
    """How much each cell counts, in a loss and as a place for a fault: 1 for main sides that meet in text."""
    cells = matrix.cells
    repeats = matrix.variant & (cells.values == cells.inherited)
    return (cells.judged * np.where(cells.shares > 0, 1, 0.1) * np.where(repeats, 0.3, 1)).astype(np.float32)


def fault_chances(matrix: Matrix, weights: Floats) -> Floats:
    """Where a font's one fault would lie, over the flattened cells."""
    has_entry = (matrix.cells.values != matrix.cells.inherited * matrix.variant).ravel()
    chances = np.where(has_entry, 1 - STRAY_SHARE, STRAY_SHARE) * weights
    for part in (has_entry, ~has_entry):
        chances[part] /= weights[part].sum() + 20  # a font with a handful of entries does not have a fault in each
    return chances


def plant(cells: Floats, em: float, random: np.random.Generator) -> Floats:
    """A wrong value for each row of cell features. A forgotten exception leaves the inherited value."""
    values, absent = cells[:, VALUE], cells[:, INHERITED] * cells[:, VARIANT]
    unit, count = em * VALUE_SCALE / 1000, len(values)

    def amounts(limits: tuple[int, int]) -> Floats:
        return np.exp(random.uniform(np.log(limits[0]), np.log(limits[1]), count)) * unit

    shifted = values + amounts(SHIFTS) * random.choice([-1, 1], count)
    stray = values + amounts(STRAYS) * random.choice([-1, 1], count, p=[0.65, 0.35])
    kinds = random.choice(len(KINDS), count, p=list(KINDS.values()))
    wrong = np.choose(kinds, [absent, -values, shifted, values * 10])
    wrong = np.where(np.abs(wrong - values) < SMALLEST_FAULT * unit, shifted, wrong)
    return np.where(values == absent, stray, wrong).astype(np.float32)


def wrong_run(matrix: Matrix, random: np.random.Generator) -> tuple[Ints, Ints]:
    """The cells of one side with a few like partners: a value that was copied along, or left stale by a redrawing."""
    eligible = matrix.cells.judged & ~matrix.variant & (matrix.cells.shares > 0)
    if not eligible.any():
        return np.zeros(0, int), np.zeros(0, int)
    row, column = random.choice(np.argwhere(eligible))
    along_row = random.random() < 0.5
    partners, anchor, line = (
        (matrix.seconds, column, eligible[row]) if along_row else (matrix.firsts, row, eligible[:, column])
    )
    shapes, candidates = side_shapes(partners.facing), np.flatnonzero(line)
    distances = side_distances(shapes[candidates], shapes[anchor]) + (
        partners.kinds[candidates] != partners.kinds[anchor]
    )
    run = candidates[np.argsort(distances)[: random.integers(2, LONGEST_RUN + 1)]]
    return (np.full(len(run), row), run) if along_row else (run, np.full(len(run), column))


def run_shift(em: float, random: np.random.Generator) -> float:
    return random.uniform(*STRAYS) * random.choice([-1, 1], p=[0.7, 0.3]) * em * VALUE_SCALE / 1000

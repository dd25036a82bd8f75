"""Plants the mistakes that the discriminator learns to see."""

import numpy as np

from kernlint.arrays import Floats
from kernlint.predict.grid import Matrix
from kernlint.predict.inputs import INHERITED, VALUE, VALUE_SCALE, VARIANT

# In thousandths of an em.
SMALLEST_FAULT = 18
SHIFTS = (25, 100)
STRAYS = (30, 110)
KINDS = {"dropped": 0.36, "flipped": 0.2, "shifted": 0.42, "slipped digit": 0.02}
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

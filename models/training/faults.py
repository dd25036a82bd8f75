"""Plants the mistakes that the discriminator learns to see."""

import numpy as np

from kernlint.arrays import Bools, Floats
from kernlint.predict.grid import Matrix
from kernlint.predict.inputs import INHERITED, VALUE, VALUE_SCALE, VARIANT

# In thousandths of an em.
SHIFTS = (25, 100)
STRAYS = (30, 110)
GROSS, GROSS_SHARE = (100, 1000), 0.08  # of the shifts and strays
# Each kind's share of all faults, and the size that an entry needs before that fault in it shows.
KINDS = {"dropped": (0.37, 35), "flipped": (0.1, 20), "shifted": (0.29, 8), "slipped digit": (0.015, 8)}
STRAY_SHARE = 1 - sum(share for share, _ in KINDS.values())  # an entry where there should be none
COMMON_SHARE = 5e-7  # of running text


def importance(matrix: Matrix, unfinished: bool = False) -> Floats:
    """How much each cell counts, in a loss and as a place for a fault: 1 for main sides that are common in text."""
    cells = matrix.cells
    repeats = matrix.variant & (cells.values == cells.inherited)
    met = (cells.shares > 0) | (matrix.of_common_letters & unfinished)
    use = np.select([cells.shares > COMMON_SHARE, met], [1, 0.5], 0.07)
    return (cells.judged * use * np.where(repeats, 0.3, 1)).astype(np.float32)


def group_pairs_in_text(matrix: Matrix) -> Bools:
    return matrix.cells.judged & ~matrix.variant & (matrix.cells.shares > 0)


def fault_chances(matrix: Matrix, weights: Floats) -> Floats:
    """Where a font's one fault would lie: a row for each flattened cell, a column for each kind, and one for strays."""
    sizes = np.abs(matrix.cells.values - matrix.cells.inherited * matrix.variant).reshape(-1, 1) / matrix.style.em
    shares, smallest = np.array(list(KINDS.values()), np.float32).T
    fitting = np.column_stack([np.clip(2 * sizes * 1000 / smallest - 1.2, 0, 1), sizes == 0]) * weights[:, None]
    # A font with a handful of entries does not have a fault in each.
    return fitting * (np.append(shares, STRAY_SHARE) / (fitting.sum(axis=0) + 20))


def plant(cells: Floats, chances: Floats, em: float, random: np.random.Generator) -> Floats:
    """A wrong value for each row of cell features and `fault_chances`. A forgotten exception leaves the inherited."""
    values, absent = cells[:, VALUE], cells[:, INHERITED] * cells[:, VARIANT]
    unit, count = em * VALUE_SCALE / 1000, len(values)

    shifted = values + fault_sizes(SHIFTS, count, random) * unit * random.choice([-1, 1], count)
    stray = values + fault_sizes(STRAYS, count, random) * unit * random.choice([-1, 1], count, p=[0.65, 0.35])
    running = np.cumsum(chances, axis=1)
    kinds = (running < random.random((count, 1)) * running[:, -1:]).sum(axis=1)
    return np.choose(kinds, [absent, -values, shifted, values * 10, stray]).astype(np.float32)


def fault_sizes(usual: tuple[int, int], count: int, random: np.random.Generator) -> Floats:
    """In thousandths of an em: mostly within the usual limits, and now and then gross."""
    slight, gross = (np.exp(random.uniform(np.log(low), np.log(high), count)) for low, high in (usual, GROSS))
    return np.where(random.random(count) < GROSS_SHARE, gross, slight)

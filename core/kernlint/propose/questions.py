"""Chooses the pairs whose values would tell most about a designer's manner."""

import numpy as np

from kernlint.arrays import Floats
from kernlint.font.direction import POSITIONS, Pair
from kernlint.measure.fit import side_distances, side_shapes
from kernlint.propose.draft import Draft

MOST_CANDIDATES = 1500
USE_POWER, LEAST_USE = 0.15, 1e-7
LIKENESS_RANGE = 0.12  # in cap heights: sides that are this far apart tell a third of what equal ones do
OWN_SIDE_ONLY = 0.2  # what a pair tells of one that has only one side like its own
WHIM = 0.15  # the part of a value that tells of no other pair


def telling_cells(draft: Draft, number: int) -> list[Pair]:
    """Each in turn is the one that would remove most of the doubt that the earlier ones leave, weighted by use."""
    guesses = {cell: guess for cell, guess in draft.guesses.items() if np.isfinite(guess.bar)}
    stakes = {cell: x.chance * abs(x.value) ** 0.5 * (x.share + LEAST_USE) ** USE_POWER for cell, x in guesses.items()}
    cells = sorted(stakes, key=lambda cell: -stakes[cell])[:MOST_CANDIDATES]
    if not cells:
        return []
    first, second = (_likeness(draft, [cell[position] for cell in cells], position) for position in POSITIONS)
    doubt = OWN_SIDE_ONLY * (first + second) + (1 - 2 * OWN_SIDE_ONLY) * first * second
    weights, chances = np.array([(stakes[cell], guesses[cell].chance) for cell in cells], np.float32).T
    chosen: list[int] = []
    for _ in range(min(number, len(cells))):
        gains = doubt**2 @ weights / (doubt.diagonal() + WHIM) * chances
        gains[chosen] = -1
        chosen.append(best := int(gains.argmax()))
        doubt -= np.outer(doubt[best], doubt[best] / (doubt[best, best] + WHIM))
    return [cells[at] for at in chosen]


def _likeness(draft: Draft, keys: list[str], position: int) -> Floats:
    font = draft.master.font
    distinct, places = np.unique(keys, return_inverse=True)
    leads = [next(x for x in draft.grouped.members(key) if x in font.profiles.index) for key in distinct.tolist()]
    shapes = side_shapes(font.facing(leads, position, draft.rtl, bare=True))
    kinds = np.array([font.roles[name].kind for name in leads])
    likeness = np.exp(-side_distances(shapes[:, None], shapes) / LIKENESS_RANGE) * np.where(
        kinds[:, None] == kinds, 1, 0.5
    )
    return likeness[places][:, places].astype(np.float32)

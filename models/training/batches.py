"""Turns a font's matrix into the tensors of one step."""

from dataclasses import dataclass, replace

import numpy as np
import torch
from torch import Tensor

from kernlint.arrays import Bools, Floats, Ints
from kernlint.predict import inputs
from kernlint.predict.grid import Matrix

from .faults import fault_chances, group_pairs_in_text, importance, plant
from .wide_faults import whole_class, whole_side, wide_fault

WIDE_STEPS = 0.6  # how often a wide fault is planted
WIDE_CELL_WEIGHT, MOST_WIDE_WEIGHT = 0.012, 0.12  # each of its cells' share of all faults, and that of them all
MOST_WIDE_CELLS = 96
NOTICEABLE = 0.025  # of the em
HIDDEN_STEPS, HIDDEN_FAVOUR = 0.45, 0.7  # how often an unfinished font lacks just one block, and that block's weight
FAULTY_EVIDENCE = 20  # the most faults among the other cells


@dataclass(frozen=True)
class Batch:
    shapes: tuple[Tensor, ...]
    """The kerning model's arguments."""
    cells: Tensor
    evidence_cells: Tensor
    first_families: Tensor
    second_families: Tensor
    cell_weights: Tensor
    rows: Tensor
    columns: Tensor
    planted: Tensor
    """A wrong value for each queried cell."""
    sound_weights: Tensor
    fault_weights: Tensor
    unfinished: bool


def make_batch(matrix: Matrix, random: np.random.Generator, queries: int, unfinished: bool = False) -> Batch:
    """Draws the cells to query, kerned ones more often, with weights that undo that bias."""
    hidden = _hidden_block(matrix, random) if unfinished else None
    # Exceptions come last in a font's making, and are not proposed.
    cell_weights = importance(matrix, unfinished) * ~(matrix.variant & unfinished)
    matter = (cell_weights if hidden is None else _favouring(cell_weights, hidden)).ravel()
    by_kind = fault_chances(matrix, matter)
    faults = by_kind.sum(axis=1)
    chances = (matter / matter.sum() + faults / (faults.sum() + 1e-9)).astype(float)
    chances /= chances.sum()
    cells = inputs.cell_features(matrix)
    if unfinished:
        evidence = _unfinish(matrix, random) if hidden is None else inputs.cell_features(matrix.without(hidden), True)
    else:
        evidence = _spoil(cells, by_kind, matrix.style.em, random)
    is_wide = not unfinished and random.random() < WIDE_STEPS
    wide = _plant_widely(matrix, evidence, random) if is_wide else np.zeros(0, int)
    queries -= len(wide)
    places = np.searchsorted(np.cumsum(chances), (np.arange(queries) + random.random()) / queries * 0.999999)
    counts = 1 / (chances[places] * queries)
    rows, columns = np.divmod(np.concatenate([places, wide]), cells.shape[1])
    slips = plant(cells[rows[:queries], columns[:queries]], by_kind[places], matrix.style.em, random)
    planted = np.concatenate([slips, evidence[rows[queries:], columns[queries:], inputs.VALUE]])
    wide_weight = min(WIDE_CELL_WEIGHT, MOST_WIDE_WEIGHT / max(len(wide), 1))
    sound_weights = np.pad(matter[places] * counts, (0, len(wide)))
    fault_weights = np.pad(faults[places] * counts, (0, len(wide)), constant_values=wide_weight)
    return Batch(
        tuple(map(torch.from_numpy, inputs.shape_inputs(matrix.firsts, matrix.seconds, matrix.style))),
        _floats(cells),
        _floats(evidence),
        _floats(matrix.first_mains),
        _floats(matrix.second_mains),
        _floats(cell_weights),
        torch.from_numpy(rows),
        torch.from_numpy(columns),
        _floats(planted),
        _floats(sound_weights),
        _floats(fault_weights),
        unfinished,
    )


def _plant_widely(matrix: Matrix, evidence: Floats, random: np.random.Generator) -> Ints:
    """Puts a wide fault into the evidence. Returns the flat places of some cells in which it shows."""
    block, wrong = wide_fault(matrix, random)
    evidence[block, inputs.VALUE] = wrong[block] * inputs.VALUE_SCALE
    variants = block & matrix.variant
    evidence[variants, inputs.INHERITED] = evidence[variants, inputs.VALUE]
    shows = np.abs(wrong - matrix.cells.values) > NOTICEABLE * matrix.style.em
    return random.permutation(np.flatnonzero(block & shows & group_pairs_in_text(matrix)))[:MOST_WIDE_CELLS]


def _hidden_block(matrix: Matrix, random: np.random.Generator) -> Bools | None:
    """Cells to be told from the rest of the font alone, as when a check doubts them all."""
    if random.random() > HIDDEN_STEPS:
        return None
    return (whole_side if random.random() < 0.5 else whole_class)(matrix, random)


def _favouring(weights: Floats, block: Bools) -> Floats:
    inside = weights * block
    favour = min(weights.sum() / (inside.sum() + 1e-6), 30)
    return ((1 - HIDDEN_FAVOUR) * weights + HIDDEN_FAVOUR * favour * inside).astype(np.float32)


def _spoil(cells: Floats, chances: Floats, em: float, random: np.random.Generator) -> Floats:
    """Faults in the evidence, so that one bad pair does not put its neighbours under suspicion."""
    chosen = random.random(len(chances)) < chances.sum(axis=1) * random.uniform(0, FAULTY_EVIDENCE)
    spoiled = cells.reshape(len(chances), -1).copy()
    spoiled[chosen, inputs.VALUE] = plant(spoiled[chosen], chances[chosen], em, random)
    return spoiled.reshape(cells.shape)


def _unfinish(matrix: Matrix, random: np.random.Generator) -> Floats:
    """The font with only some of its group kerning, from none to nearly all, and no exceptions yet."""
    kept = max(random.uniform(-0.2, 1), 0) ** 1.5
    rows, columns = matrix.first_mains, matrix.second_mains
    values = matrix.cells.inherited * (random.random((rows.max() + 1, columns.max() + 1))[rows][:, columns] < kept)
    cells = replace(matrix.cells, values=values, inherited=values)
    return inputs.cell_features(replace(matrix, cells=cells), unfinished=True)


def _floats(array: Floats | Ints) -> Tensor:
    return torch.from_numpy(np.ascontiguousarray(array, np.float32))

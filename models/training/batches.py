"""Turns a font's matrix into the tensors of one step."""

from dataclasses import dataclass, replace

import numpy as np
import torch
from torch import Tensor

from kernlint.arrays import Floats, Ints
from kernlint.predict import inputs
from kernlint.predict.grid import Matrix

from .faults import fault_chances, importance, plant, run_shift, wrong_run

RUN_STEPS, RUN_WEIGHT = 0.5, 0.04  # how often a run of faults is planted, and its share of all faults then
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
    # Exceptions come last in a font's making, and are not proposed.
    matter = (importance(matrix, unfinished) * ~(matrix.variant & unfinished)).ravel()
    by_kind = fault_chances(matrix, matter)
    faults = by_kind.sum(axis=1)
    chances = (matter / matter.sum() + faults / (faults.sum() + 1e-9)).astype(float)
    chances /= chances.sum()
    has_run = not unfinished and random.random() < RUN_STEPS
    run = wrong_run(matrix, random) if has_run else (np.zeros(0, int),) * 2
    queries -= len(run[0])
    places = np.searchsorted(np.cumsum(chances), (np.arange(queries) + random.random()) / queries * 0.999999)
    counts = 1 / (chances[places] * queries)
    cells = inputs.cell_features(matrix)
    rows, columns = np.divmod(places, cells.shape[1])
    planted = plant(cells[rows, columns], by_kind[places], matrix.style.em, random)
    sound_weights, fault_weights = matter[places] * counts, faults[places] * counts
    evidence = _unfinish(matrix, random) if unfinished else _spoil(cells, by_kind, matrix.style.em, random)
    if has_run:
        evidence[*run, inputs.VALUE] = cells[*run, inputs.VALUE] + run_shift(matrix.style.em, random)
        rows, columns = (np.concatenate(pair) for pair in zip((rows, columns), run, strict=True))
        planted = np.concatenate([planted, evidence[*run, inputs.VALUE]])
        sound_weights = np.pad(sound_weights, (0, len(run[0])))
        fault_weights = np.pad(fault_weights, (0, len(run[0])), constant_values=RUN_WEIGHT / max(len(run[0]), 1))
    return Batch(
        tuple(map(torch.from_numpy, inputs.shape_inputs(matrix.firsts, matrix.seconds, matrix.style))),
        _floats(cells),
        _floats(evidence),
        _floats(matrix.first_mains),
        _floats(matrix.second_mains),
        _floats(matter.reshape(cells.shape[:2])),
        torch.from_numpy(rows),
        torch.from_numpy(columns),
        _floats(planted),
        _floats(sound_weights),
        _floats(fault_weights),
        unfinished,
    )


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

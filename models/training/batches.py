"""Turns a font's matrix into the tensors of one step."""

from dataclasses import dataclass, replace

import numpy as np
import torch
from torch import Tensor

from kernlint.arrays import Floats, Ints
from kernlint.predict import inputs
from kernlint.predict.grid import Matrix
from kernlint.predict.sides import Shapes

from .faults import fault_chances, importance, plant, run_shift, wrong_run
from .settings import Settings

FORGOTTEN_NAMES = 0.15
RUN_STEPS, RUN_WEIGHT = 0.5, 0.04  # how often a run of faults is planted, and its share of all faults then
FAULTY_EVIDENCE = 0.01  # of the kerned cells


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
    matter = (importance(matrix) * ~(matrix.variant & unfinished)).ravel()
    faults = fault_chances(matrix, matter)
    chances = (matter / matter.sum() + faults / faults.sum()).astype(float)
    chances /= chances.sum()
    places = np.searchsorted(np.cumsum(chances), (np.arange(queries) + random.random()) / queries * 0.999999)
    counts = 1 / (chances[places] * queries)
    cells = inputs.cell_features(matrix)
    rows, columns = np.divmod(places, cells.shape[1])
    planted = plant(cells[rows, columns], matrix.style.em, random)
    sound_weights, fault_weights = matter[places] * counts, faults[places] * counts
    evidence = _unfinish(matrix, random) if unfinished else _spoil(cells, matrix.style.em, random)
    if not unfinished and random.random() < RUN_STEPS:
        run = wrong_run(matrix, random)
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


def vary(matrix: Matrix, settings: Settings, random: np.random.Generator) -> Matrix:
    """A part of the font, as if drawn wider or narrower, tracked, and kerned with a lighter or heavier hand."""
    matrix = matrix.take(_crop(matrix.firsts, settings, random), _crop(matrix.seconds, settings, random))
    stretch, strength = np.exp(random.normal(0, [0.07, 0.1])).astype(np.float32)
    tracking = np.float32(random.normal(0, 0.006))
    cells, (first_references, second_references) = matrix.cells, matrix.style.references
    firsts, seconds, first_references, second_references = (
        redraw(shapes, stretch, tracking, random)
        for shapes in (matrix.firsts, matrix.seconds, first_references, second_references)
    )
    return replace(
        matrix,
        firsts=firsts,
        seconds=seconds,
        cells=replace(cells, values=cells.values * stretch * strength, inherited=cells.inherited * stretch * strength),
        style=replace(matrix.style, references=(first_references, second_references)),
    )


def redraw(shapes: Shapes, stretch: np.float32, tracking: np.float32, random: np.random.Generator) -> Shapes:
    return replace(
        shapes,
        facing=shapes.facing * stretch + tracking,
        opposite=shapes.opposite * stretch + tracking,
        advances=shapes.advances * stretch + 2 * tracking,
        reference_white=shapes.reference_white * stretch + 2 * tracking,
        characters=shapes.characters * (random.random(len(shapes.characters)) > FORGOTTEN_NAMES),
    )


def _crop(shapes: Shapes, settings: Settings, random: np.random.Generator) -> Ints:
    """Common sides are the likeliest to stay."""
    merit = 5 * inputs.commonness(shapes.shares) - 1.5 * shapes.variant + random.gumbel(size=len(shapes.shares))
    return np.sort(np.argsort(-merit)[: round(settings.sides * random.uniform(0.6, 1))])


def _spoil(cells: Floats, em: float, random: np.random.Generator) -> Floats:
    """Faults in the evidence, so that one bad pair does not put its neighbours under suspicion."""
    has_entry = cells[..., inputs.VALUE] != cells[..., inputs.INHERITED]
    chosen = random.random(has_entry.shape) < FAULTY_EVIDENCE * np.where(has_entry, 1, 0.05)
    spoiled = cells.copy()
    spoiled[chosen, inputs.VALUE] = plant(cells[chosen], em, random)
    return spoiled


def _unfinish(matrix: Matrix, random: np.random.Generator) -> Floats:
    """The font with only some of its group kerning, from none to nearly all, and no exceptions yet."""
    kept = max(random.uniform(-0.2, 1), 0) ** 1.5
    rows, columns = matrix.first_mains, matrix.second_mains
    values = matrix.cells.inherited * (random.random((rows.max() + 1, columns.max() + 1))[rows][:, columns] < kept)
    cells = replace(matrix.cells, values=values, inherited=values)
    return inputs.cell_features(replace(matrix, cells=cells), unfinished=True)


def _floats(array: Floats | Ints) -> Tensor:
    return torch.from_numpy(np.ascontiguousarray(array, np.float32))

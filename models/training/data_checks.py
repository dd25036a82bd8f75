"""Splits the corpus by design, and looks for what would spoil a training run."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from kernlint.arrays import Floats
from kernlint.font.roles import Kind
from kernlint.measure.fit import limit_depth
from kernlint.measure.font import TRAINED_SCRIPTS
from kernlint.predict import inputs

from .corpus import Sample
from .settings import Settings

FEW_DESIGNS = 20
HARDLY_KERNED = 30  # pairs
NEAR_COPY = 0.002  # the mean difference of the compared profiles, in cap heights


@dataclass(frozen=True)
class Split:
    training: list[Sample]
    held_out: list[Sample]


def split_by_design(samples: Sequence[Sample], settings: Settings) -> Split:
    def is_held_out(design: str) -> bool:
        if design in settings.held_out_designs + settings.training_designs:
            return design in settings.held_out_designs
        digest = hashlib.sha256(f"{settings.seed} {design}".encode()).digest()
        return int.from_bytes(digest[:4]) < settings.held_out_share * 2**32

    return Split([s for s in samples if not is_held_out(s.design)], [s for s in samples if is_held_out(s.design)])


def find_errors(split: Split, settings: Settings) -> Iterator[str]:
    for design in sorted(set(settings.held_out_designs) & set(settings.training_designs)):
        yield f"design {design} is named on both sides of the split"
    for sample in split.training + split.held_out:
        matrix = sample.matrix
        arrays = *inputs.shape_inputs(matrix.firsts, matrix.seconds, matrix.style), inputs.cell_features(matrix)
        if not all(np.isfinite(array).all() for array in arrays):
            yield f"{sample.name}: a measurement or a kerning value is NaN or infinite"
        if sample.empty_letters:
            yield f"{sample.name}: empty outlines for {' '.join(sample.empty_letters)}"
    held_out = {sample.design for sample in split.held_out}
    for one, other, distance in _look_alikes(split.training + split.held_out):
        if distance < 1e-6 and (one.design in held_out) != (other.design in held_out):
            yield f"one design is on both sides of the split: {one.name} has the outlines of {other.name}"
    if not any(sample.kerned_pairs for sample in split.training):
        yield "there is no kerned font to train on"


def find_warnings(split: Split) -> Iterator[str]:
    for number, script in enumerate(TRAINED_SCRIPTS):
        designs = {sample.design for sample in split.training if _kerns(sample, "scripts", number)}
        if len(designs) < FEW_DESIGNS:
            yield f"thin coverage: {len(designs)} training designs kern {script}"
    designs = {sample.design for sample in split.training if _kerns(sample, "kinds", Kind.SMALL_CAP)}
    if len(designs) < FEW_DESIGNS:
        yield f"thin coverage: {len(designs)} training designs kern small capitals"
    if not split.held_out:
        yield "no design is held out, so there are no held-out figures"
    for one, other, _ in _look_alikes(split.training + split.held_out):
        yield f"near-copies: {one.name} and {other.name}"
    for sample in split.training:
        if sample.kerned_pairs < HARDLY_KERNED and not sample.rtl:
            yield f"hardly any kerning: {sample.name} has {sample.kerned_pairs} kerned pairs that occur in text"


def _kerns(sample: Sample, attribute: str, value: int) -> bool:
    matrix = sample.matrix
    rows, columns = (getattr(shapes, attribute) == value for shapes in (matrix.firsts, matrix.seconds))
    return int(np.count_nonzero(matrix.cells.values[rows][:, columns])) >= 10


def _look_alikes(samples: Sequence[Sample]) -> Iterator[tuple[Sample, Sample, float]]:
    """The closest two fonts of each pair of designs that are nearly the same."""
    compared = [sample for sample in samples if len(sample.fingerprint)]
    prints: Floats = np.array([limit_depth(sample.fingerprint, 0.5)[1].ravel() for sample in compared])
    closest: dict[tuple[str, str], tuple[Sample, Sample, float]] = {}
    for index, one in enumerate(compared):
        distances = np.abs(prints[:index] - prints[index]).mean(axis=1)
        for at in np.flatnonzero(distances < NEAR_COPY):
            other, key = compared[at], (compared[at].design, one.design)
            if other.design != one.design and (key not in closest or distances[at] < closest[key][2]):
                closest[key] = one, other, float(distances[at])
    yield from closest.values()

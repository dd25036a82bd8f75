"""Writes the trained models as ONNX, and makes sure that they give what PyTorch gives."""

import math
import warnings
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from kernlint.errors import KernlintError
from kernlint.predict.grid import Matrix
from kernlint.predict.inputs import VALUE
from kernlint.predict.margins import Margins, spacing_inputs
from kernlint.predict.models import Model, runtime

from .batches import make_batch
from .calibration import ASSUMED_FAULTS, Calibration
from .discriminator import Discriminator
from .group_faults import MoveExamples
from .group_model import GroupModel
from .neighbours import Lines
from .pair_models import TRAINING_FAULTS, PairModels
from .spacing_model import SpacingModel

OPSET, IR_VERSION = 17, 8
TOLERANCE = 0.01  # in model units, where it is 0.7/1000 em, and in logits
# Each input's name, and the names of its axes that vary.
KERNING_INPUTS = {
    "firsts": ["rows"], "first_characters": ["rows"], "seconds": ["columns"], "second_characters": ["columns"],
    "style": [], "fit": ["rows", "columns"],
}  # fmt: skip
DISCRIMINATOR_INPUTS = {
    "first_codes": ["rows"], "traits": ["rows", "columns"], "cells": ["rows", "columns"],
    "evidence_codes": ["evidence_rows"], "evidence_traits": ["evidence_rows", "columns"],
    "evidence_cells": ["evidence_rows", "columns"], "second_codes": ["columns"],
    "row_families": ["rows"], "evidence_row_families": ["evidence_rows"],
    "column_families": ["columns"], "evidence_column_families": ["evidence_columns"],
    "query_rows": ["queries"], "query_columns": ["queries"],
}  # fmt: skip
SPACING_INPUTS = {
    "sides": ["sides"], "characters": ["sides"], "whites": ["sides"], "evidence": ["sides", "sides"],
    "opposites": ["sides"],
}  # fmt: skip
VERDICT_OUTPUTS = ["logits", "repairs", "centres", "spreads", "kerned_chances", "kerned_values"]


class Verdict(nn.Module):
    """The discriminator, judging each queried cell's present value."""

    def __init__(self, discriminator: Discriminator, calibration: Calibration) -> None:
        super().__init__()
        self.discriminator, self.calibration = discriminator, calibration

    def forward(self, *arguments: Tensor) -> tuple[Tensor, ...]:
        first_codes, traits, cells, evidence_codes, evidence_traits, evidence_cells, second_codes = arguments[:7]
        row_families, evidence_row_families, column_families, evidence_column_families, rows, columns = arguments[7:]
        leading_codes = second_codes[: evidence_column_families.shape[0]]
        belief = self.discriminator(
            Lines(first_codes, evidence_codes, row_families, evidence_row_families, rows),
            Lines(second_codes, leading_codes, column_families, evidence_column_families, columns),
            (traits, cells),
            (evidence_traits, evidence_cells),
        )
        values = cells[:, :, VALUE].flatten().index_select(0, rows * cells.shape[1] + columns)
        logits, repairs = self.discriminator.judge(belief, values)
        logits = (logits + math.log(ASSUMED_FAULTS / TRAINING_FAULTS)) * self.calibration.slope + self.calibration.shift
        return logits, repairs, *belief.centre_and_spread(), *belief.if_kerned()


def export_pair_models(models: PairModels, example: Matrix, folder: Path, calibration: Calibration) -> float:
    """Returns the largest difference from PyTorch, on a part of the example with other sizes than those traced."""
    height, width = example.cells.values.shape
    traced, compared = (_arguments(models, m) for m in (example, example.take(slice(height - 3), slice(width - 5))))
    jobs = (
        ("kerning.onnx", models.kerning, KERNING_INPUTS, ["traits", "first_codes", "second_codes"]),
        ("discriminator.onnx", Verdict(models.discriminator, calibration), DISCRIMINATOR_INPUTS, VERDICT_OUTPUTS),
    )
    return max(
        _export(folder / name, module, axes, outputs, tracing, comparing)
        for (name, module, axes, outputs), tracing, comparing in zip(jobs, traced, compared, strict=True)
    )


def export_spacing_model(model: SpacingModel, example: Margins, folder: Path) -> float:
    parts = example, example.take(np.arange(len(example.glyphs) - 2))
    traced, compared = ([torch.from_numpy(x) for x in spacing_inputs(part, part.letters >= 0)] for part in parts)
    return _export(folder / "spacing.onnx", model, SPACING_INPUTS, ["logits", "expected", "spreads"], traced, compared)


def export_group_model(model: GroupModel, example: MoveExamples, folder: Path) -> float:
    traced = [torch.from_numpy(x) for x in (example.features, example.characters, example.allowed)]
    axes = {name: ["glyphs"] for name in ("features", "characters", "allowed")}
    return _export(folder / "groups.onnx", model, axes, ["logits"], traced, [x[1:] for x in traced])


def _export(
    path: Path,
    module: nn.Module,
    axes: dict[str, list[str]],
    outputs: list[str],
    traced: Sequence[Tensor],
    compared: Sequence[Tensor],
) -> float:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        torch.onnx.export(
            module.eval(),
            tuple(traced),
            path,
            input_names=list(axes),
            output_names=outputs,
            dynamic_axes={name: dict(enumerate(names)) for name, names in axes.items()},
            opset_version=OPSET,
            dynamo=False,
        )
    model = onnx.load(path)
    model.ir_version = IR_VERSION
    for output in model.graph.output:
        for dimension in output.type.tensor_type.shape.dim:
            dimension.Clear()  # the tracer records the example's sizes
    # Folding constants now, with standard operators only, saves every check from doing it.
    options = runtime().SessionOptions()
    options.graph_optimization_level = runtime().GraphOptimizationLevel.ORT_ENABLE_BASIC
    options.optimized_model_filepath = str(path)
    runtime().InferenceSession(model.SerializeToString(), options, ["CPUExecutionProvider"])
    with torch.no_grad():
        expected = module(*compared)
    found = Model(path)(*(tensor.numpy() for tensor in compared))
    difference = float(np.max([np.abs(a.numpy() - b).max() for a, b in zip(expected, found, strict=True)]))
    if not difference <= TOLERANCE:
        raise KernlintError(f"{path} differs from PyTorch by {difference:.4f}")
    return difference


def _arguments(models: PairModels, matrix: Matrix) -> tuple[Sequence[Tensor], Sequence[Tensor]]:
    batch = make_batch(matrix, np.random.default_rng(0), 256)
    with torch.no_grad():
        traits, firsts, seconds = models.kerning(*batch.shapes)
    evidence = [tensor[:-2].clone() for tensor in (firsts, traits, batch.cells)]
    families = [part.clone() for whole in (batch.first_families, batch.second_families) for part in (whole, whole[:-2])]
    return batch.shapes, (firsts, traits, batch.cells, *evidence, seconds, *families, batch.rows, batch.columns)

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
from kernlint.predict.models import Model

from .batches import make_batch
from .discriminator import Discriminator
from .trainer import TRAINING_FAULTS, Models

ASSUMED_FAULTS = 50
"""The faults a font that a confidence assumes."""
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
    "rows_apart": ["rows", "evidence_rows"], "columns_apart": ["columns", "evidence_columns"],
    "query_rows": ["queries"], "query_columns": ["queries"],
}  # fmt: skip
VERDICT_OUTPUTS = ["logits", "repairs", "centres", "spreads", "kerned_chances", "kerned_values"]


class Verdict(nn.Module):
    """The discriminator, judging each queried cell's present value."""

    def __init__(self, discriminator: Discriminator) -> None:
        super().__init__()
        self.discriminator = discriminator

    def forward(self, *arguments: Tensor) -> tuple[Tensor, ...]:
        belief = self.discriminator(*arguments)
        cells, rows, columns = arguments[2], arguments[-2], arguments[-1]
        values = cells[:, :, VALUE].flatten().index_select(0, rows * cells.shape[1] + columns)
        logits, repairs = self.discriminator.judge(belief, values)
        logits = logits + math.log(ASSUMED_FAULTS / TRAINING_FAULTS)
        return logits, repairs, *belief.centre_and_spread(), *belief.if_kerned()


def export(models: Models, example: Matrix, folder: Path) -> float:
    """Returns the largest difference from PyTorch, on a part of the example with other sizes than those traced."""
    height, width = example.cells.values.shape
    traced, compared = (_arguments(models, m) for m in (example, example.take(slice(height - 3), slice(width - 5))))
    jobs = (
        ("kerning.onnx", models.kerning, KERNING_INPUTS, ["traits", "first_codes", "second_codes"]),
        ("discriminator.onnx", Verdict(models.discriminator), DISCRIMINATOR_INPUTS, VERDICT_OUTPUTS),
    )
    return max(
        export_module(folder / name, module, axes, outputs, tracing, comparing)
        for (name, module, axes, outputs), tracing, comparing in zip(jobs, traced, compared, strict=True)
    )


def export_module(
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
    onnx.save(model, path)
    with torch.no_grad():
        expected = module(*compared)
    found = Model(path)(*(tensor.numpy() for tensor in compared))
    difference = float(np.max([np.abs(a.numpy() - b).max() for a, b in zip(expected, found, strict=True)]))
    if not difference <= TOLERANCE:
        raise KernlintError(f"{path} differs from PyTorch by {difference:.4f}")
    return difference


def _arguments(models: Models, matrix: Matrix) -> tuple[Sequence[Tensor], Sequence[Tensor]]:
    batch = make_batch(matrix, np.random.default_rng(0), 256)
    with torch.no_grad():
        traits, firsts, seconds = models.kerning(*batch.shapes)
    evidence = [tensor[:-2].clone() for tensor in (firsts, traits, batch.cells)]
    apart = [tensor[:, :-2].contiguous() for tensor in batch.apart]
    return batch.shapes, (firsts, traits, batch.cells, *evidence, seconds, *apart, batch.rows, batch.columns)

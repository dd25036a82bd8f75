"""The logistic regression, weighted so that its confidence is the chance of a fault in a finished font."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kernlint.arrays import Floats, sigmoid
from kernlint.rank.weights import BIAS, Weights

from .examples import Example
from .starting_weights import STARTING_WEIGHTS

ASSUMED_FAULTS = 5  # in a finished font
REAL_SHARE = 0.5  # of the faults' weight, where there are real ones
PULL, BIAS_PULL = 6.0, 1.0  # towards the starting weights
NEWTON_STEPS = 30
CONFIDENCE_STEPS = (0.05, 0.15, 0.3, 0.5, 0.7, 0.9, 1.0)
Name = tuple[str, str]


class Font(NamedTuple):
    design: str
    is_real: bool
    examples: list[Example]


class Table(NamedTuple):
    signs: Floats
    is_fault: Floats
    weights: Floats


def fit(fonts: Sequence[Font], names: Sequence[Name]) -> dict[str, dict[str, float]]:
    signs, is_fault, counts = _table(fonts, names)
    start = np.array([STARTING_WEIGHTS[kind].get(sign, 0) for kind, sign in names])
    pulls, weights = np.array([BIAS_PULL if sign == BIAS else PULL for _, sign in names]), start.copy()
    for _ in range(NEWTON_STEPS):
        confidences = sigmoid(signs @ weights)
        gradient = signs.T @ (counts * (confidences - is_fault)) + pulls * (weights - start)
        curvature = signs.T * (counts * confidences * (1 - confidences)) @ signs + np.diag(pulls)
        weights -= np.linalg.solve(curvature, gradient) / 2
    fitted: dict[str, dict[str, float]] = {}
    for (kind, sign), weight in zip(names, weights.round(3).tolist(), strict=True):
        fitted.setdefault(kind, {})[sign] = weight
    return fitted


def sign_names(fonts: Sequence[Font]) -> list[Name]:
    met = {name for font in fonts for example in font.examples for name in example.signs}
    return sorted(met | {(kind, sign) for kind, own in STARTING_WEIGHTS.items() for sign in own})


def calibration(folds: Sequence[tuple[Sequence[Font], Weights]], names: Sequence[Name]) -> list[dict[str, float]]:
    """The share of known faults at each confidence. Each fold has fonts, and weights fitted without their designs."""
    tables = [_table(fonts, names) for fonts, _ in folds]
    vectors = [np.array([weights[kind][sign] for kind, sign in names]) for _, weights in folds]
    confidences = np.concatenate([sigmoid(table.signs @ vector) for table, vector in zip(tables, vectors, strict=True)])
    is_fault, counts = (np.concatenate([table[part] for table in tables]) for part in (1, 2))
    steps = np.digitize(confidences, CONFIDENCE_STEPS, right=True)
    return [
        {
            "confidence": round(float(np.average(confidences[within], weights=counts[within])), 2),
            "faults": round(float(np.average(is_fault[within], weights=counts[within])), 2),
            "suspects": int(within.sum()),
        }
        for within in (steps == step for step in range(1, len(CONFIDENCE_STEPS)))
        if within.any()
    ]


def _table(fonts: Sequence[Font], names: Sequence[Name]) -> Table:
    real = sum(font.is_real for font in fonts)
    real_share = REAL_SHARE if 0 < real < len(fonts) else float(bool(real))
    per_font = {True: real_share / max(real, 1), False: (1 - real_share) / max(len(fonts) - real, 1)}
    examples = [(example, len(fonts) * per_font[font.is_real]) for font in fonts for example in font.examples]
    signs, columns = np.zeros((len(examples), len(names))), {name: column for column, name in enumerate(names)}
    for row, (example, _) in enumerate(examples):
        signs[row, [columns[name] for name in example.signs]] = list(example.signs.values())
    counts = np.array([weight * (ASSUMED_FAULTS * example.faults or example.soundness) for example, weight in examples])
    return Table(signs, np.array([float(example.faults > 0) for example, _ in examples]), counts)

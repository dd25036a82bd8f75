"""Makes a confidence mean what it says. A trained discriminator is too sure of itself on designs that it never saw."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from kernlint.arrays import Bools, Floats, sigmoid

ASSUMED_FAULTS = 50
"""The faults a font that a confidence assumes."""
FITTED_LOGITS = (-3, 8)  # outside these, a pair's place in a list is not in doubt
PULL = 20.0  # towards no correction, which matters only if there are few faults
CONFIDENCE_STEPS = (0.1, 0.3, 0.5, 0.7, 0.85, 0.95, 1.0)


class Calibration(NamedTuple):
    slope: float = 1
    shift: float = 0


def fit_calibration(logits: Floats, is_fault: Bools) -> Calibration:
    """Platt scaling."""
    fitted = (logits > FITTED_LOGITS[0]) & (logits < FITTED_LOGITS[1])
    terms, none = np.stack([logits[fitted], np.ones(fitted.sum())], axis=1), np.array(Calibration(), float)
    weights = none.copy()
    for _ in range(200):
        gradient = terms.T @ (sigmoid(terms @ weights) - is_fault[fitted]) + PULL * (weights - none)
        # The curvature's upper bound, with which no step overshoots.
        weights -= np.linalg.solve(terms.T @ terms / 4 + PULL * np.eye(2), gradient)
    return Calibration(*weights.round(3).tolist())


def calibration_curve(logits: Floats, is_fault: Bools) -> list[dict[str, float]]:
    """The share of planted faults at each confidence. The fonts' own faults count as false alarms."""
    confidences = sigmoid(logits)
    bins = ((confidences > low) & (confidences <= high) for low, high in pairwise(CONFIDENCE_STEPS))
    return [
        {
            "confidence": round(float(confidences[within].mean()), 3),
            "faults": round(float(is_fault[within].mean()), 3),
            "pairs": int(within.sum()),
        }
        for within in bins
        if within.any()
    ]

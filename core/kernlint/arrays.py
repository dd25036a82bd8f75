"""Names for the kinds of numpy array that pass between modules."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]


def ramps(counts: Ints) -> Ints:
    """0..count-1 for each count, end to end: [2, 3] gives [0, 1, 0, 1, 2]."""
    return np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts)


def sigmoid(logits: ArrayLike) -> Floats:
    return (1 + np.tanh(np.divide(logits, 2))) / 2

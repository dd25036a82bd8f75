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


def numbered(labels: ArrayLike) -> Ints:
    """Equal labels get equal numbers, counted from 0."""
    return np.unique(labels, return_inverse=True)[1]


def distinct_rows(*columns: ArrayLike) -> tuple[Ints, Ints]:
    """Where each distinct row of these integers first occurs, and each row's number among the distinct ones."""
    codes = np.zeros(np.shape(columns[0]), np.int64)
    for column in (np.asarray(x, np.int64) for x in columns):
        lowest = column.min(initial=0)
        span = int(column.max(initial=0) - lowest) + 1
        if int(codes.max(initial=0)) * span >= 1 << 62:
            codes = np.unique(codes, return_inverse=True)[1]
        codes = codes * span + (column - lowest)
    return np.unique(codes, return_index=True, return_inverse=True)[1:]


def quantiles_by(groups: Ints, values: Floats, quantile: float, count: int) -> Floats:
    """For each of `count` groups, this quantile of its values; NaN if it has none."""
    sizes, ordered = np.bincount(groups, minlength=count), np.append(values[np.lexsort((values, groups))], np.nan)
    return ordered[np.where(sizes > 0, np.cumsum(sizes) - sizes + np.rint((sizes - 1) * quantile).astype(int), -1)]

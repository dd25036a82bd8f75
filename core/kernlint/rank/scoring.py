"""Turns a suspect's signs into its score: the log-odds that it is a fault in a finished font."""

import numpy as np
from numpy.typing import ArrayLike

from kernlint.analysis.evidence import Evidence
from kernlint.arrays import Floats
from kernlint.rank.weights import BIAS, EVERY_KIND, SMALLEST_SIZE, Weights

USUAL_SIZE = 0.05  # of the em
USUAL_SHARE, RARE_SHARE, UNUSED_SHARE = 1e-5, 1e-7, 1e-9  # of running text
UNSEEN = -20.0


def scores(evidence: Evidence, weights: Weights) -> Floats:
    own = weights[evidence.kind]
    total = np.where(np.asarray(evidence.sizes) < SMALLEST_SIZE, UNSEEN, own[BIAS])
    for sign, values in evidence.signs.items():
        total += own.get(sign, 0) * np.asarray(values, float)  # a sign that the fit never met says nothing
    return total + weights[EVERY_KIND]["size"] * size_sign(evidence.sizes) + for_use(evidence.shares, weights)


def for_use(shares: ArrayLike, weights: Weights) -> Floats:
    return np.sum([weights[EVERY_KIND][sign] * values for sign, values in use_signs(shares).items()], axis=0)


def size_sign(sizes: ArrayLike) -> Floats:
    return np.log(np.clip(np.divide(sizes, USUAL_SIZE), 0.1, 10))


def use_signs(shares: ArrayLike) -> dict[str, Floats]:
    """Both are in powers of ten."""
    met = np.add(shares, UNUSED_SHARE)
    return {"use": np.log10(met / USUAL_SHARE), "rarity": np.log10(np.minimum(met / RARE_SHARE, 1))}

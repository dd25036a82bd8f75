"""Turns signs into log-odds, and those into a score on the same scale."""

import numpy as np
from numpy.typing import ArrayLike

from kernlint.analysis.evidence import CERTAIN, Evidence
from kernlint.arrays import Floats
from kernlint.rank import weights


def log_odds(evidence: Evidence) -> Floats:
    """That each suspect is a fault."""
    if evidence.kind == CERTAIN:
        return np.full(np.shape(evidence.sizes), np.inf)
    own = weights.SIGN_WEIGHTS[evidence.kind]
    total = np.full(np.shape(evidence.sizes), float(own[weights.BIAS]))
    for sign, values in evidence.signs.items():
        total += own[sign] * np.asarray(values, float)
    return total


def score(logits: ArrayLike, sizes: ArrayLike, shares: ArrayLike) -> Floats:
    """`sizes` are the errors in ems, and `shares` the pairs' part of running text."""
    sureness = weights.SUREST_LOGIT - np.logaddexp(0, weights.SUREST_LOGIT - np.asarray(logits))
    return sureness + _for_size(np.asarray(sizes)) + for_use(shares)


def for_use(shares: ArrayLike) -> Floats:
    shares = np.asarray(shares)
    common = weights.SHARE_WEIGHT * np.log((shares + weights.UNUSED_SHARE) / weights.USUAL_SHARE)
    rare = weights.RARE_WEIGHT * np.log(np.clip(shares / weights.RARE_SHARE, 0.01, 1))
    return common + np.where(shares > 0, rare, -weights.UNUSED_PENALTY)


def _for_size(sizes: Floats) -> Floats:
    large = weights.SIZE_WEIGHT * np.log(np.clip(sizes / weights.USUAL_SIZE, 0.002, 4))
    return large - 10 * (sizes < weights.SMALLEST_SIZE)

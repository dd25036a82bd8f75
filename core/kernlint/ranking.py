"""The one ranking that all rules share: confidence, size, and how often readers meet the pair."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from kernlint.arrays import Floats
from kernlint.findings import Finding, Severity

WORTH_LISTING = 0.0
SUREST_LOGIT = 5.0  # beyond this, only size and use tell findings apart
USUAL_SIZE = 0.05  # of the em
SMALLEST_SIZE = 0.012
USUAL_SHARE = 1e-5
UNUSED_SHARE = 1e-9
UNUSED_PENALTY = 2.5
SIZE_WEIGHT, SHARE_WEIGHT = 0.8, 0.2


def worth(logit: ArrayLike, size: ArrayLike, share: ArrayLike) -> Floats:
    """On the scale of log-odds. `size` is the error in ems, and `share` the pairs' part of running text."""
    size, share = np.asarray(size), np.asarray(share)
    sure = SUREST_LOGIT - np.logaddexp(0, SUREST_LOGIT - np.asarray(logit))
    large = SIZE_WEIGHT * np.log(np.clip(size, 1e-4, 4 * USUAL_SIZE) / USUAL_SIZE) - 10 * (size < SMALLEST_SIZE)
    used = SHARE_WEIGHT * np.log((share + UNUSED_SHARE) / USUAL_SHARE) - UNUSED_PENALTY * (share == 0)
    return sure + large + used


def probability(logit: float) -> float:
    return float(np.exp(-np.logaddexp(0, -logit)))


@dataclass(frozen=True)
class Candidate:
    finding: Finding
    worth: float
    in_proof_text: bool = False


def shortlist(candidates: Iterable[Candidate], top: int | None) -> list[Finding]:
    """Errors come first, then what is in the designer's own text, each by worth."""

    def rank(candidate: Candidate) -> tuple[bool, bool, bool, float]:
        severity, listed = candidate.finding.severity, candidate.worth >= WORTH_LISTING
        return (
            severity is Severity.NOTE,
            severity is not Severity.ERROR,
            not (candidate.in_proof_text and listed),
            -candidate.worth,
        )

    ranked = sorted(candidates, key=rank)
    kept = ranked[:top] if top is not None else [c for c in ranked if c.worth >= WORTH_LISTING]
    return [candidate.finding for candidate in kept]

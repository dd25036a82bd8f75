"""The one ranking that all rules share: confidence, size, and how often readers meet the pair."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from kernlint.arrays import Floats, chances
from kernlint.findings import Finding, Severity

WORTH_LISTING = 0.0
LEAST_CONFIDENCE = 0.2  # however large and common
# Past this length, a list asks more and more of each further finding.
SHORT_LIST, LONG_LIST_WEIGHT = 20, 2.0
SUREST_LOGIT = 5.0  # beyond this, only size and use tell findings apart
USUAL_SIZE = 0.05  # of the em
SMALLEST_SIZE = 0.012
USUAL_SHARE = 1e-5
RARE_SHARE, RARE_WEIGHT = 1e-7, 0.5
UNUSED_SHARE = 1e-9
UNUSED_PENALTY = 1.5
HABIT_WEIGHT = 0.7
SIZE_WEIGHT, SHARE_WEIGHT = 1.0, 0.16
PLAIN_SLIP = 2.3  # the worth of a finding that leaves little doubt
USUAL_SLIPS, SLIP_WEIGHT, MOST_SLIP_BONUS = 2, 4.0, 4.5


def worth(logit: ArrayLike, size: ArrayLike, share: ArrayLike) -> Floats:
    """On the scale of log-odds. `size` is the error in ems, and `share` the pairs' part of running text."""
    size, share = np.asarray(size), np.asarray(share)
    sure = SUREST_LOGIT - np.logaddexp(0, SUREST_LOGIT - np.asarray(logit))
    large = SIZE_WEIGHT * np.log(np.clip(size, 1e-4, 4 * USUAL_SIZE) / USUAL_SIZE) - 10 * (size < SMALLEST_SIZE)
    used = SHARE_WEIGHT * np.log((share + UNUSED_SHARE) / USUAL_SHARE) - UNUSED_PENALTY * (share == 0)
    rare = RARE_WEIGHT * np.log(np.clip(share / RARE_SHARE, 0.01, 1)) * (share > 0)
    return sure + large + used + rare


def slip_bonus(worths: ArrayLike) -> float:
    """How much more each doubtful finding is worth, in a font whose findings of that kind have these worths.

    Fonts differ widely in how many slips they have. A plain slip or two happen to anyone; several tell of more.
    """
    plain = float(chances(2 * (np.asarray(worths, np.float32) - PLAIN_SLIP)).sum())
    return min(SLIP_WEIGHT * math.log(max(plain / USUAL_SLIPS, 1)), MOST_SLIP_BONUS)


def probability(logit: float) -> float:
    return float(np.exp(-np.logaddexp(0, -logit)))


@dataclass(frozen=True)
class Candidate:
    finding: Finding
    worth: float
    in_proof_text: bool = False
    exposure: float = 0
    """From 0 to 1: how far it could be a single slip of the hand, rather than work that was never done."""

    @classmethod
    def certain(cls, finding: Finding) -> "Candidate":
        return cls(finding, SUREST_LOGIT)


def with_habit(candidates: Iterable[Candidate], weight: float = HABIT_WEIGHT) -> list[Candidate]:
    """What a font does in many places is more likely its manner than a slip, so each further finding counts less."""
    ranked = sorted(candidates, key=lambda candidate: -candidate.worth)
    return [
        replace(candidate, worth=candidate.worth - weight * math.log1p(place)) for place, candidate in enumerate(ranked)
    ]


def shortlist(candidates: Sequence[Candidate], top: int | None) -> list[Finding]:
    """Errors come first, then what is in the designer's own text, each by worth."""

    def is_listed(candidate: Candidate) -> bool:
        likely = candidate.finding.confidence >= LEAST_CONFIDENCE
        return (likely and candidate.worth >= WORTH_LISTING) or candidate.finding.severity is Severity.ERROR

    def rank(candidate: Candidate) -> tuple[int, bool, float]:
        in_text = candidate.in_proof_text and is_listed(candidate)
        return list(Severity).index(candidate.finding.severity), not in_text, -candidate.worth

    exposed = [candidate for candidate in candidates if candidate.exposure]
    on_pairs, on_glyphs = (slip_bonus([c.worth for c in exposed if bool(c.finding.glyph) == x]) for x in (False, True))
    weighed = (
        replace(c, worth=c.worth + c.exposure * (on_glyphs if c.finding.glyph else on_pairs)) for c in candidates
    )
    ranked = sorted(weighed, key=rank)
    ranked = [
        replace(c, worth=c.worth - LONG_LIST_WEIGHT * math.log(max(n / SHORT_LIST, 1)) * (c.finding.confidence < 1))
        for n, c in enumerate(ranked)
    ]
    return [candidate.finding for candidate in (filter(is_listed, ranked) if top is None else ranked[:top])]

"""Scores all the evidence on one master, and makes findings of it in an order that no option changes."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import count
from typing import NamedTuple

import numpy as np

from kernlint.analysis.evidence import CERTAIN, Evidence
from kernlint.analysis.inspection import Inspection
from kernlint.arrays import sigmoid
from kernlint.findings import Finding
from kernlint.rank.candidate import Candidate, make_finding
from kernlint.rank.causes import Causes
from kernlint.rank.scoring import log_odds, score
from kernlint.rank.weights import LEAST_CONFIDENCE, SUREST_LOGIT, WORTH_LISTING
from kernlint.rules.rule import Rule

MOST_SUSPECTS = 500  # of one kind; a font with more has one cause that no list of pairs would name
NEARLY_LISTED = 0.7  # a finding that scores this little below the bar may still word one above it
SUREST = 0.999  # only a fact has a confidence of 1
STRONG, LIKELY, WEAK = range(3)


class Lead(NamedTuple):
    """A suspect that is not described yet."""

    tier: int
    score: float
    confidence: float
    share: float
    rule: Rule
    evidence: Evidence
    place: int


class Ranking:
    """Describing a suspect costs far more than scoring it, so the weaker ones wait until they are asked for."""

    def __init__(self, inspection: Inspection, rules: Sequence[Rule]) -> None:
        self._inspection = inspection
        if any(rule.uses_verdicts for rule in rules):
            inspection.predictions.start()
        leads = [
            lead
            for rule in sorted(rules, key=lambda rule: rule.uses_verdicts)
            for evidence in rule.check(inspection)
            for lead in _leads(rule, evidence)
        ]
        self._leads = sorted(leads, key=lambda lead: (lead.tier, -lead.score))
        self._described: list[Candidate | None] = []
        self._places: dict[str, int] = {}
        self._is_cause: dict[str, bool] = {}

    def candidates(self, lowest_tier: int = WEAK) -> Iterator[Candidate]:
        """Every finding, also those that another explains. Of two with one id, only the stronger exists."""
        for at in count():
            if at == len(self._leads) or self._leads[at].tier > lowest_tier:
                return
            if at == len(self._described):
                described = self._describe(self._leads[at])
                is_first = described is not None and self._places.setdefault(described.finding.id, at) == at
                self._described.append(described if is_first else None)
            if candidate := self._described[at]:
                yield candidate

    def causes(self, lowest_tier: int = WEAK) -> Iterator[Candidate]:
        """All that are worth listing are STRONG. The LIKELY ones are probably faults, but small or seldom met."""
        yield from self._causes.strongest
        for candidate in self.candidates(lowest_tier):
            identifier = candidate.finding.id
            if identifier not in self._is_cause:
                self._is_cause[identifier] = self._causes.admit(candidate)
            if self._is_cause[identifier]:
                yield candidate

    def scoring_above(self, least: float) -> Iterator[Finding]:
        """Also those that another explains or outranks."""
        leads = (lead for lead in self._leads if lead.score > least)
        return (candidate.finding for candidate in map(self._describe, leads) if candidate)

    @cached_property
    def _causes(self) -> Causes:
        strongest = list(self.candidates(STRONG))
        self._is_cause |= {candidate.finding.id: False for candidate in strongest}  # those that are come first
        return Causes(strongest)

    def _describe(self, lead: Lead) -> Candidate | None:
        suspect, rule, inspection = lead.evidence.describe(lead.place), lead.rule, self._inspection
        if suspect is None:
            return None
        finding = make_finding(
            suspect,
            rule.name,
            rule.concern,
            rule.severity,
            lead.confidence,
            inspection.master.name,
            inspection.usage.example,
        )
        return Candidate(finding, suspect, rule.says_why, lead.score, lead.share)


def _leads(rule: Rule, evidence: Evidence) -> list[Lead]:
    if evidence.kind == CERTAIN:
        return [Lead(STRONG, SUREST_LOGIT, 1, 1, rule, evidence, place) for place in range(np.size(evidence.sizes))]
    logits, shares = log_odds(evidence), np.asarray(evidence.shares)
    scores, confidences = score(logits, evidence.sizes, shares), np.minimum(sigmoid(logits), SUREST)
    is_likely = confidences >= LEAST_CONFIDENCE
    is_strong = (is_likely & (scores >= WORTH_LISTING - NEARLY_LISTED)) | evidence.may_be_error
    tiers = np.select([is_strong, is_likely], [STRONG, LIKELY], WEAK)
    kept = np.lexsort((-scores, tiers))[:MOST_SUSPECTS]
    columns = (column[kept].tolist() for column in (tiers, scores, confidences, shares))
    return [Lead(*row, rule, evidence, place) for place, *row in zip(kept.tolist(), *columns, strict=True)]  # type: ignore[call-arg]

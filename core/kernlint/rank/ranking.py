"""Scores all the evidence on one master, and makes findings of it in an order that no option changes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import count
from typing import NamedTuple

import numpy as np

from kernlint.analysis.evidence import CERTAIN, Evidence, Suspect
from kernlint.analysis.inspection import Inspection
from kernlint.analysis.trial import Trial
from kernlint.arrays import sigmoid
from kernlint.findings import Concern, Finding, Severity
from kernlint.rank.candidate import Candidate, make_finding, worded
from kernlint.rank.causes import Causes
from kernlint.rank.scoring import for_use, scores
from kernlint.rank.together import PARTING, FixedTogether
from kernlint.rank.weights import Weights, fitted_weights, listing_bar
from kernlint.rules.rule import Rule

MOST_SUSPECTS = 500  # of one kind; a font with more has one cause that no list of pairs would name
NEARLY_LISTED = 0.7  # a finding that scores this little below the bar may still word one above it
SUREST = 0.999  # only a fact has a confidence of 1
A_FACT = 20.0  # its score
COMMON_SHARE = 1e-3  # of running text
STRONG, LIKELY, WEAK = range(3)


class Lead(NamedTuple):
    """A suspect that is not described yet."""

    tier: int
    score: float
    share: float
    rule: Rule
    evidence: Evidence
    place: int


class Ranking:
    """Describing a suspect costs far more than scoring it, so the weaker ones wait until they are asked for."""

    def __init__(self, inspection: Inspection, rules: Sequence[Rule], weights: Weights | None = None) -> None:
        self._inspection, self.weights = inspection, weights or fitted_weights()
        if any(rule.uses_verdicts for rule in rules):
            inspection.predictions.start()
        # A rule on contacts has most of its work done before it needs the models.
        in_order = sorted(rules, key=lambda rule: (rule.uses_verdicts, rule.concern is not Concern.CONTACT))
        leads = [
            lead
            for rule in in_order
            for evidence in rule.check(inspection)
            for lead in _leads(rule, evidence, self.weights)
        ]
        self.leads = sorted(leads, key=lambda lead: (lead.tier, -lead.score))
        self._described: list[Candidate | None] = []
        self._places: dict[str, int] = {}
        self._is_cause: dict[str, bool] = {}
        self._trials = {rtl: Trial(inspection, rtl) for rtl in inspection.font.directions}
        self._tried: dict[str, Suspect | None] = {}

    def candidates(self, lowest_tier: int = WEAK) -> Iterator[Candidate]:
        """Every finding, also those that another explains. Of two with one id, only the stronger exists."""
        for at in count():
            if at == len(self.leads) or self.leads[at].tier > lowest_tier:
                return
            if at == len(self._described):
                described = self.describe(self.leads[at])
                is_first = described is not None and self._places.setdefault(described.finding.id, at) == at
                self._described.append(described if is_first else None)
            if candidate := self._described[at]:
                yield candidate

    def causes(self, lowest_tier: int = WEAK) -> Iterator[Candidate]:
        """All that are worth listing are STRONG. The LIKELY ones would be, in a text that has their pairs often."""
        yield from self._strongest
        for candidate in self.candidates(lowest_tier):
            identifier = candidate.finding.id
            if identifier not in self._is_cause:
                self._is_cause[identifier] = self._causes.admit(candidate)
            if self._is_cause[identifier]:
                yield candidate

    def scoring_above(self, least: float) -> Iterator[Finding]:
        """Also those that another explains or outranks."""
        leads = (lead for lead in self.leads if lead.score > least)
        return (candidate.finding for candidate in map(self.describe, leads) if candidate)

    def tried(self, candidate: Candidate) -> Candidate | None:
        """With its whole fix, which has been applied in memory and made safe. None if it comes to nothing."""
        finding, suspect = candidate.finding, candidate.suspect
        if finding.id not in self._tried:
            whole = suspect.completed() if suspect.completed else suspect
            is_safe = finding.concern in PARTING
            if whole and not (whole.fault.by_hand or is_safe) and finding.rtl in self._trials:
                whole = self._trials[finding.rtl].made_safe(whole, finding.concern)
            self._tried[finding.id] = whole
        if (tried := self._tried[finding.id]) is None:
            return None
        message, word = worded(tried, self._inspection.usage.example)
        return replace(
            candidate, suspect=tried, finding=replace(finding, **vars(tried.fault), message=message, word=word)
        )

    def describe(self, lead: Lead) -> Candidate | None:
        suspect, rule, inspection = lead.evidence.describe(lead.place), lead.rule, self._inspection
        if suspect is None:
            return None
        confidence = 1 if lead.evidence.kind == CERTAIN else min(float(sigmoid(lead.score)), SUREST)
        finding = make_finding(
            suspect,
            rule.name,
            rule.concern,
            rule.severity,
            confidence,
            inspection.master.name,
            inspection.usage.example,
        )
        return Candidate(finding, suspect, rule.says_why, lead.score, lead.share, listing_bar(lead.evidence.kind))

    @cached_property
    def _causes(self) -> Causes:
        strongest = list(self.candidates(STRONG))
        self._is_cause |= {candidate.finding.id: False for candidate in strongest}  # those that are come first
        return Causes(strongest, lambda candidate: self.tried(candidate) is not None)

    @cached_property
    def _strongest(self) -> list[Candidate]:
        together, waiting = FixedTogether(self._trials), set()
        for candidate in sorted(self._causes.strongest, key=lambda each: each.finding.severity is not Severity.ERROR):
            if candidate.is_worth_listing and not ((tried := self.tried(candidate)) and together.admit(tried.finding)):
                waiting.add(candidate.finding.id)
        return [candidate for candidate in self._causes.strongest if candidate.finding.id not in waiting]


def _leads(rule: Rule, evidence: Evidence, weights: Weights) -> list[Lead]:
    if evidence.kind == CERTAIN:
        return [Lead(STRONG, A_FACT, 1, rule, evidence, place) for place in range(np.size(evidence.sizes))]
    own, shares, bar = scores(evidence, weights), np.asarray(evidence.shares), listing_bar(evidence.kind)
    if_common = own - for_use(shares, weights) + for_use(COMMON_SHARE, weights)
    is_strong = (own >= bar - NEARLY_LISTED) | evidence.may_be_pressing
    tiers = np.select([is_strong, if_common >= bar], [STRONG, LIKELY], WEAK)
    kept = np.lexsort((-own, tiers))[:MOST_SUSPECTS]
    return [Lead(int(tiers[at]), float(own[at]), float(shares[at]), rule, evidence, at) for at in kept.tolist()]

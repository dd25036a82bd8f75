"""Chooses among a master's ranked causes by the user's options. No option changes a finding's id or its fix."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from kernlint.accepting.records import Record
from kernlint.analysis.evidence import Reach, Suspect
from kernlint.analysis.survey import Survey
from kernlint.config.ignoring import is_ignored, with_glyph_names
from kernlint.config.options import Options
from kernlint.findings import MAX_PAIRS, Concern, Finding, Severity
from kernlint.language.audience import Audience
from kernlint.language.usage import Usage
from kernlint.language.words import OWN_TEXT
from kernlint.rank.candidate import Candidate, worded
from kernlint.rank.ranking import LIKELY, STRONG, Ranking
from kernlint.rank.scoring import for_use
from kernlint.rules import expand
from kernlint.wording import some


class Shortlist:
    def __init__(self, survey: Survey, ranking: Ranking, options: Options, records: Sequence[Record]) -> None:
        self._master, self._ranking, self._records = survey.master, ranking, records
        self._labels = survey.labels
        self._options = with_glyph_names(options, survey.master)
        self._audience = Audience(survey.usage, options.languages, options.text)
        self.accepted = self.hidden = 0
        self.unlisted: Counter[str] = Counter()
        self.findings: list[Finding] = self._worth_listing()
        """All that are worth a look, in order."""

    def weaker(self) -> Iterator[Finding]:
        """The other causes, for a user who asks for more."""
        listed = {finding.id for finding in self.findings}
        for cause in self._ranking.causes():
            scored = None if cause.finding.id in listed else self._scored_for_audience(cause)
            candidate = scored and self._tried(scored)
            finding = candidate and candidate.finding
            if finding and not (self._is_ignored(finding) or self._is_accepted(finding) or self._is_unlisted(finding)):
                yield finding

    def _worth_listing(self) -> list[Finding]:
        chosen = []
        for cause in self._ranking.causes(STRONG if self._audience.is_general else LIKELY):
            scored = self._scored_for_audience(cause)
            if scored is None:
                self.hidden += cause.is_worth_listing and "languages" in self._options.from_settings
            elif not scored.is_worth_listing or not (candidate := self._tried(scored)):
                continue
            elif self._is_ignored(candidate.finding):
                self.hidden += not self._is_unlisted(candidate.finding)
            elif self._is_unlisted(candidate.finding):
                self.unlisted[candidate.finding.rule] += 1
            elif self._is_accepted(candidate.finding):
                self.accepted += 1
            else:
                chosen.append(candidate)
        return [candidate.finding for candidate in sorted(chosen, key=self._order)]

    def _order(self, candidate: Candidate) -> tuple[int, bool, float]:
        """Errors come first, then what is in the designer's own text."""
        in_proof_text = self._share_of_own_text(candidate.suspect) > 0
        return list(Severity).index(candidate.finding.severity), not in_proof_text, -candidate.score

    def _scored_for_audience(self, candidate: Candidate) -> Candidate | None:
        """By how often this text has its pairs. None if the chosen languages have none of them."""
        audience, suspect, weights = self._audience, candidate.suspect, self._ranking.weights
        if audience.is_general or not (suspect.reach or suspect.shares):
            return candidate
        in_languages = self._share_of_languages(suspect) if audience.narrowed else candidate.share
        share = max(in_languages, self._share_of_own_text(suspect))
        if audience.narrowed and not share:
            return None
        return replace(
            candidate, score=candidate.score + float(for_use(share, weights) - for_use(candidate.share, weights))
        )

    def _share_of_languages(self, suspect: Suspect) -> float:
        in_words = [(suspect.shares or {}).get(code, 0) for code in self._options.languages]
        return max(_share(self._audience.narrowed, suspect.reach), *in_words)

    def _share_of_own_text(self, suspect: Suspect) -> float:
        return max(_share(self._audience.proof, suspect.reach), (suspect.shares or {}).get(OWN_TEXT, 0))

    def _tried(self, candidate: Candidate) -> Candidate | None:
        """With its whole fix, and a word from the audience's text."""
        tried = self._ranking.tried(candidate)
        if tried is None or self._audience.is_general:
            return tried
        suspect = (
            tried.suspect.reworded([*self._options.languages, OWN_TEXT]) if tried.suspect.reworded else tried.suspect
        )
        suspect = self._with_own_pairs(suspect) if tried.finding.concern is Concern.CONTACT else suspect
        message, word = worded(suspect, self._audience.example)
        return replace(tried, finding=replace(tried.finding, **vars(suspect.fault), message=message, word=word))

    def _with_own_pairs(self, suspect: Suspect) -> Suspect:
        """A cause of many contacts names those in the designer's text, however rare they are elsewhere."""
        proof, reach, named = self._audience.proof, suspect.reach, suspect.fault.pairs
        if not (proof and reach):
            return suspect
        in_text = np.argwhere(proof.shares(reach.firsts, reach.seconds) * reach.affected)
        own = [(reach.firsts[row], reach.seconds[column]) for row, column in in_text]
        if not own or own[0] in named or len(named) < MAX_PAIRS:
            return suspect
        pairs = tuple(dict.fromkeys([named[0], *own, *named]))[:MAX_PAIRS]
        also = f"{suspect.also}; your text has {some(list(map(self._labels.run, own)), 3)}"
        return replace(suspect, fault=replace(suspect.fault, pairs=pairs), also=also)

    def _is_ignored(self, finding: Finding) -> bool:
        return is_ignored(self._options, self._master.kerning_for(finding.rtl), finding)

    def _is_accepted(self, finding: Finding) -> bool:
        return any(record.covers(finding) for record in self._records)

    def _is_unlisted(self, finding: Finding) -> bool:
        """Housekeeping is only counted, unless its rule is selected."""
        return finding.severity is Severity.NOTE and finding.rule not in expand(self._options.select)


def _share(usage: Usage | None, reach: Reach | None) -> float:
    return float((usage.shares(reach.firsts, reach.seconds) * reach.affected).sum()) if usage and reach else 0

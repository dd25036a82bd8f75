"""Keeps a list safe to fix as a whole. A finding whose fix goes against a surer one's waits until that is settled."""

from collections.abc import Mapping

from kernlint.analysis.trial import Trial
from kernlint.findings import Concern, Finding, Severity

PARTING = (Concern.CONTACT, Concern.WORD)
"""Their fixes only move ink apart."""


class FixedTogether:
    def __init__(self, trials: Mapping[bool, Trial]) -> None:
        self._trials = trials
        self._fixed = {rtl: trial.unfixed for rtl, trial in trials.items()}
        self._settings: dict[object, object] = {}
        self._findings: list[Finding] = []

    def admit(self, finding: Finding) -> bool:
        if not finding.fixable or finding.rtl not in self._trials:
            return True
        settings, fixed = _settings(finding), self._fixed[finding.rtl].with_fix(finding, finding.concern)
        disagrees = any(self._settings.get(thing, value) != value for thing, value in settings.items())
        opposes = any(_opposes(finding, other) or _opposes(other, finding) for other in self._findings)
        if finding.severity is not Severity.ERROR:
            may_tighten = self._findings and finding.concern not in PARTING
            if disagrees or opposes or (may_tighten and self._trials[finding.rtl].floors(fixed, finding, 0)):
                return False
        self._settings |= settings
        self._fixed[finding.rtl] = fixed
        self._findings.append(finding)
        return True


def _settings(finding: Finding) -> dict[object, object]:
    """What its fix sets, and to what."""
    respaced = (finding.glyph, *finding.companions) if finding.concern is Concern.MARGIN else ()
    return {
        **{(entry, finding.rtl): value for entry, value in finding.changes},
        **{(move.glyph, move.position): move.group for move in finding.regroupings},
        **{(glyph, finding.side): finding.shift for glyph in respaced},
        **({(finding.glyph, "anchor", finding.anchor.name): finding.anchor} if finding.anchor else {}),
    }


def _opposes(margin: Finding, pair: Finding) -> bool:
    """Whether one would loosen a margin and the other tighten a pair on that side, or the reverse."""
    if margin.concern is not Concern.MARGIN or pair.concern is not Concern.ENTRY or not pair.pairs:
        return False
    return pair.pairs[0][margin.position] in (margin.glyph, *margin.companions) and margin.shift * pair.shift < 0

"""Keeps one finding for each cause: a wrong group or margin takes the place of the bad pairs that it explains."""

from collections.abc import Sequence
from dataclasses import replace

from kernlint.findings import Concern, Finding, Severity
from kernlint.font.direction import Pair
from kernlint.rank.candidate import Candidate

MARGIN_SLACK = 1.6  # a pair that is off by more than this times the margin's error has a fault of its own


class Causes:
    def __init__(self, strongest: Sequence[Candidate]) -> None:
        """Among the `strongest`, which are in rank order, a lower finding may explain or reword a higher one."""
        self._roots = [each.finding for each in strongest if each.finding.glyph and each.is_worth_listing]
        self._entries: set[object] = set()
        self._shifts: dict[Pair, float] = {}
        self.strongest = [each for each in _best_worded(strongest) if self.admit(each)]

    def admit(self, candidate: Candidate) -> bool:
        """Whether it adds a cause to those admitted so far."""
        finding = candidate.finding
        if not candidate.says_why:
            return not any(_is_cause_of_grouping(root, finding) for root in self._roots)
        if finding.severity is not Severity.ERROR:
            repeats = (finding.entry, finding.rtl) in self._entries and not finding.subject
            if repeats or self._is_echo(finding) or any(_explains(root, finding) for root in self._roots):
                return False
        self._entries.add((finding.entry, finding.rtl))
        self._shifts |= dict.fromkeys(finding.pairs, finding.shift)
        return True

    def _is_echo(self, finding: Finding) -> bool:
        """Two like pairs that disagree each make the other look wrong. Only the more suspect one is a fault."""
        return any(self._shifts.get(witness[:2], 0) * finding.shift < 0 for witness in finding.evidence[:1])


def _best_worded(ranked: Sequence[Candidate]) -> list[Candidate]:
    """Of findings that would move one entry the same way, the one that says most about why gets the best place."""
    kept: list[Candidate] = []
    places: dict[object, int] = {}
    for candidate in ranked:
        finding = candidate.finding
        move = finding.entry, finding.rtl, finding.shift > 0
        place = places.setdefault(move, len(kept)) if candidate.says_why and finding.entry else len(kept)
        if place < len(kept) and candidate.says_why > (best := kept[place]).says_why:
            surest = replace(finding, confidence=max(finding.confidence, best.finding.confidence))
            kept[place] = replace(candidate, finding=surest, score=best.score, share=best.share)
        else:
            kept.append(candidate)
    return kept


def _is_cause_of_grouping(root: Finding, finding: Finding) -> bool:
    """A certain fault in the groups is why the glyph seems to be in the wrong one."""
    same_side = root.side == finding.side and finding.glyph in (root.glyph, *root.companions)
    return same_side and root.concern is finding.concern is Concern.GROUP and finding.confidence < root.confidence == 1


def _explains(root: Finding, finding: Finding) -> bool:
    glyphs = {root.glyph, *root.companions}
    if root.concern is Concern.MARGIN:
        on_side = finding.pairs[0][root.position] in glyphs
        return on_side and bool(root.shift) and 0 < finding.shift / root.shift <= MARGIN_SLACK
    on_side = all(pair[root.position] in glyphs for pair in finding.pairs)
    return on_side and (finding.concern is not Concern.CONTACT or root.shift > 0)

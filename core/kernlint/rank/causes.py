"""Keeps one finding for each cause: a wrong group, margin or block takes the place of the pairs that it explains."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from kernlint.findings import Concern, Finding, Severity
from kernlint.font.direction import Pair
from kernlint.rank.candidate import Candidate

MARGIN_SLACK = 1.6  # a pair that is off by more than this times the margin's error has a fault of its own


class Causes:
    def __init__(self, strongest: Sequence[Candidate], comes_to_something: Callable[[Candidate], bool]) -> None:
        """Among the `strongest`, which are in rank order, a lower finding may explain or reword a higher one."""
        self._blocks: list[Candidate] = []
        self._entries: set[object] = set()
        self._shifts: dict[Pair, float] = {}
        listed = [each for each in strongest if each.is_worth_listing]
        self._sides = [each.finding for each in listed if each.finding.side and not each.suspect.is_block]
        for block in sorted((each for each in listed if each.suspect.is_block), key=_breadth, reverse=True):
            if not (self._is_explained(block) or self._leans_on_a_group_fault(block)) and comes_to_something(block):
                self._blocks.append(block)
        others = [each for each in _best_worded(strongest) if not (each.suspect.is_block and each.is_worth_listing)]
        causes = [*(_with_best_score(block, strongest) for block in self._blocks), *filter(self.admit, others)]
        self.strongest = sorted(causes, key=lambda each: -each.score)

    def admit(self, candidate: Candidate) -> bool:
        """Whether it adds a cause to those admitted so far."""
        finding = candidate.finding
        if finding.severity is not Severity.ERROR:
            repeats = candidate.says_why and (finding.entry, finding.rtl) in self._entries and not finding.subject
            if repeats or self._is_cleared(finding) or self._is_echo(finding) or self._is_explained(candidate):
                return False
        if candidate.says_why:
            self._entries.add((finding.entry, finding.rtl))
            self._shifts |= dict.fromkeys(finding.pairs, finding.shift)
        return True

    def _is_explained(self, candidate: Candidate) -> bool:
        by_side = _explains_values if candidate.says_why else _explains_grouping
        return any(by_side(side, candidate.finding) for side in self._sides) or any(
            _is_part_of(block, candidate) for block in self._blocks
        )

    def _leans_on_a_group_fault(self, block: Candidate) -> bool:
        """T o and Y o are no run of like pairs if Y has only lost its group."""
        pairs, groups = block.finding.pairs, [side for side in self._sides if side.concern is Concern.GROUP]
        explained = sum(any(pair[x.position] in (x.glyph, *x.companions) for x in groups) for pair in pairs)
        return block.finding.concern is Concern.ENTRY and explained >= len(pairs) / 4

    def _is_cleared(self, finding: Finding) -> bool:
        """A contact goes when a surer finding opens its pairs by as much."""
        pairs = [change.entry for change in finding.changes] or finding.pairs
        opened = [self._shifts.get(pair, 0) >= finding.shift > 0 for pair in pairs]
        return finding.concern is Concern.CONTACT and bool(opened) and all(opened)

    def _is_echo(self, finding: Finding) -> bool:
        """Two like pairs that disagree each make the other look wrong. Only the more suspect one is a fault."""
        return any(self._shifts.get(witness[:2], 0) * finding.shift < 0 for witness in finding.evidence[:1])


def _breadth(block: Candidate) -> int:
    return int(np.count_nonzero(block.suspect.reach.affected)) if block.suspect.reach else 0


def _is_part_of(block: Candidate, candidate: Candidate) -> bool:
    whole, part, reach = block.finding, candidate.finding, block.suspect.reach
    if whole.regroupings and part.regroupings:
        return set(part.regroupings) <= set(whole.regroupings)
    is_inside = bool(candidate.says_why and reach and part.pairs and reach.has(part.pairs[0]))
    return is_inside and whole.shift * part.shift > 0


def _with_best_score(block: Candidate, ranked: Sequence[Candidate]) -> Candidate:
    """A block is at least as sure as the surest of its parts."""
    best = next((each for each in ranked if each is block or _is_part_of(block, each)), block)
    return _ranked_as(block, best)


def _ranked_as(candidate: Candidate, better: Candidate) -> Candidate:
    surest = replace(candidate.finding, confidence=max(candidate.finding.confidence, better.finding.confidence))
    return replace(
        candidate, finding=surest, score=better.score, share=better.share, bar=min(candidate.bar, better.bar)
    )


def _best_worded(ranked: Sequence[Candidate]) -> list[Candidate]:
    """Of findings that would move one entry the same way, the one that says most about why gets the best place."""
    kept: list[Candidate] = []
    places: dict[object, int] = {}
    for candidate in ranked:
        finding = candidate.finding
        move = finding.entry, finding.rtl, finding.shift > 0
        place = places.setdefault(move, len(kept)) if candidate.says_why and finding.entry else len(kept)
        if place < len(kept) and candidate.says_why > kept[place].says_why:
            kept[place] = _ranked_as(candidate, kept[place])
        else:
            kept.append(candidate)
    return kept


def _explains_grouping(side: Finding, finding: Finding) -> bool:
    """A certain fault in the groups is why the glyph seems to be in the wrong one."""
    same_side = side.side == finding.side and finding.glyph in (side.glyph, *side.companions)
    return same_side and side.concern is finding.concern is Concern.GROUP and finding.confidence < side.confidence == 1


def _explains_values(side: Finding, finding: Finding) -> bool:
    glyphs = {side.glyph, *side.companions}
    if side.concern is Concern.MARGIN:
        on_side = finding.pairs[0][side.position] in glyphs
        return on_side and bool(side.shift) and 0 < finding.shift / side.shift <= MARGIN_SLACK
    on_side = all(pair[side.position] in glyphs for pair in finding.pairs)
    return on_side and (finding.concern is not Concern.CONTACT or side.shift > 0)

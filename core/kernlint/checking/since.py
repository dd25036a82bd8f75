"""Tells the findings that are new from those that the font already had at an earlier revision."""

from functools import cached_property

from kernlint.accepting.circumstances import circumstances_of
from kernlint.findings import Concern, Finding, Severity
from kernlint.font.family import Family, Member
from kernlint.measure.font import MeasuredFont
from kernlint.rank.ranking import STRONG, Ranking
from kernlint.rank.weights import USUAL_BAR

# An unchanged pair is new only if other edits have moved it all the way from the one score to the other.
UNSUSPECTED, PLAINLY_SUSPECT = USUAL_BAR - 3, USUAL_BAR + 2
MUCH_WORSE, NOTICEABLY_WORSE = 1.5, 0.025  # times the old error, and of the em


def earlier_member(member: Member, family: Family, before: Family) -> Member | None:
    """A master is known by its name, and once renamed by its file or by its place on the axes."""
    if len(before.members) == len(family.members) == 1:
        return before.members[0]
    names = {each.name for each in family.members}
    gone = [old for old in before.members if old.name not in names]
    same_name = [old for old in before.members if old.name == member.name]
    same_place = [old for old in gone if (old.location, old.branch) == (member.location, member.branch)]
    same_file = [old for old in gone if old.source and member.source and old.source.name == member.source.name]
    return next(iter(same_name or same_place or same_file[: len(same_file) == 1]), None)


class History:
    def __init__(self, old_font: MeasuredFont, old: Ranking, font: MeasuredFont, now: Ranking) -> None:
        self._old_font, self._old, self._font = old_font, old, font
        self._scores = {candidate.finding.id: candidate.score for candidate in now.causes(STRONG)}

    def is_new(self, finding: Finding) -> bool:
        if listed := self._listed.get(finding.topic):
            return self._is_worse(finding, listed)
        if finding.severity is Severity.ERROR or not circumstances_of(self._font, finding).hold_in(self._old_font):
            return True
        return self._scores.get(finding.id, UNSUSPECTED) >= PLAINLY_SUSPECT and finding.topic not in self._suspected

    def _is_worse(self, finding: Finding, old: Finding) -> bool:
        if finding.severity is Severity.ERROR and old.severity is not Severity.ERROR:
            return True
        growth = abs(finding.shift) - abs(old.shift) if finding.concern is not Concern.WORD else 0
        has_grown = growth > max((MUCH_WORSE - 1) * abs(old.shift), NOTICEABLY_WORSE * self._font.master.units_per_em)
        has_turned = finding.shift * old.shift < 0
        is_edited = not circumstances_of(self._font, finding).hold_in(self._old_font)
        has_spread = finding.concern is Concern.WORD and finding.confidence > MUCH_WORSE * old.confidence
        return is_edited and (has_grown or has_turned or has_spread)

    @cached_property
    def _listed(self) -> dict[str, Finding]:
        candidates = [*self._old.causes(STRONG), *self._old.candidates(STRONG)]
        listed = (
            self._old.tried(each) if each.suspect.is_block else each for each in candidates if each.is_worth_listing
        )
        return {each.finding.topic: each.finding for each in reversed(list(filter(None, listed)))}

    @cached_property
    def _suspected(self) -> set[str]:
        return {finding.topic for finding in self._old.scoring_above(UNSUSPECTED)}

"""All that a rule may look at. What several rules need is worked out once, when the first asks for it."""

from collections.abc import Sequence
from functools import cached_property

from kernlint.analysis.judged import JudgedGrid
from kernlint.analysis.memberships import MisplacedGlyphs, find_misplaced
from kernlint.analysis.other_masters import OtherMasters, other_masters
from kernlint.analysis.plain_pairs import PlainPairs
from kernlint.analysis.survey import Survey
from kernlint.analysis.words.causes import Cause, find_causes
from kernlint.analysis.words.shaped import ShapedWords, shape_words
from kernlint.font.family import Build, Family, Member
from kernlint.font.master import Master
from kernlint.language.words import WordList
from kernlint.measure.font import MeasuredFont
from kernlint.predict.grid import Grid


class Inspection(Survey):
    def __init__(
        self,
        family: Family,
        member: Member,
        master: Master,
        builds: Sequence[Build] | None = None,
        device: str = "auto",
        earlier: MeasuredFont | None = None,
        text: Sequence[WordList] = (),
    ) -> None:
        """The designer's `text` is set beside the word lists. It adds findings, and changes none."""
        super().__init__(master, device, earlier)
        self.family, self.member, self.builds, self._text = family, member, builds, text
        self.siblings = family.siblings(member)
        self.interpolating = [each for each in family.members if each is member or each in self.siblings]
        """This master and its siblings, in the family's order."""

    @cached_property
    def judged(self) -> list[JudgedGrid]:
        return [JudgedGrid(self, grid, verdicts) for grid, verdicts in self.predictions.verdicts]

    @cached_property
    def other_masters(self) -> dict[Grid, OtherMasters | None]:
        return {each.grid: other_masters(each, self.member, self.siblings) for each in self.judged}

    @cached_property
    def plain_pairs(self) -> list[PlainPairs]:
        """For each direction that has any kerning."""
        return [PlainPairs(each) for each in self.judged if each.grid.is_kerned]

    @cached_property
    def misplaced_glyphs(self) -> list[MisplacedGlyphs]:
        return find_misplaced(self)

    @cached_property
    def words(self) -> ShapedWords | None:
        return shape_words(self, self._text)

    @cached_property
    def word_causes(self) -> list[Cause]:
        return list(find_causes(self.words)) if self.words else []

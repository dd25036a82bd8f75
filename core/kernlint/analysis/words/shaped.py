"""All that the rules on shaped words share about one master."""

import unicodedata
from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np
from fontTools.unicodedata import script_name

from kernlint.analysis.contacts import collidable_glyphs
from kernlint.analysis.survey import Survey
from kernlint.analysis.words.drawings import Drawings
from kernlint.analysis.words.joins import Expected, Joins
from kernlint.analysis.words.joints import joint_lists
from kernlint.analysis.words.meetings import Meetings, Occurrences, Relation, halo_reach
from kernlint.analysis.words.setting import Setting, passage_of, setting_of
from kernlint.arrays import Bools, Ints
from kernlint.errors import DoesNotCompile
from kernlint.font.roles import UNKNOWN, Kind, Role, is_rtl
from kernlint.font.typesetting import Typesetter
from kernlint.language.words import OWN_TEXT, SYLLABIC_SCRIPTS, WordList, word_lists
from kernlint.measure.font import MODELLED_SCRIPTS
from kernlint.wording import some

NEED_SUBSTITUTIONS = ("Arab", *SYLLABIC_SCRIPTS)
PRECOMPOSED = ("Latn", "Grek", "Cyrl")
TOUCHING_CLASSES = (1, 202, 216)  # Unicode's combining classes of overlays, cedillas and horns
ROUNDING = 1.5  # font units


class ShapedWords:
    def __init__(
        self, survey: Survey, typesetter: Typesetter, lists: Sequence[WordList], with_plain_pairs: bool
    ) -> None:
        self.survey, self.typesetter, self._with_plain_pairs = survey, typesetter, with_plain_pairs
        self.drawings = Drawings(survey.font.outlines, typesetter.names, survey.master.units_per_em)
        setting = self.set(lists)
        listed = setting if all(x.code != OWN_TEXT for x in lists) else setting.without_lists(OWN_TEXT)
        scripts = sorted({x.script for x in listed.lists if x.script not in MODELLED_SCRIPTS or is_rtl(x.script)})
        joints = [each for script in scripts for each in joint_lists(survey.master, listed, script)]
        self.setting: Setting = setting.followed_by(self.set(joints)) if joints else setting

    @property
    def names(self) -> Sequence[str]:
        return self.typesetter.names

    @cached_property
    def roles(self) -> list[Role]:
        return [self.survey.font.roles.get(name, UNKNOWN) for name in self.names]

    def set(self, lists: Sequence[WordList]) -> Setting:
        lines = self.typesetter.set(list(map(passage_of, lists)), self.survey.font.kept)
        return setting_of(lists, lines, self.drawings, self.is_sign)

    @cached_property
    def is_punctuation(self) -> Bools:
        return np.array([role.kind in (Kind.PUNCTUATION, Kind.SYMBOL) for role in self.roles], bool)

    @cached_property
    def is_own_text(self) -> Bools:
        return self.setting.where([x.code == OWN_TEXT for x in self.setting.lists])

    @cached_property
    def meetings(self) -> Meetings:
        # The habits of a connected script are learnt from all its joins.
        is_wanted = ~self._are_plain | ((self._occurrences.relations == Relation.NEXT) & self.survey.font.is_joined)
        return Meetings(self.setting, self.drawings, self._occurrences, is_wanted | self._with_plain_pairs)

    @cached_property
    def faulty(self) -> Ints:
        """Among the meetings' occurrences."""
        is_wanted = ~self._are_plain[self.meetings.wanted] | self._with_plain_pairs
        found = np.flatnonzero(self.joins.are_faults[self.meetings.placements] & is_wanted)
        return found[~self.joins.share_a_joint(found)]

    @cached_property
    def _occurrences(self) -> Occurrences:
        return Occurrences(self.setting, self.is_punctuation, halo_reach(self.drawings))

    @cached_property
    def joins(self) -> Joins:
        """The designer's own text forms no habit, so that it changes nothing that is found without it."""
        meetings, setting = self.meetings, self.setting
        in_lists = setting.is_listed[meetings.firsts]
        return Joins(meetings, np.bincount(meetings.placements, in_lists, len(meetings.relations)) > 0, self._expected)

    @cached_property
    def is_sign(self) -> Bools:
        """Whether each glyph stands for a character that combines with another."""
        return self._categories == "Mn"

    @cached_property
    def _categories(self) -> np.ndarray:
        return np.array([unicodedata.category(role.text[:1] or " ") for role in self.roles])

    @property
    def _expected(self) -> Expected:
        touches = np.isin([unicodedata.combining(role.text[-1:] or " ") for role in self.roles], TOUCHING_CLASSES)
        is_syllabic = np.array([role.script in SYLLABIC_SCRIPTS for role in self.roles], bool)
        in_alphabet = np.array([role.script in MODELLED_SCRIPTS for role in self.roles], bool)
        return Expected(
            floats=self.is_sign & ~is_syllabic & ~touches,
            touches=touches,
            is_spacing_sign=self._categories == "Mc",
            may_join=~in_alphabet | self.survey.font.is_joined,
            is_alternate=in_alphabet & [not role.encoded for role in self.roles],
        )

    @cached_property
    def _are_plain(self) -> Bools:
        """Neighbours that stand as their kerning alone would put them. The rule on pairs has judged those."""
        setting, master, firsts, seconds = (
            self.setting,
            self.survey.master,
            self._occurrences.firsts,
            self._occurrences.seconds,
        )
        plain = np.zeros(len(firsts), bool)
        for rtl in self.survey.font.directions:
            collidable = {x for x in collidable_glyphs(self.survey.font, rtl) if self.survey.usage.is_plausible(x)}
            is_judged = np.array([name in collidable for name in self.names])[setting.glyphs]
            is_judged &= setting.where(
                [x.script in MODELLED_SCRIPTS and is_rtl(x.script) == rtl for x in setting.lists]
            )
            both = is_judged[firsts] & is_judged[seconds]
            plain |= both & (setting.words[firsts] != setting.words[seconds])  # and those across a space
            pairs = np.flatnonzero(both & (setting.hosts[seconds - 1] == firsts) & ~plain)
            one, other = firsts[pairs], seconds[pairs]
            widths = np.array([master.glyphs[name].advance if name in collidable else 0 for name in self.names])
            kerns = master.kerning_for(rtl).values(self.names, setting.glyphs[one], setting.glyphs[other])
            steps = widths[setting.glyphs[other if rtl else one]] + kerns
            moved = np.abs(setting.x[other] - setting.x[one]) - steps
            plain[pairs] = (np.abs(moved) <= ROUNDING) & (setting.y[one] == setting.y[other])
        return plain


def shape_words(survey: Survey, own: Sequence[WordList], with_plain_pairs: bool = False) -> ShapedWords | None:
    """None if the master has no words to set, or cannot set them."""
    master = survey.master
    lists = [*survey.font.kept.get("word lists", lambda: _lists_for(master.cmap)), *own]
    if not master.compiled and not master.substitutions and master.open_typesetter:
        if unshaped := {script_name(x.script) for x in lists if x.script in NEED_SUBSTITUTIONS}:
            master.note(f"the font has no features for {some(sorted(unshaped))} yet, so those words were not set")
        lists = [x for x in lists if x.script not in NEED_SUBSTITUTIONS]
    try:
        return ShapedWords(survey, master.typesetter, lists, with_plain_pairs) if lists and master.typesetter else None
    except DoesNotCompile as error:
        master.note(f"the feature code does not compile, so no words were set ({error})")
        return None


def _lists_for(cmap: Mapping[str, str]) -> list[WordList]:
    return [x.spelled_with(cmap) if x.script in PRECOMPOSED else x for x in word_lists(cmap)]

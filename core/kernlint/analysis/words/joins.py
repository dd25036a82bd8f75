"""Tells the contacts that a design makes on purpose from those that it does not, by the font's own habits."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from kernlint.analysis.words.drawings import BOTTOM, LEFT, RIGHT, TOP
from kernlint.analysis.words.meetings import Meetings, Relation
from kernlint.arrays import Bools, Floats, Ints, distinct_rows, quantiles_by
from kernlint.font.direction import FIRST, POSITIONS, SECOND
from kernlint.language.words import SYLLABIC_SCRIPTS

FEWEST_PARTNERS = 3  # with fewer, a glyph's contacts would vouch for themselves
USUALLY, OFTEN = 0.5, 0.2  # shares of a glyph's partners
JOINED_SCRIPT = 0.25  # of its neighbouring letters
MUCH_MORE = 2  # times the usual area
SLACK = 5  # in cells: how far a join may spread beyond the usual one


class Expected(NamedTuple):
    """What is known of each glyph, by its number, before the font is looked at."""

    floats: Bools
    touches: Bools
    is_spacing_sign: Bools
    may_join: Bools
    """Not an alphabet's letter, unless the font is a connected script."""
    is_alternate: Bools
    """Of an alphabet's letter. A contextual one may be drawn as half of a ligature."""


class Habit(NamedTuple):
    """What one of each meeting's glyphs does with all its partners in that relation."""

    is_known: Bools
    touching: Floats
    """The share of partners that it touches."""
    area: Floats
    """The usual one, where it touches."""
    spread: Floats
    """How far this contact reaches beyond the usual one."""


class Joins:
    """Arrays have an item for each meeting."""

    def __init__(self, meetings: Meetings, is_witness: Bools, expected: Expected) -> None:
        """Only `is_witness` meetings form habits."""
        self._meetings, self._expected = meetings, expected
        witnesses = np.flatnonzero(is_witness)
        self._witnesses = witnesses[distinct_rows(*(x[witnesses] for x in (*meetings.glyphs, meetings.relations)))[0]]
        self._habits = [self._habit(end) for end in POSITIONS]

    @cached_property
    def are_meant(self) -> Bools:
        """Whether the two are meant to touch, if perhaps not this much."""
        meetings, (first, second) = self._meetings, self._habits
        relations, syllabic = meetings.relations, meetings.in_scripts(SYLLABIC_SCRIPTS)
        both_join = np.logical_and(*(~x.is_known | (x.touching >= USUALLY) for x in self._habits))
        letters_join = (relations == Relation.NEXT) & self._in_joined_script & both_join
        letters_join &= self._expected.may_join[meetings.glyphs[FIRST]]
        usual = np.where(syllabic, OFTEN, USUALLY)
        attaches = (second.touching >= usual) & ~self._expected.floats[meetings.glyphs[SECOND]]
        attaches |= self._expected.touches[meetings.glyphs[SECOND]]
        on_own_base = (relations == Relation.ON_BASE) & attaches
        has_mark = np.logical_or(*(meetings.setting.is_mark[place] for place in meetings.places))
        sign_stands_free = self._expected.is_spacing_sign[meetings.glyphs[SECOND]] & (second.touching < OFTEN)
        is_conjunct = ~has_mark & ~sign_stands_free
        merge = (second.touching >= USUALLY) & (second.is_known | (first.touching >= USUALLY))
        in_syllable = syllabic & np.isin(relations, (Relation.STACKED, Relation.IN_SYLLABLE)) & (merge | is_conjunct)
        return letters_join | on_own_base | in_syllable | self._are_ligatures

    @cached_property
    def surplus(self) -> Floats:
        """The area of overlap that no habit accounts for."""
        meetings = self._meetings
        is_mark = meetings.relations == Relation.ON_BASE
        judges = [self._habits[FIRST].is_known & ~is_mark, self._habits[SECOND].is_known]
        usual = np.fmin(*(np.where(judge, x.area, np.nan) for judge, x in zip(judges, self._habits, strict=True)))
        spread = np.fmax(*(np.where(judge, x.spread, np.nan) for judge, x in zip(judges, self._habits, strict=True)))
        beyond = np.nan_to_num(meetings.areas - MUCH_MORE * np.fmax(usual, self._usual_area)) * (spread > SLACK)
        return np.where(self.are_meant, np.maximum(beyond, 0), meetings.areas) * ~self._are_ligatures

    @cached_property
    def are_faults(self) -> Bools:
        meetings = self._meetings
        within_letter = meetings.relations <= Relation.IN_SYLLABLE
        may_be_close = self.are_meant | (within_letter & meetings.in_scripts(SYLLABIC_SCRIPTS))
        return (self.surplus > 0) | (meetings.are_close & ~may_be_close)

    def share_a_joint(self, occurrences: Ints) -> Bools:
        """Whether two letters meet only where each joins a short one between them, as in a stacked ligature."""
        meetings, hosts = self._meetings, self._meetings.setting.hosts
        is_join = (self.are_meant & meetings.are_close & (meetings.relations == Relation.NEXT))[meetings.placements]
        join_before = np.full(len(hosts), -1)
        join_before[meetings.seconds[is_join]] = meetings.placements[is_join]
        firsts, seconds, own = (x[occurrences] for x in (meetings.firsts, meetings.seconds, meetings.placements))
        middles = hosts[seconds - 1]
        joins = join_before[middles], join_before[seconds]
        at_joint = [_overlap(meetings.patches(end)[own], meetings.patches(end)[joins[end]]) for end in POSITIONS]
        return (hosts[middles - 1] == firsts) & (np.minimum(*joins) >= 0) & np.logical_or(*at_joint)

    @cached_property
    def _are_ligatures(self) -> Bools:
        meetings = self._meetings
        halves = (
            self._expected.is_alternate[x] & (habit.touching >= USUALLY)
            for x, habit in zip(meetings.glyphs, self._habits, strict=True)
        )
        return np.logical_or(*halves) & (meetings.relations == Relation.NEXT)

    def _habit(self, end: int) -> Habit:
        meetings = self._meetings
        leads, groups = distinct_rows(meetings.glyphs[end], meetings.relations)
        touching, count = self._witnesses[meetings.are_close[self._witnesses]], len(leads)
        partners, touched = (np.bincount(groups[x], minlength=count) for x in (self._witnesses, touching))
        area, patches = quantiles_by(groups[touching], meetings.areas[touching], 0.5, count), meetings.patches(end)
        outwards = np.column_stack([-patches[:, LEFT], patches[:, RIGHT], -patches[:, BOTTOM], patches[:, TOP]])
        usual = np.column_stack([quantiles_by(groups[touching], x[touching], 0.75, count) for x in outwards.T])
        beyond = np.nan_to_num(outwards - usual[groups])
        # Two strokes that lie along each other look the same, however far they overlap.
        spread = np.where(meetings.relations == Relation.NEXT, beyond[:, [BOTTOM, TOP]].max(axis=1), beyond.max(axis=1))
        return Habit(
            (partners >= FEWEST_PARTNERS)[groups], (touched / np.maximum(partners, 1))[groups], area[groups], spread
        )

    @cached_property
    def _kinds(self) -> Ints:
        """A number for each relation in each script."""
        meetings = self._meetings
        return meetings.setting.script_numbers[meetings.places[FIRST]] * len(Relation) + meetings.relations

    def _in_this_font(self, values: Floats, among: Ints, quantile: float) -> Floats:
        return quantiles_by(self._kinds[among], values[among], quantile, self._kinds.max(initial=0) + 1)[self._kinds]

    @cached_property
    def _touching_witnesses(self) -> Ints:
        return self._witnesses[self._meetings.are_close[self._witnesses]]

    @cached_property
    def _usual_area(self) -> Floats:
        return self._in_this_font(self._meetings.areas, self._touching_witnesses, 0.75)

    @cached_property
    def _in_joined_script(self) -> Bools:
        return self._in_this_font(self._meetings.are_close * 1.0, self._witnesses, 1 - JOINED_SCRIPT) > 0


def _overlap(one: Floats, other: Floats) -> Bools:
    lows, highs = [LEFT, BOTTOM], [RIGHT, TOP]
    return np.maximum(one[:, lows] - other[:, highs], other[:, lows] - one[:, highs]).max(axis=1) <= SLACK

"""Gathers the faults in shaped words by what is most to blame for them."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from kernlint.analysis.words.drawings import LEFT, RIGHT
from kernlint.analysis.words.meetings import Relation
from kernlint.analysis.words.shaped import ShapedWords
from kernlint.arrays import Bools, Floats, Ints, distinct_rows
from kernlint.language.words import OWN_TEXT
from kernlint.measure.masks import CELLS_PER_EM

NEAR_MISS = 0.016  # of the em: the size of a fault that only comes close
DOUBT = 4  # sound uses that every glyph is credited with, so that a rare one is not blamed for all that it meets
# Of the marks on an anchor, for it to be blamed for what they touch on their own base, and on others.
OFTEN_WRONG, MOSTLY_WRONG = 0.15, 0.4
USUALLY_ATTACHED = 0.6  # of a mark's bases, or of all the marks of a script
OFF_ITS_BASE = 0.03  # of the em


class Blame(IntEnum):
    BOTTOM_ANCHOR = 0
    TOP_ANCHOR = 1
    MARK = 2
    LEFT_SIDE = 3
    RIGHT_SIDE = 4
    NO_ANCHOR = 5  # on a base, for marks that others carry
    NO_MARK_ANCHOR = 6


NOBODY = -1


@dataclass(frozen=True, eq=False)
class Faults:
    """An item for each place in the setting where two glyphs go wrong."""

    firsts: Ints
    seconds: Ints
    sizes: Floats
    """In ems."""
    relations: Ints
    are_meant: Bools
    touch: Bools

    def take(self, places: Ints | Bools) -> "Faults":
        return Faults(*(array[places] for array in vars(self).values()))


@dataclass(frozen=True, eq=False)
class Cause:
    words: ShapedWords
    glyph: int
    blame: Blame
    rate: float
    """The share of the glyph's uses that go wrong."""
    faults: Faults
    only_in_own_text: bool

    @property
    def is_unattached(self) -> bool:
        return self.blame in (Blame.NO_ANCHOR, Blame.NO_MARK_ANCHOR)

    @cached_property
    def listed(self) -> Faults:
        """Those that its score and its fix rest on, whatever text the designer gives."""
        return self.faults if self.only_in_own_text else self.faults.take(~self.words.is_own_text[self.faults.firsts])

    @cached_property
    def shares(self) -> dict[str, float]:
        """Of each language's text, or of the designer's own."""
        setting, shares = self.words.setting, dict[str, float]()
        by_list = np.bincount(setting.sources[self.faults.firsts], setting.shares[self.faults.firsts])
        for words, share in zip(setting.lists, by_list.tolist(), strict=False):
            shares[words.code] = shares.get(words.code, 0) + share
        return {code: share for code, share in shares.items() if share}

    def examples(self, languages: Collection[str] = ()) -> Faults:
        """The worst fault of each pair of glyphs, the most telling first; those in the `languages` lead."""
        setting, faults = self.words.setting, self.faults if OWN_TEXT in languages else self.listed
        codes = [setting.lists[source].code for source in setting.sources[faults.firsts].tolist()] if languages else []
        wanted = np.array([(code in languages) + (code == OWN_TEXT) for code in codes] or [0] * len(faults.sizes))
        _, pairs = distinct_rows(setting.glyphs[faults.firsts], setting.glyphs[faults.seconds], wanted)
        prominence = faults.sizes * np.bincount(pairs, setting.shares[faults.firsts])[pairs] ** 0.3
        faults = faults.take(np.lexsort((-prominence, -wanted)))
        return faults.take(np.sort(distinct_rows(setting.glyphs[faults.firsts], setting.glyphs[faults.seconds])[0]))


def find_causes(words: ShapedWords) -> Iterator[Cause]:
    setting, is_loose = words.setting, _unattached_marks(words)
    faults = _faults(words, is_loose)
    in_lists = ~words.is_own_text[faults.firsts]
    suspects = _suspects(words, faults, is_loose)
    rates = _rates(words, faults, suspects)
    is_anchor = suspects % len(Blame) <= Blame.TOP_ANCHOR
    least = np.where(faults.relations <= Relation.STACKED, OFTEN_WRONG, MOSTLY_WRONG)
    guilt = np.where((suspects == NOBODY) | (is_anchor & (rates[suspects] < least)), -1, rates[suspects])
    blamed = suspects[guilt.argmax(axis=0), np.arange(len(in_lists))]
    _, pairs = distinct_rows(blamed, setting.glyphs[faults.firsts], setting.glyphs[faults.seconds])
    is_known = np.bincount(pairs, in_lists)[pairs] > 0
    glyphs, blames = np.divmod(blamed, len(Blame))
    subjects = [
        subject_of(words.names[glyph], Blame(blame))
        for glyph, blame in zip(glyphs.tolist(), blames.tolist(), strict=True)
    ]
    _, causes = distinct_rows(np.unique(subjects, return_inverse=True)[1], is_known)
    # A fault of the lists that is large and common leads each cause.
    order = np.lexsort((-faults.sizes * setting.shares[faults.firsts] ** 0.3, ~in_lists, causes))
    for own in np.split(order, np.cumsum(np.bincount(causes)))[:-1]:
        lead = own[0]
        yield Cause(
            words,
            int(glyphs[lead]),
            Blame(blames[lead]),
            float(rates[blamed[lead]]),
            faults.take(own),
            not is_known[lead],
        )


def subject_of(glyph: str, blame: Blame) -> str:
    """The contextual forms of a letter mostly go wrong on a side together."""
    is_side = blame in (Blame.LEFT_SIDE, Blame.RIGHT_SIDE)
    return f"{glyph.partition('.')[0] if is_side else glyph} {blame.name.lower().replace('_', ' ')}"


def _faults(words: ShapedWords, is_loose: Bools) -> Faults:
    """Contacts, and unattached marks that stand off their base."""
    setting, meetings, joins, em = words.setting, words.meetings, words.joins, words.survey.master.units_per_em
    faulty = words.faulty
    own = meetings.placements[faulty]
    sizes = np.maximum(np.sqrt(joins.surplus[own]) / CELLS_PER_EM, NEAR_MISS)
    contacts = meetings.firsts[faulty], meetings.seconds[faulty], sizes, meetings.relations[own], joins.are_meant[own]
    marks = np.flatnonzero(is_loose & (setting.shares > 0) & ~setting.where([x.only_joints for x in setting.lists]))
    middles, bases = setting.boxes[marks][:, [LEFT, RIGHT]].mean(axis=1), setting.boxes[setting.hosts[marks]]
    off = np.maximum(bases[:, LEFT] - middles, middles - bases[:, RIGHT]) / em
    marks, off = marks[off > 0], off[off > 0] + OFF_ITS_BASE
    strays = setting.hosts[marks], marks, off, np.full(len(marks), Relation.ON_BASE), np.zeros(len(marks), bool)
    touch = meetings.areas[own] > 0, np.zeros(len(marks), bool)
    return Faults(*map(np.concatenate, [*zip(contacts, strays, strict=True), touch]))


def _unattached_marks(words: ShapedWords) -> Bools:
    """Many fonts draw marks to stand right without anchors, so a mark counts only where its likes are attached."""
    setting = words.setting
    marks = np.flatnonzero(setting.is_mark & ~words.is_own_text)
    pairs = marks[distinct_rows(setting.glyphs[marks], setting.glyphs[setting.hosts[marks]])[0]]

    def counts(labels: Ints) -> list[np.ndarray]:
        """Of the bases that such marks are attached to, and of all that they stand on."""
        size = labels.max(initial=0) + 1
        return [np.bincount(labels[pairs], x, size)[labels] for x in (setting.is_moved[pairs], np.ones(len(pairs)))]

    (attached, met), (all_attached, all_met) = counts(setting.glyphs), counts(setting.script_numbers)
    others_are = words.is_sign[setting.glyphs] & (all_attached > USUALLY_ATTACHED * (all_met - met))
    is_expected = np.where(attached > 0, attached >= USUALLY_ATTACHED * met, others_are)
    return setting.is_mark & ~setting.is_moved & is_expected


def _code(glyphs: Ints, blame: Ints | int) -> Ints:
    return glyphs * len(Blame) + blame


def _suspects(words: ShapedWords, faults: Faults, is_loose: Bools) -> Ints:
    """A column for each fault."""
    setting, rows = words.setting, []
    glyphs, has_loose_mark = setting.glyphs, is_loose[faults.firsts] | is_loose[faults.seconds]
    for own, other in ((faults.seconds, faults.firsts), (faults.firsts, faults.seconds)):
        is_mark, anchor = setting.is_mark[own] & ~has_loose_mark, setting.is_above[own] * 1
        is_beside = ~setting.is_mark[own] & (setting.hosts[other] != own) & ~has_loose_mark
        is_beside &= ~words.is_punctuation[glyphs[own]] | words.is_punctuation[glyphs[other]]
        side = np.where(setting.x[setting.hosts[other]] < setting.x[own], Blame.LEFT_SIDE, Blame.RIGHT_SIDE)
        rows += [
            np.where(is_loose[own], _code(glyphs[setting.carriers[own]], Blame.NO_ANCHOR), NOBODY),
            np.where(is_loose[own], _code(glyphs[own], Blame.NO_MARK_ANCHOR), NOBODY),
            np.where(is_mark, _code(glyphs[setting.carriers[own]], anchor), NOBODY),
            np.where(
                is_mark & (setting.carriers != setting.hosts)[own], _code(glyphs[setting.hosts[own]], anchor), NOBODY
            ),
            np.where(is_mark, _code(glyphs[own], Blame.MARK), NOBODY),
            np.where(is_beside, _code(glyphs[own], side), NOBODY),
        ]
    return np.array(rows)


def _rates(words: ShapedWords, faults: Faults, suspects: Ints) -> Floats:
    """For every glyph and blame, the share of its uses in the word lists that go wrong."""
    setting, size = words.setting, len(words.names) * len(Blame)
    listed = np.flatnonzero(setting.is_listed)
    marks, glyphs = listed[setting.is_mark[listed]], setting.glyphs
    carriers = glyphs[setting.carriers[marks]]
    uses = [_code(carriers, setting.is_above[marks] * 1), _code(carriers, Blame.NO_ANCHOR)]
    own = (Blame.MARK, Blame.LEFT_SIDE, Blame.RIGHT_SIDE, Blame.NO_MARK_ANCHOR)
    uses += [_code(glyphs[listed], blame) for blame in own]
    rows, columns = np.nonzero((suspects != NOBODY) & setting.is_listed[faults.firsts])
    once_a_word = distinct_rows(suspects[rows, columns], setting.words[faults.firsts[columns]])[0]
    wrong = np.bincount(suspects[rows, columns][once_a_word], minlength=size)
    return wrong / (np.maximum(np.bincount(np.concatenate(uses), minlength=size), wrong) + DOUBT)

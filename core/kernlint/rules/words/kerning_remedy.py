"""Looks for kerning that parts the glyphs of a cause."""

import numpy as np

from kernlint.analysis.contacts import TORN_OPEN
from kernlint.analysis.words.causes import Cause, Faults
from kernlint.analysis.words.trial import MoveTrial
from kernlint.arrays import Ints, distinct_rows
from kernlint.font.direction import Pair
from kernlint.language.words import HEADLINE_SCRIPTS
from kernlint.measure.masks import CELLS_PER_EM

MOST_PAIRS = 40
MOSTLY = 0.5  # of a pair's uses; with fewer going wrong, kerning would spoil more words than it mends
WINDOW = np.arange(6)  # the glyphs on either side of a gap that may reach across it
FURTHEST = round(TORN_OPEN * CELLS_PER_EM)


def parting_kerning(cause: Cause, rtl: bool) -> dict[Pair, float]:
    """The value for each pair of letters, the most telling first. Empty unless that clears the whole cause."""
    words, faults = cause.words, cause.listed
    setting, survey = words.setting, words.survey
    firsts, seconds = setting.hosts[faults.firsts], setting.hosts[faults.seconds]
    in_a_row = (setting.hosts[seconds - 1] == firsts) & (setting.words[firsts] == setting.words[seconds])
    leads, pairs = distinct_rows(setting.glyphs[firsts], setting.glyphs[seconds])
    if not in_a_row.all() or len(leads) > MOST_PAIRS or survey.font.monospaced:
        return {}
    values: dict[Pair, float] = {}
    for number in np.argsort(-np.bincount(pairs, setting.shares[faults.firsts] * faults.sizes)).tolist():
        first, second = setting.glyphs[[firsts[leads[number]], seconds[leads[number]]]].tolist()
        gaps = np.flatnonzero((setting.glyphs[1:] == second) & (setting.glyphs[setting.hosts[:-1]] == first)) + 1
        gaps = gaps[
            (setting.words[gaps] == setting.words[gaps - 1]) & (words.is_own_text[gaps] == cause.only_in_own_text)
        ]
        goes_wrong = np.isin(gaps, seconds[pairs == number])
        # A phrase made to try a joint repeats its words, but counts no contact inside them.
        counted = goes_wrong | ~setting.where([x.only_joints for x in setting.lists])[gaps]
        if goes_wrong[counted].mean() < MOSTLY or _are_joined(cause, gaps):
            return {}
        if not (room := _room_needed(cause, gaps[counted], faults.take(pairs == number), rtl)):
            return {}
        pair = words.names[first], words.names[second]
        values[pair] = survey.rounding.up(survey.master.kerning_for(rtl).value(*pair) + room)
    return values


def _are_joined(cause: Cause, gaps: Ints) -> bool:
    meetings, joins, setting = cause.words.meetings, cause.words.joins, cause.words.setting
    before = setting.hosts[gaps - 1]
    are_letters = ~cause.words.is_punctuation[setting.glyphs[[before, gaps]]].any(axis=0)
    is_unbroken = setting.in_scripts(HEADLINE_SCRIPTS)[gaps] | (setting.syllables[gaps] == setting.syllables[before])
    at_gap = meetings.placements[np.isin(meetings.seconds, gaps)]
    return bool((are_letters & is_unbroken).any() or (joins.are_meant & meetings.are_close)[at_gap].any())


def _room_needed(cause: Cause, gaps: Ints, faults: Faults, rtl: bool) -> float | None:
    after, before = np.broadcast_arrays(gaps[:, None, None] + WINDOW[:, None], gaps[:, None, None] - 1 - WINDOW)
    trial = MoveTrial(cause.words, after.ravel(), before.ravel(), faults, FURTHEST)
    clearing = (room for room in range(2, FURTHEST) if trial.clears(-room if rtl else room, 0))
    return next(clearing, 0) * cause.words.drawings.cell if trial.covers_faults else None

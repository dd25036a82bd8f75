"""The glyphs of a setting that stand near each other. Each distinct placement of two is measured once."""

from collections.abc import Container, Iterator
from enum import IntEnum
from functools import cache, cached_property

import numpy as np

from kernlint.analysis.words.drawings import BOTTOM, LEFT, RIGHT, TOP, Drawings
from kernlint.analysis.words.setting import Setting
from kernlint.arrays import Bools, Floats, Ints, distinct_rows
from kernlint.language.words import HEADLINE_SCRIPTS, SYLLABIC_SCRIPTS
from kernlint.measure.masks import HALO, Patch

FURTHEST = 10  # in glyphs
HEADLINE_SAMPLE, HEADLINE_SLACK = 100, 3  # pairs, and cells


class Relation(IntEnum):
    ON_BASE = 0  # a mark and its own base
    STACKED = 1  # two marks on one base
    IN_SYLLABLE = 2
    NEXT = 3  # two bases in a row
    IN_WORD = 4
    APART = 5  # across a space, or with punctuation


class Occurrences:
    """Every place where two glyphs come near, or belong together. The first is the earlier in reading order."""

    def __init__(self, setting: Setting, is_punctuation: Bools, reach: float) -> None:
        """`is_punctuation` goes by glyph number; `reach` is in font units."""
        self.firsts, self.seconds, self.are_near = map(np.concatenate, zip(*_neighbours(setting, reach), strict=True))
        firsts, seconds, hosts, is_mark = self.firsts, self.seconds, setting.hosts, setting.is_mark
        by_punctuation = is_punctuation[setting.glyphs[firsts]] | is_punctuation[setting.glyphs[seconds]]
        conditions = {
            Relation.APART: (setting.words[firsts] != setting.words[seconds]) | by_punctuation,
            Relation.ON_BASE: hosts[seconds] == firsts,
            Relation.STACKED: hosts[seconds] == hosts[firsts],
            Relation.IN_SYLLABLE: (setting.syllables[firsts] == setting.syllables[seconds])
            & setting.in_scripts(SYLLABIC_SCRIPTS)[firsts],
            Relation.NEXT: ~is_mark[seconds] & (hosts[seconds - 1] == firsts),
        }
        self.relations: Ints = np.select(list(conditions.values()), list(conditions), Relation.IN_WORD)


def _neighbours(setting: Setting, reach: float) -> Iterator[tuple[Ints, Ints, Bools]]:
    left, right, bottom, top = (np.ascontiguousarray(setting.boxes[:, side]) for side in (LEFT, RIGHT, BOTTOM, TOP))
    only_joints, words, hosts = setting.where([x.only_joints for x in setting.lists]), setting.words, setting.hosts
    for lag in range(1, FURTHEST + 1):
        one, other = slice(None, -lag), slice(lag, None)
        near = (left[one] < right[other] + reach) & (left[other] < right[one] + reach)
        near &= (bottom[one] < top[other] + reach) & (bottom[other] < top[one] + reach)
        # A mark that floats clear of its base, or a letter that stops short of the next, also shows a habit.
        belong = (hosts[lag - 1 : -1] == np.arange(len(near))) & (words[one] == words[other])
        at_joint = (setting.shares[one] > 0) & (setting.shares[other] == 0) & near
        wanted = np.where(only_joints[one], at_joint, near | belong) & (words[other] - words[one] <= 1)
        firsts = np.flatnonzero(wanted)
        yield firsts, firsts + lag, near[firsts]


class Meetings:
    """Arrays have an item for each distinct placement. Lengths are in the masks' cells."""

    def __init__(self, setting: Setting, drawings: Drawings, occurrences: Occurrences, wanted: Bools) -> None:
        self.setting, self.drawings, self.wanted = setting, drawings, wanted
        self.firsts, self.seconds = occurrences.firsts[wanted], occurrences.seconds[wanted]
        """For each wanted occurrence, its places in the setting."""
        across, up = (drawings.cells(x[self.seconds] - x[self.firsts]) for x in (setting.x, setting.y))
        scripts = setting.script_numbers[self.firsts]
        glyphs, relations = (setting.glyphs[self.firsts], setting.glyphs[self.seconds]), occurrences.relations[wanted]
        leads, self.placements = distinct_rows(*glyphs, across, up, relations, scripts)
        """For each occurrence, its placement."""
        self.places = self.firsts[leads], self.seconds[leads]
        """Of each placement's first occurrence."""
        self.glyphs = glyphs[0][leads], glyphs[1][leads]
        self.across, self.up, self.relations = across[leads], up[leads], relations[leads]
        self._boxes_meet = occurrences.are_near[wanted][leads]

    def in_scripts(self, scripts: Container[str]) -> Bools:
        return self.setting.in_scripts(scripts)[self.places[0]]

    @cached_property
    def _patches(self) -> Floats:
        """Whatever lies in a headline is meant to, and is left out."""
        measured, setting = np.flatnonzero(self._boxes_meet), self.setting
        headlines = {setting.lists[at].script for at in set(setting.sources[self.places[0]].tolist())} & {
            *HEADLINE_SCRIPTS
        }
        bands = np.zeros((len(self.across), 2), int)
        for script in headlines:
            own = self.in_scripts((script,)) & (self.relations != Relation.APART)
            bands[own] = self._headline(np.flatnonzero(own)) - self.drawings.cells(setting.y[self.places[0][own], None])
        patches = np.full((len(self.across), len(Patch._fields)), np.nan)
        patches[measured] = self._measure(measured, bands[measured])
        return patches

    def _headline(self, among: Ints) -> Ints:
        """Its bottom and top: where letters mostly meet the next."""
        in_a_row = among[(self.relations[among] == Relation.NEXT) & self._boxes_meet[among]]
        sample = in_a_row[np.argsort(self.places[0][in_a_row])[:HEADLINE_SAMPLE]]
        heights = self._measure(sample, np.zeros((len(sample), 2), int))[:, -2:]
        joined = heights[~np.isnan(heights[:, 0])]
        if 2 * len(joined) <= len(sample):
            return np.zeros(2, int)
        return np.median(joined, axis=0).astype(int) + np.array([-HEADLINE_SLACK, HEADLINE_SLACK])

    def _measure(self, placements: Ints, bands: Ints) -> Floats:
        patches, mask = np.full((len(placements), len(Patch._fields)), np.nan), self.drawings.mask
        cut = cache(lambda glyph, bottom, top: mask(glyph).without_rows(bottom, top) if bottom < top else mask(glyph))
        columns = (x[placements].tolist() for x in (*self.glyphs, self.across, self.up))
        for at, (first, second, across, up, band) in enumerate(zip(*columns, bands.tolist(), strict=True)):
            if patch := cut(first, *band).patch(mask(second), across, up):
                patches[at] = patch
        return patches

    @cached_property
    def are_close(self) -> Bools:
        """Whether they overlap, or come within the masks' halo."""
        return ~np.isnan(self._patches[:, 0])

    @cached_property
    def areas(self) -> Floats:
        return np.nan_to_num(self._patches[:, 0])

    def patches(self, end: int) -> Floats:
        """From LEFT to TOP, as measured from the origin of the first or the second glyph."""
        return self._patches[:, 1:] - end * np.column_stack([self.across, self.across, self.up, self.up])


def halo_reach(drawings: Drawings) -> float:
    return (HALO + 1) * drawings.cell

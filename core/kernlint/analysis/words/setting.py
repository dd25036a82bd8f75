"""Lists of words as a master sets them."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np

from kernlint.analysis.words.drawings import BOTTOM, TOP, Drawings
from kernlint.arrays import Bools, Floats, Ints
from kernlint.font.typesetting import Line, Passage
from kernlint.language.words import OWN_TEXT, WordList

WORDS_APART = 1 << 24  # more than a list has


@dataclass(frozen=True, eq=False)
class Setting:
    """Arrays have an item for each glyph that has ink, in reading order, but for words that the font cannot set."""

    lists: Sequence[WordList]
    sources: Ints
    """Which of the lists it is in."""
    clusters: Ints
    words: Ints
    syllables: Ints
    shares: Floats
    glyphs: Ints
    x: Ints
    y: Ints
    advances: Ints
    is_moved: Bools
    is_mark: Bools
    boxes: Floats
    """Where it stands."""

    @cached_property
    def hosts(self) -> Ints:
        """The base that each mark is on; a base is its own."""
        return np.maximum.accumulate(np.arange(len(self.glyphs)) * ~self.is_mark)

    @cached_property
    def is_above(self) -> Bools:
        """A mark that is nearly always on one side counts as there even where a wrong anchor puts it elsewhere."""
        middles = self.boxes[:, BOTTOM] + self.boxes[:, TOP]
        is_above = middles > middles[self.hosts]
        listed = self.is_listed
        usually = (np.bincount(self.glyphs, is_above & listed) + 0.5) / (np.bincount(self.glyphs, listed) + 1)
        return np.where((np.abs(usually - 0.5) > 0.2)[self.glyphs], (usually > 0.5)[self.glyphs], is_above)

    @cached_property
    def carriers(self) -> Ints:
        """For each mark, the one before it on the same side of its base, or else the base."""
        places, carriers = np.arange(len(self.glyphs)), self.hosts.copy()
        for is_on_side in (self.is_above & self.is_mark, ~self.is_above & self.is_mark):
            earlier = np.maximum.accumulate(np.append(0, places * is_on_side))[:-1]
            carriers[is_on_side] = np.maximum(earlier, self.hosts)[is_on_side]
        return carriers

    @property
    def scripts(self) -> set[str]:
        """Of which some word could be set."""
        return {self.lists[source].script for source in np.flatnonzero(np.bincount(self.sources)).tolist()}

    @cached_property
    def script_numbers(self) -> Ints:
        return np.unique([x.script for x in self.lists], return_inverse=True)[1][self.sources]

    @cached_property
    def is_listed(self) -> Bools:
        """Whether it is in a shipped list. Only those show what the font usually does."""
        return self.where([x.code != OWN_TEXT and not x.only_joints for x in self.lists])

    def in_scripts(self, scripts: Container[str]) -> Bools:
        return self.where([x.script in scripts for x in self.lists])

    def where(self, is_wanted: Sequence[bool]) -> Bools:
        """Whether each glyph is in one of the lists for which this is true."""
        return np.array(is_wanted, bool)[self.sources]

    def words_at(self, first: int, last: int) -> str:
        return self.lists[self.sources[first]].words_at(*sorted(self.clusters[[first, last]].tolist()))

    def without_lists(self, code: str) -> "Setting":
        """They must be the last ones."""
        kept = self.where([x.code != code for x in self.lists])
        return Setting(
            [x for x in self.lists if x.code != code], *(getattr(self, x.name)[kept] for x in fields(self)[1:])
        )

    def followed_by(self, other: "Setting") -> "Setting":
        arrays = {x.name: np.concatenate([getattr(self, x.name), getattr(other, x.name)]) for x in fields(self)[1:]}
        arrays["sources"][len(self.glyphs) :] += len(self.lists)
        arrays["words"][len(self.glyphs) :] += len(self.lists) * WORDS_APART
        return Setting([*self.lists, *other.lists], **arrays)


def passage_of(words: WordList) -> Passage:
    return Passage(words.text, words.script, words.language)


def setting_of(lists: Sequence[WordList], lines: Sequence[Line], drawings: Drawings, is_sign: Bools) -> Setting:
    """There must be a list. `is_sign` says of each glyph whether it is a mark by Unicode, whatever its class."""
    line = Line(*map(np.concatenate, zip(*lines, strict=True)))
    sources = np.repeat(np.arange(len(lists)), [len(each.glyphs) for each in lines])
    words, syllables, shares = (
        np.concatenate([getattr(own, name)[each.clusters] for own, each in zip(lists, lines, strict=True)])
        for name in ("word_numbers", "syllable_numbers", "shares")
    )
    words += sources * WORDS_APART
    boxes = drawings.boxes(line.glyphs) + np.column_stack([line.x, line.x, line.y, line.y])
    kept = ~np.isnan(boxes[:, 0]) & ~np.isin(words, words[line.glyphs == 0])
    is_mark = line.is_mark | (is_sign[line.glyphs] & (line.advances == 0))
    is_mark[kept] &= np.diff(words[kept], prepend=-1) == 0  # a word's first glyph has nothing to be a mark on
    columns = sources, line.clusters, words, syllables, shares, line.glyphs, line.x, line.y, line.advances
    return Setting(lists, *(column[kept] for column in (*columns, line.is_moved, is_mark, boxes)))

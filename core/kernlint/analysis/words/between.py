"""Follows glyphs that come close in one master on their way to the next, by interpolating only those."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from kernlint.analysis.words.drawings import Drawings
from kernlint.analysis.words.meetings import Meetings, Occurrences, Relation
from kernlint.analysis.words.setting import Setting, passage_of
from kernlint.analysis.words.shaped import ShapedWords
from kernlint.arrays import Floats
from kernlint.font.direction import FIRST, SECOND
from kernlint.font.master import Master
from kernlint.font.roles import COMMON
from kernlint.language.words import NO_LANGUAGE, OWN_TEXT, SYLLABIC_SCRIPTS, WORD_BREAK, WordList
from kernlint.measure.masks import Mask, draw_mask
from kernlint.measure.outlines import Outlines

CLOSE = 7  # in the masks' cells, beyond their halo
MOST_NEIGHBOURS, MOST_SUSPECTS, MOST_TUCKED_PAIRS = 1500, 250, 300
STEPS = (0.5, 0.25, 0.75)  # of the way


class Suspects(NamedTuple):
    """Two glyphs that are clear of each other, but not by much."""

    setting: Setting
    places: list[tuple[int, int]]
    shares: list[float]


class Crossing(NamedTuple):
    """Two glyphs that are clear in both masters, and overlap on the way."""

    places: tuple[int, int]
    share: float
    step: float
    area: int
    """In the masks' cells."""


def close_contacts(words: ShapedWords) -> Suspects:
    setting, drawings = words.setting, words.drawings
    if tucked := list(_words_with_tucked_pairs(words)):
        setting = setting.followed_by(words.set(tucked))
    occurrences = Occurrences(setting, words.is_punctuation, CLOSE * drawings.cell)
    is_listed = setting.where([x.code != OWN_TEXT for x in setting.lists])[occurrences.firsts]
    meetings = Meetings(setting, drawings, occurrences, occurrences.are_near & is_listed)
    shares = np.bincount(meetings.placements, setting.shares[meetings.firsts], len(meetings.across))
    in_syllable = meetings.in_scripts(SYLLABIC_SCRIPTS) & (meetings.relations <= Relation.IN_SYLLABLE)
    may_join = in_syllable | (meetings.relations == Relation.NEXT)  # edge to edge
    found = Suspects(setting, [], [])
    for at in np.argsort(-shares, kind="stable")[:MOST_NEIGHBOURS].tolist():
        one, other = (drawings.mask(int(glyphs[at])) for glyphs in meetings.glyphs)
        across, up = int(meetings.across[at]), int(meetings.up[at])
        nudges = ((CLOSE, 0), (-CLOSE, 0), (0, CLOSE), (0, -CLOSE))
        is_clear = not (one.is_near if may_join[at] else one.overlap)(other, across, up)
        if is_clear and any(one.is_near(other, across + x, up + y) for x, y in nudges):
            found.places.append((int(meetings.places[FIRST][at]), int(meetings.places[SECOND][at])))
            found.shares.append(float(shares[at]))
        if len(found.places) == MOST_SUSPECTS:
            break
    return found


def _words_with_tucked_pairs(words: ShapedWords) -> Iterator[WordList]:
    """The word lists of alphabets are short, so the pairs in which one glyph reaches over the other are added."""
    font, usage = words.survey.font, words.survey.usage
    names = [x for x in font.inked if font.roles[x].encoded and not font.roles[x].rtl and usage.glyph_share(x, FIRST)]
    margins = [font.facing(names, position, False).min(axis=1) for position in (FIRST, SECOND)]
    gaps = np.add.outer(*margins) * font.frame.cap_height + font.master.kerning.matrix(names, names)
    shares = usage.shares(names, names) * (gaps < 0)
    by_script: dict[str, dict[str, float]] = {}
    for at in np.argsort(-shares, axis=None)[: min(MOST_TUCKED_PAIRS, np.count_nonzero(shares))].tolist():
        pair = names[at // len(names)], names[at % len(names)]
        script = next((font.roles[x].script for x in pair if font.roles[x].script != COMMON), "Latn")
        if word := usage.example(*pair):
            by_script.setdefault(script, {}).setdefault(word + WORD_BREAK, shares.flat[at])
    for script, own in by_script.items():
        yield WordList(
            NO_LANGUAGE, script, "".join(own), np.repeat(list(own.values()), list(map(len, own))), NO_LANGUAGE
        )


def crossings(words: ShapedWords, suspects: Suspects, other: Master) -> Iterator[Crossing]:
    """A glyph that is replaced on the way, or does not interpolate, is not followed."""
    if not (typesetter := other.typesetter):
        return
    setting, em = suspects.setting, other.units_per_em
    far, numbers = Drawings(Outlines(other), typesetter.names, em), {x: at for at, x in enumerate(typesetter.names)}
    sources = sorted({int(setting.sources[first]) for first, _ in suspects.places})
    lines = dict(zip(sources, typesetter.set([passage_of(setting.lists[at]) for at in sources]), strict=True))
    names = {words.names[glyph] for glyph in setting.glyphs[np.ravel(suspects.places)].tolist()} & numbers.keys()
    far.boxes(np.array([numbers[name] for name in names], int))  # draws them all at once

    def place_there(at: int) -> Floats | None:
        line, glyph = lines[int(setting.sources[at])], numbers.get(words.names[setting.glyphs[at]])
        start, end = line.clusters.searchsorted([setting.clusters[at], setting.clusters[at] + 1])
        found = start + np.flatnonzero(line.glyphs[start:end] == glyph)
        return np.array([line.x[found[0]], line.y[found[0]]]) if len(found) == 1 else None

    @cache
    def mask(glyph: int, step: float) -> Mask | None:
        here, there = words.drawings.edges(glyph), far.edges(numbers[words.names[glyph]])
        return draw_mask(here + step * (there - here), em) if here.shape == there.shape else None

    def overlap(glyphs: list[int], here: Floats, there: Floats, step: float) -> int:
        one, other = (mask(glyph, step) for glyph in glyphs)
        return one.overlap(other, *far.cells(here + step * (there - here)).tolist()) if one and other else 0

    for (first, second), share in zip(suspects.places, suspects.shares, strict=True):
        if (start := place_there(first)) is not None and (end := place_there(second)) is not None:
            here = np.array([setting.x[second] - setting.x[first], setting.y[second] - setting.y[first]])
            measure: Callable[[float], int] = partial(
                overlap, setting.glyphs[[first, second]].tolist(), here, end - start
            )
            if (area := measure(worst := max(STEPS, key=measure))) and not measure(1):
                yield Crossing((first, second), share, worst, area)

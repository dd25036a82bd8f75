"""One word as a master sets it, for confirming, drawing or remembering a finding."""

from typing import NamedTuple

from kernlint.errors import DoesNotCompile
from kernlint.font.direction import Pair
from kernlint.font.master import Master
from kernlint.font.typesetting import Passage
from kernlint.language.words import NO_LANGUAGE, WORD_BREAK, own_lists


class Placed(NamedTuple):
    name: str
    x: int
    y: int
    advance: int


def set_word(master: Master, word: str, language: str | None) -> list[Placed]:
    """In reading order. It is set between spaces, as in a list. Empty if the master cannot set text."""
    script, text = next((each.script for each in own_lists(word)), "Latn"), WORD_BREAK + word + WORD_BREAK
    try:
        lines = master.typesetter.set([Passage(text, script, language or NO_LANGUAGE)]) if master.typesetter else []
    except DoesNotCompile:
        return []
    return [
        Placed(master.typesetter.names[glyph], x, y, advance)
        for line in lines
        for glyph, cluster, x, y, advance in zip(*(column.tolist() for column in line[:5]), strict=True)
        if master.typesetter and 0 < cluster <= len(word)
    ]


def places_of(pair: Pair, word: list[Placed]) -> tuple[int, int] | None:
    """Of the two such glyphs that stand nearest to each other."""
    firsts, seconds = ([at for at, placed in enumerate(word) if placed.name == name] for name in pair)
    found = [(first, second) for first in firsts for second in seconds if first < second]
    return min(found, key=lambda places: abs(word[places[0]].x - word[places[1]].x), default=None)

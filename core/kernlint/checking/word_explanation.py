"""How a master sets one word, and what kernlint makes of each contact in it."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from kernlint.analysis.survey import Survey
from kernlint.analysis.words.one_word import Placed, set_word
from kernlint.analysis.words.shaped import shape_words
from kernlint.errors import FontError
from kernlint.font.direction import Pair
from kernlint.language.words import own_lists


class WordContact(NamedTuple):
    pair: Pair
    area: float
    """In square font units; 0 if they only come close."""
    is_join: bool
    is_fault: bool


@dataclass(frozen=True)
class WordExplanation:
    master: str
    word: str
    glyphs: list[Placed]
    """From the left end of the word."""
    contacts: list[WordContact]


def explain_word(survey: Survey, word: str, language: str | None) -> WordExplanation:
    master, own = survey.master, own_lists(word, (language,) if language else ())
    if not own:
        raise FontError(f"{word!r} has no letter; to explain a pair, give its two glyphs apart")
    words, placed = shape_words(survey, own, with_plain_pairs=True), set_word(master, word, language)
    if not words or not placed:
        raise FontError("; ".join(["the font cannot set words", *(x for x in master.notes if "words" in x)]))
    if any(each.name == words.names[0] for each in placed):
        raise FontError(f"the font lacks {' '.join(x for x in dict.fromkeys(word) if x not in master.cmap)}")
    meetings, joins, left = (
        words.meetings,
        words.joins,
        min(each.x for each in placed if each.advance or each is placed[0]),
    )
    met = np.flatnonzero(words.is_own_text[meetings.firsts] & meetings.are_close[meetings.placements])
    met = met[np.argsort(meetings.firsts[met], kind="stable")]
    is_fault, is_join = np.isin(met, words.faulty), joins.are_meant[meetings.placements[met]] | joins.share_a_joint(met)
    contacts = [
        WordContact(
            (words.names[meetings.glyphs[0][at]], words.names[meetings.glyphs[1][at]]),
            float(meetings.areas[at] * words.drawings.cell**2),
            bool(is_join[number]),
            bool(is_fault[number]),
        )
        for number, at in enumerate(meetings.placements[met].tolist())
    ]
    return WordExplanation(master.name, word, [each._replace(x=each.x - left) for each in placed], contacts)

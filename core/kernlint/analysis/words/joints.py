"""Makes phrases of the words that reach furthest out of their width, with each other and with punctuation."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from kernlint.analysis.words.drawings import LEFT, RIGHT
from kernlint.analysis.words.setting import Setting
from kernlint.arrays import distinct_rows
from kernlint.font.master import Master
from kernlint.font.roles import is_rtl
from kernlint.language.words import WITHOUT_WORD_SPACES, WORD_BREAK, WordList

MOST_EDGES, MOST_PHRASES = 60, 1200
NEAR_THE_EDGE = 0.02  # of the em
# The share of words that each mark follows or comes before.
CLOSING = {".": 0.05, ",": 0.06, ":": 0.004, "?": 0.004, "!": 0.003, ")": 0.004, "”": 0.003}
OPENING = {"(": 0.004, "“": 0.003}
OWN_MARKS = {
    "Arab": str.maketrans(",?“”", "،؟«»"),
    **dict.fromkeys(("Deva", "Beng", "Guru", "Orya"), str.maketrans(".", "।")),
}


class Edge(NamedTuple):
    """The start or the end of some words."""

    word: str
    source: int
    reach: float
    """How far its ink passes its width, in font units."""
    share: float


def joint_lists(master: Master, setting: Setting, script: str) -> Iterator[WordList]:
    near = NEAR_THE_EDGE * master.units_per_em
    ends, starts = (_edges(setting, script, at_end, near) for at_end in (True, False))
    joiner, space = ("", 0.0) if script in WITHOUT_WORD_SPACES else (WORD_BREAK, _space_width(master))
    words = setting.shares[setting.in_scripts((script,)) & _is_last(setting)].sum()
    phrases = [
        (end.share * start.share / words, end.source, end.word + joiner, start.word)
        for end in ends
        for start in starts
        if end.reach + start.reach + near > space
    ]
    phrases = sorted(phrases, reverse=True)[:MOST_PHRASES]
    closing, opening = (_marks(master, script, marks) for marks in (CLOSING, OPENING))
    phrases += [(end.share * share, end.source, end.word, mark) for end in ends for mark, share in closing]
    phrases += [(start.share * share, start.source, mark, start.word) for start in starts for mark, share in opening]
    for code in dict.fromkeys(setting.lists[source].code for _, source, _, _ in phrases):
        own = [
            (x, before, after + 2 * WORD_BREAK) for x, at, before, after in phrases if setting.lists[at].code == code
        ]
        lengths = [len(part) for _, *parts in own for part in parts]
        shares = np.repeat([each for share, _, _ in own for each in (share, 0)], lengths)
        yield WordList(code, script, "".join(before + after for _, before, after in own), shares, code, True, True)


def _space_width(master: Master) -> float:
    return master.glyphs[master.cmap[WORD_BREAK]].advance if WORD_BREAK in master.cmap else master.units_per_em


def _marks(master: Master, script: str, shares: dict[str, float]) -> list[tuple[str, float]]:
    own = ((mark.translate(OWN_MARKS.get(script, {})), share) for mark, share in shares.items())
    return [(mark, share) for mark, share in own if mark in master.cmap]


def _is_last(setting: Setting) -> np.ndarray:
    return np.diff(setting.words, append=-1) != 0


def _edges(setting: Setting, script: str, at_end: bool, near: float) -> list[Edge]:
    """One word for each glyph that reaches out, on each base."""
    lasts = np.flatnonzero(_is_last(setting))
    firsts = np.append(0, lasts[:-1] + 1)[: len(lasts)]
    word_of = np.repeat(np.arange(len(lasts)), lasts - firsts + 1)
    outermost = setting.hosts[lasts if at_end else firsts][word_of]
    if at_end == is_rtl(script):
        reaches = setting.x[outermost] - setting.boxes[:, LEFT]
    else:
        reaches = setting.boxes[:, RIGHT] - (setting.x + setting.advances)[outermost]
    reaching = np.flatnonzero((reaches > -near) & setting.in_scripts((script,)))
    reaching = reaching[np.argsort(-reaches[reaching], kind="stable")]
    leads, kinds = distinct_rows(setting.glyphs[reaching], setting.glyphs[outermost[reaching]])
    shares, leads = np.bincount(kinds, setting.shares[outermost[reaching]]), reaching[leads]
    best = np.argsort(-(reaches[leads] + near) * shares**0.3, kind="stable")[:MOST_EDGES]
    return [
        Edge(setting.words_at(at, at), int(setting.sources[at]), float(reaches[at]), share)
        for at, share in zip(leads[best].tolist(), shares[best].tolist(), strict=True)
    ]

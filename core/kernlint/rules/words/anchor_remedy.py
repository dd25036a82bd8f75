"""Looks for a move of one anchor that clears the marks on it."""

import re
from collections.abc import Iterator
from itertools import product

import numpy as np

from kernlint.analysis.words.causes import MOSTLY_WRONG, Blame, Cause
from kernlint.analysis.words.drawings import BOTTOM, LEFT, RIGHT, TOP
from kernlint.analysis.words.meetings import FURTHEST
from kernlint.analysis.words.shaped import ShapedWords
from kernlint.analysis.words.trial import MoveTrial
from kernlint.arrays import Ints
from kernlint.findings import AnchorMove

# In the masks' cells. A mark that goes further no longer reads as its letter's.
OUTWARDS, SIDEWAYS = range(0, 17, 2), (0, -3, 3, -6, 6, -10, 10)
MISPLACED = 24  # from where the font's marks usually stand
NUMBERED = re.compile(r"_\d+$")


def clearing_move(cause: Cause) -> AnchorMove | None:
    words, setting, is_above = cause.words, cause.words.setting, cause.blame is Blame.TOP_ANCHOR
    on_side = setting.is_mark & (setting.is_above == is_above) & (words.is_own_text == cause.only_in_own_text)
    marks = np.flatnonzero(on_side & (setting.glyphs[setting.carriers] == cause.glyph) & setting.is_moved)
    faulty = marks[np.isin(setting.hosts[marks], setting.hosts[np.append(cause.listed.firsts, cause.listed.seconds)])]
    if not len(faulty) or cause.listed.are_meant.any():
        return None
    name = _own_anchor(words, int(faulty[0]))
    marks = np.array([mark for mark in marks.tolist() if _own_anchor(words, mark) == name] if name else marks)
    riding = _with_those_on_them(words, marks)
    moving, staying = np.broadcast_arrays(riding[:, None], riding[:, None] + np.arange(-FURTHEST, FURTHEST + 1))
    together = np.isin(staying, riding)
    start = _to_the_usual_place(cause, faulty, np.flatnonzero(on_side)) if cause.rate >= MOSTLY_WRONG else (0, 0)
    trial = MoveTrial(words, moving[~together], staying[~together], cause.listed, max(map(abs, start)) + OUTWARDS[-1])
    for across, up in _moves(start, is_above) if trial.covers_faults else ():
        if trial.clears(across, up):
            x, y = (round(cells * words.drawings.cell) for cells in (across, up))
            return AnchorMove(name or usual_name(cause), x, y, is_own=bool(name))
    return None


def usual_name(cause: Cause) -> str:
    return "top" if cause.blame is Blame.TOP_ANCHOR else "bottom"


def _own_anchor(words: ShapedWords, mark: int) -> str | None:
    """The anchor of a source's glyph that puts the mark where it is."""
    setting, glyphs = words.setting, words.survey.master.glyphs
    carrier = setting.carriers[mark]
    own, anchors = (glyphs[words.names[setting.glyphs[at]]].anchors() for at in (mark, carrier))
    offset = complex(setting.x[mark] - setting.x[carrier], setting.y[mark] - setting.y[carrier])
    attaching = ((name, own.get("_" + NUMBERED.sub("", name))) for name in anchors)
    return next(
        (name for name, at in attaching if at and abs(complex(*anchors[name]) - complex(*at) - offset) < 2), None
    )


def _with_those_on_them(words: ShapedWords, marks: Ints) -> Ints:
    setting = words.setting
    on_them = np.flatnonzero(np.isin(setting.carriers, marks) & setting.is_mark)
    return np.union1d(marks, _with_those_on_them(words, on_them)) if len(on_them) else marks


def _to_the_usual_place(cause: Cause, marks: Ints, likes: Ints) -> tuple[int, int]:
    """For an anchor that is far from it: over the middle of its glyph, at the font's usual distance."""
    setting, drawings = cause.words.setting, cause.words.drawings
    near, far = (BOTTOM, TOP) if cause.blame is Blame.TOP_ANCHOR else (TOP, BOTTOM)

    def place(among: Ints) -> np.ndarray:
        own, carriers = setting.boxes[among], setting.boxes[setting.carriers[among]]
        return np.median([(own - carriers)[:, [LEFT, RIGHT]].mean(axis=1), own[:, near] - carriers[:, far]], axis=1)

    across, up = drawings.cells(place(likes) - place(marks)).tolist()
    return across * (abs(across) > MISPLACED), up * (abs(up) > MISPLACED)


def _moves(start: tuple[int, int], is_above: bool) -> Iterator[tuple[int, int]]:
    steps = sorted(product(SIDEWAYS, OUTWARDS), key=lambda step: 2 * abs(step[0]) + step[1])
    is_lost = max(map(abs, start)) > 2 * MISPLACED  # a nudge might clear it there, and leave it as wrong as it was
    starts = dict.fromkeys([start] if is_lost else [(0, 0), start])
    return filter(any, ((x + across, y + (up if is_above else -up)) for x, y in starts for across, up in steps))

"""Collisions of two glyphs across a narrow one, as in P comma quote, or f space T."""

from typing import NamedTuple

import numpy as np

from kernlint.analysis.contacts import CLEAR_MARGIN, NARROW_CHARACTERS, near_distance, usual_gap
from kernlint.analysis.evidence import Evidence, Reach, Signs, Suspect
from kernlint.analysis.survey import Survey
from kernlint.analysis.touch import Touch
from kernlint.findings import MAX_PAIRS, Change, Fault
from kernlint.font.direction import FIRST, POSITIONS, SECOND, Pair
from kernlint.measure.fit import clearance
from kernlint.wording import some, units

RAREST_RUN = 1e-10
ACROSS_A_SPACE, ACROSS_A_MARK = 0.7, 0.4  # of the gap between two round letters


class Run(NamedTuple):
    glyphs: tuple[str, str, str]
    overlap: float
    """Of the outer two, in cap heights."""
    share: float
    nearness: float
    closed: float
    """How much of the middle glyph's width kerning takes away."""


def across_evidence(survey: Survey, glyphs: list[str], touch: Touch, rtl: bool) -> Evidence:
    """A suspect for each middle glyph."""
    font = survey.font
    outer = [name for name in glyphs if font.roles[name].encoded and survey.usage.glyph_share(name, FIRST)]
    middles = [name for name in map(font.master.cmap.get, NARROW_CHARACTERS) if name in font.profiles.index]
    nominated = [_nominate(survey, outer, middle, rtl) for middle in middles if middle and outer]
    confirmed = [
        [x for x in runs if touch.is_near(x.glyphs, x.nearness) and font.reads_rtl(x.glyphs) == rtl]
        for runs in nominated
    ]
    found = [runs for runs in confirmed if runs]
    signs: Signs = {
        "joined script": font.is_joined,
        "closed by kerning": [min(runs[0].closed, 1.5) for runs in found],
        "gap": [max(-runs[0].overlap / runs[0].nearness, 0) for runs in found],
        "word space": [runs[0].glyphs[1] not in font.inked for runs in found],
    }
    return Evidence(
        "contact across",
        signs,
        [
            (runs[0].overlap + runs[0].nearness + CLEAR_MARGIN) * font.frame.cap_height / font.master.units_per_em
            for runs in found
        ],
        [runs[0].share for runs in found],
        lambda at: _describe(survey, touch, found[at], rtl),
    )


def _nominate(survey: Survey, outer: list[str], middle: str, rtl: bool) -> list[Run]:
    """By their profiles; the most prominent first."""
    font, usage, kerning = survey.font, survey.usage, survey.master.kerning_for(rtl)
    cap_height, width = font.frame.cap_height, font.master.glyphs[middle].advance
    near = max(usual_gap(font) * (ACROSS_A_MARK if middle in font.inked else ACROSS_A_SPACE), near_distance(font))
    firsts, lasts = (font.facing(outer, position, rtl) for position in POSITIONS)
    before, after = kerning.matrix(outer, [middle]), kerning.matrix([middle], outer).T
    firsts, lasts = firsts + (before + width) / cap_height, lasts + after / cap_height
    closed = -(before + after.T) / width
    leading, trailing = usage.shares(outer, [middle])[:, 0], usage.shares([middle], outer)[0]
    reach = [np.where(used > 0, sides.min(axis=1), np.inf) for sides, used in ((firsts, leading), (lasts, trailing))]
    rows = np.flatnonzero(reach[FIRST] < near - reach[SECOND].min())
    columns = np.flatnonzero(reach[SECOND] < near - reach[FIRST].min())
    overlaps = -clearance(firsts[rows], lasts[columns])
    shares = np.outer(leading[rows], trailing[columns]) / max(trailing.sum(), 1e-12)
    shares *= usage.can_meet([outer[row] for row in rows], [outer[column] for column in columns])
    runs = [
        Run(
            (outer[rows[i]], middle, outer[columns[j]]),
            float(overlaps[i, j]),
            float(shares[i, j]),
            near,
            float(closed[rows[i], columns[j]]),
        )
        for i, j in np.argwhere((overlaps > -near) & (shares > RAREST_RUN)).tolist()
    ]
    return sorted(runs, key=lambda run: -(run.overlap + near) * run.share**0.3)[:MAX_PAIRS]


def _describe(survey: Survey, touch: Touch, runs: list[Run], rtl: bool) -> Suspect:
    kerning, labels = survey.master.kerning_for(rtl), survey.labels
    changes: dict[Pair, float] = {}
    for glyphs, overlap, _, nearness, _ in runs:
        tighter = min(glyphs[:2], glyphs[1:], key=lambda pair: kerning.value(*pair))
        cleared = survey.rounding.up(
            kerning.value(*tighter) + touch.room_needed(glyphs, overlap, max(1.15 * nearness, CLEAR_MARGIN))
        )
        changes[tighter] = max(cleared, changes.get(tighter, cleared))
    worst, (pair, suggested) = runs[0].glyphs, next(iter(changes.items()))
    first, middle, last = worst
    fault = Fault(
        pairs=tuple(dict.fromkeys([*changes, worst[:2], worst[1:]]))[:MAX_PAIRS],
        run=worst,
        entry=pair,
        current=kerning.value(*pair),
        suggested=suggested,
        pair_count=len(changes),
        rtl=rtl,
        changes=tuple(Change(*change) for change in changes.items()),
        subject=f"across {middle}",
    )
    verb = "collide" if touch.touches(worst) else "nearly touch"
    detail = f"{labels.run(pair)} is {units(kerning.value(*pair))} now, {suggested} clears it"
    if len(runs) > 1:
        detail += f"; also {some([labels.run(run.glyphs) for run in runs[1:]], 3)}"
    problem = f"{labels.glyph(first)} and {labels.glyph(last)} {verb} across {middle}"
    word = "".join(survey.font.roles[name].text for name in worst)
    return Suspect(fault, problem, detail, Reach.of(list(changes)), word=word)

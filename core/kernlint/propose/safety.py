"""Exceptions that keep proposed kerning from bringing ink together."""

import math

import numpy as np

from kernlint.analysis.contacts import NARROW_CHARACTERS, clear_gap
from kernlint.analysis.survey import Survey
from kernlint.arrays import Floats
from kernlint.font.direction import FIRST, SECOND, Pair
from kernlint.font.kerning import PRECEDENCE, Kerning, is_group
from kernlint.measure.contact import least_gaps
from kernlint.measure.fit import clearance

ROWS_AT_ONCE = 256


def with_safe_exceptions(survey: Survey, before: Kerning, proposed: Kerning, glyphs: list[str], rtl: bool) -> Kerning:
    """No pair ends up nearer than a clear gap, unless it was already; nor do two glyphs across a narrow one."""
    font, step = survey.font, survey.rounding.step
    cap_height = font.frame.cap_height
    clear = clear_gap(font)
    # Each band takes in its neighbours, so that ink just above or below counts too.
    firsts, seconds = font.facing(glyphs, FIRST, rtl), _thickened(font.facing(glyphs, SECOND, rtl))
    floors: dict[Pair, float] = {}
    for start in range(0, len(glyphs), ROWS_AT_ONCE):
        block = slice(start, start + ROWS_AT_ONCE)
        old, new = (kerning.matrix(glyphs[block], glyphs) for kerning in (before, proposed))
        at_risk = (new < old) & (least_gaps(firsts[block], seconds) * cap_height + new < clear)
        i, j = np.nonzero(at_risk & survey.usage.can_meet(glyphs[block], glyphs))
        lowest = np.minimum(
            np.ceil((clear - (firsts[i + start] + seconds[j]).min(axis=1) * cap_height) / step) * step, old[i, j]
        )
        floors |= {
            (glyphs[a + start], glyphs[b]): x
            for a, b, x, tried in zip(i, j, lowest.tolist(), new[i, j], strict=True)
            if tried < x
        }
    kerning = raised_to_floors(proposed, before, floors)

    for middle in filter(glyphs.__contains__, (font.master.cmap.get(character, "") for character in NARROW_CHARACTERS)):
        (old_lead, new_lead), (old_trail, new_trail) = (
            [x.matrix(*pair).ravel() for x in (before, kerning)] for pair in ((glyphs, [middle]), ([middle], glyphs))
        )
        used = [survey.usage.shares(*pair).ravel() > 0 for pair in ((glyphs, [middle]), ([middle], glyphs))]
        i, j = map(np.flatnonzero, used)
        gaps = clearance(firsts[i], seconds[j]) * cap_height + font.master.glyphs[middle].advance
        lack = (
            np.minimum(clear, gaps + old_lead[i, None] + old_trail[j]) - (gaps + new_lead[i, None] + new_trail[j])
            if gaps.size
            else gaps
        )
        lack = np.nan_to_num(lack, neginf=0, nan=0).clip(min=0)
        # The pair after the middle gives way first, as far as its old value; the pair before gives the rest.
        trail = np.minimum(lack.max(axis=0, initial=0), np.maximum(old_trail - new_trail, 0)[j])
        lead = (lack - trail).max(axis=1, initial=0)
        floors = {
            (middle, glyphs[b]): math.ceil((new_trail[b] + x) / step) * step
            for b, x in zip(j, trail, strict=True)
            if x > 0
        }
        floors |= {
            (glyphs[a], middle): math.ceil((new_lead[a] + x) / step) * step
            for a, x in zip(i, lead, strict=True)
            if x > 0
        }
        kerning = raised_to_floors(kerning, before, floors)
    return kerning


def _thickened(sides: Floats) -> Floats:
    padded = np.pad(sides, ((0, 0), (1, 1)), constant_values=np.inf)
    return np.minimum.reduce([padded[:, :-2], sides, padded[:, 2:]])


def _weakness(entry: Pair) -> int:
    return PRECEDENCE.index((is_group(entry[FIRST]), is_group(entry[SECOND])))


def raised_to_floors(kerning: Kerning, before: Kerning, floors: dict[Pair, float]) -> Kerning:
    """With few exceptions: on the entry if its first members collide, then on a half, then on the pair."""
    entries = dict(kerning.entries)
    raised = Kerning(entries, kerning.groups, kerning.stored_names)

    def is_lead(name: str, position: int) -> bool:
        return kerning.members(kerning.key(name, position))[0] == name

    def only_loosens_proposals(entry: Pair, value: float) -> bool:
        """An entry may neither override one of the designer's, nor undo an exception that keeps other glyphs apart."""
        cell = raised.group_entry(*entry)
        if entry in before.entries or cell in before.entries:
            return False
        if entry == cell:
            return entry in entries
        in_force = {raised.entry(*pair) or cell for pair in raised.pairs_of(entry)}
        overridden = (x for x in in_force if _weakness(x) >= _weakness(entry))
        return all(x not in before.entries and entries.get(x, 0) <= value for x in overridden)

    for pair, floor in sorted(floors.items(), key=lambda item: -sum(map(is_lead, item[0], (FIRST, SECOND)))):
        if raised.value(*pair) < floor:
            first, second = (kerning.key(name, p) if is_lead(name, p) else name for p, name in enumerate(pair))
            # Only the pair itself may be loosened beyond having no kerning.
            if floor <= 0 and (first, second) != pair and only_loosens_proposals((first, second), floor):
                entries[first, second] = max(floor, entries.get((first, second), floor))
            if raised.value(*pair) < floor:
                entries[pair] = floor
    return raised

"""Applies fixes in memory, and measures which pairs they would bring too close."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from kernlint.analysis.contacts import clear_gap, near_distance
from kernlint.analysis.evidence import Suspect
from kernlint.analysis.exceptions import covering_entries
from kernlint.analysis.survey import Survey
from kernlint.arrays import Bools, Floats
from kernlint.findings import Change, Concern, Fault
from kernlint.font.direction import FIRST, POSITIONS, SECOND, Pair, Side, facing_side
from kernlint.font.kerning import Kerning
from kernlint.font.roles import COMMON, LETTERS
from kernlint.measure.contact import least_gaps
from kernlint.wording import count

MOST_EXCEPTIONS = 100  # that a fix may add to keep ink apart


@dataclass(frozen=True)
class Fixed:
    """One writing direction of a master, with some fixes applied."""

    kerning: Kerning
    margins: Mapping[tuple[str, Side], float] = field(default_factory=dict)
    """The white added to each side."""

    def with_fix(self, fault: Fault, concern: Concern) -> "Fixed":
        kerning = self.kerning.regrouped(fault.regroupings).edited(dict(fault.changes))
        moved = (fault.glyph, *fault.companions) if concern is Concern.MARGIN else ()
        margins = {(name, fault.side): fault.shift for name in moved if name and fault.side}
        return Fixed(kerning, {**self.margins, **margins})

    def added_white(self, names: list[str], side: Side) -> Floats:
        return np.array([self.margins.get((name, side), 0) for name in names], np.float32)


class Trial:
    """For one writing direction."""

    def __init__(self, survey: Survey, rtl: bool) -> None:
        self._survey, self._rtl = survey, rtl
        self.unfixed = Fixed(survey.master.kerning_for(rtl))

    def made_safe(self, suspect: Suspect, concern: Concern) -> Suspect:
        """With the exceptions that keep its fix from bringing ink together."""
        fault = suspect.fault
        fixed = self.unfixed.with_fix(fault, concern)
        floors = self.floors(fixed, fault, near_distance(self._survey.font))
        if not floors:
            return suspect
        own = dict(fault.changes)
        changes = own | covering_entries(self._survey, fixed.kerning, floors)
        added = len(changes) - len(own)
        if added > MOST_EXCEPTIONS:
            by_hand = f"fix it by hand, a few glyphs at a time: all at once takes {added} exceptions to keep ink apart"
            return replace(suspect, fault=replace(fault, by_hand=by_hand))
        fault = replace(fault, changes=tuple(Change(*change) for change in changes.items()))
        if fault.entry in own and changes[fault.entry] != own[fault.entry]:
            fault = replace(fault, suggested=changes[fault.entry])
        also = f"the fix adds {count(added, 'exception')} to keep ink apart" if added else ""
        return replace(suspect, fault=fault, also="; ".join(filter(None, [suspect.also, also])))

    def floors(self, fixed: Fixed, fault: Fault, too_close: float) -> dict[Pair, float]:
        """The least kerning for each of the fault's pairs that has come closer, to within `too_close` cap heights."""
        floors: dict[Pair, float] = {}
        for firsts, seconds in self._affected(fixed, fault):
            floors |= self._floors_among(fixed, firsts, seconds, too_close * self._survey.font.frame.cap_height)
        return floors

    def _affected(self, fixed: Fixed, fault: Fault) -> Iterator[tuple[list[str], list[str]]]:
        """First and second glyphs, among whose pairs are all that the fix changes."""
        members = [{name for x in fault.changes for name in fixed.kerning.members(x.entry[p])} for p in POSITIONS]
        if all(members):
            yield self._among(members[FIRST]), self._among(members[SECOND])
        for position in POSITIONS:
            side = facing_side(position, self._rtl)
            moved = {move.glyph for move in fault.regroupings if move.position == position}
            moved |= {name for name in (fault.glyph, *fault.companions) if name and (name, side) in fixed.margins}
            if moved:
                yield (self._among(moved), self._glyphs) if position == FIRST else (self._glyphs, self._among(moved))

    def _floors_among(self, fixed: Fixed, firsts: list[str], seconds: list[str], too_close: float) -> dict[Pair, float]:
        font, rtl = self._survey.font, self._rtl
        if not firsts or not seconds:
            return {}
        added = np.add.outer(*(fixed.added_white(x, facing_side(p, rtl)) for p, x in enumerate((firsts, seconds))))
        old, new = self.unfixed.kerning.matrix(firsts, seconds), fixed.kerning.matrix(firsts, seconds) + added
        first_sides, second_sides = font.facing(firsts, FIRST, rtl), font.facing(seconds, SECOND, rtl)
        at_risk = (new < old) & (least_gaps(first_sides, second_sides) * font.frame.cap_height + new < too_close)
        if not at_risk.any():
            return {}
        rows, columns = np.nonzero(at_risk & self._are_met(firsts, seconds))
        gaps = (first_sides[rows] + second_sides[columns]).min(axis=1, initial=np.inf) * font.frame.cap_height
        # A pair that was closer than a clear gap may stay as it was.
        least = np.minimum(clear_gap(font) - gaps, old[rows, columns]) - added[rows, columns]
        is_too_close = gaps + new[rows, columns] < too_close
        if font.is_joined:  # letters that join already are meant to
            letters = [np.array([font.roles[name].kind in LETTERS for name in x]) for x in (firsts, seconds)]
            joins = gaps + old[rows, columns] < -too_close
            is_too_close &= ~(letters[FIRST][rows] & letters[SECOND][columns] & joins)
        return {
            (firsts[row], seconds[column]): self._survey.rounding.up(value)
            for row, column, value in zip(*(x[is_too_close].tolist() for x in (rows, columns, least)), strict=True)
        }

    def _are_met(self, firsts: list[str], seconds: list[str]) -> Bools:
        """In text, or in a name or a code."""
        usage = self._survey.usage
        both_plain = np.logical_and.outer(*([self._is_plain[name] for name in names] for names in (firsts, seconds)))
        return (usage.likely_shares(firsts, seconds) > 0) | (both_plain & usage.can_meet(firsts, seconds))

    def _among(self, names: set[str]) -> list[str]:
        return sorted(names & self._is_plain.keys())

    @cached_property
    def _glyphs(self) -> list[str]:
        roles, usage = self._survey.font.roles, self._survey.usage
        return [
            name
            for name in self._survey.font.inked
            if usage.is_plausible(name) and (roles[name].rtl == self._rtl or roles[name].script == COMMON)
        ]

    @cached_property
    def _is_plain(self) -> dict[str, bool]:
        font, usage = self._survey.font, self._survey.usage
        return {
            name: font.roles[name].encoded and name not in font.base_letters and usage.glyph_share(name, FIRST) > 0
            for name in self._glyphs
        }


def least_kerning(survey: Survey, pair: Pair, rtl: bool) -> float:
    """The tightest value that leaves a clear gap, or as much as the pair has now."""
    font, current = survey.font, survey.master.kerning_for(rtl).value(*pair)
    gap = (font.facing(pair[:1], FIRST, rtl) + font.facing(pair[1:], SECOND, rtl)).min() * font.frame.cap_height
    joins = all(font.roles[name].kind in LETTERS for name in pair) and gap + current < 0 and font.is_joined
    return -np.inf if joins or np.isinf(gap) else min(survey.rounding.up(clear_gap(font) - gap), current)

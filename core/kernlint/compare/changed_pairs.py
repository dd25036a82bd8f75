"""Every pair whose kerning changed, and which of them no cause has explained yet."""

from collections.abc import Sequence

import numpy as np

from kernlint.arrays import Bools, Ints
from kernlint.compare.versions import Versions
from kernlint.findings import MAX_PAIRS
from kernlint.font.direction import FIRST, POSITIONS, Pair
from kernlint.font.roles import COMMON, Kind

ROWS_AT_ONCE = 512


class ChangedPairs:
    """For one writing direction. Arrays have an item for each pair, the most noticed first."""

    def __init__(self, versions: Versions, rtl: bool) -> None:
        self.versions, self.rtl = versions, rtl
        old, new = (each.master.kerning_for(rtl) for each in (versions.old, versions.new))
        self.old_kerning, self.new_kerning = old, new
        roles, usage = versions.new.font.roles, versions.new.usage
        self.glyphs = [
            name
            for name, was in versions.old_names.items()
            if (roles[name].rtl == rtl or roles[name].script == COMMON) and roles[name].kind is not Kind.MARK
            if any(old.is_kerned(was, position) or new.is_kerned(name, position) for position in POSITIONS)
        ]
        self.numbers = {name: number for number, name in enumerate(self.glyphs)}
        is_same = (old.entries, old.groups, versions.scale) == (new.entries, new.groups, 1)
        is_same = is_same and self.glyphs == versions.as_it_was(self.glyphs)
        blocks = [self._changed_from(start) for start in range(0, 0 if is_same else len(self.glyphs), ROWS_AT_ONCE)]
        firsts, seconds, before, after = map(np.concatenate, zip([np.zeros(0, int)] * 4, *blocks, strict=True))
        shares = usage.likely_shares(self.glyphs, self.glyphs, (firsts, seconds))
        order = np.argsort(-versions.weight(after - before, shares), kind="stable")
        self.firsts, self.seconds, self.shares = firsts[order], seconds[order], shares[order]
        self.before, self.after = before[order], after[order]
        self.unexplained = np.ones(len(order), bool)

    def glyphs_at(self, position: int) -> Ints:
        return self.firsts if position == FIRST else self.seconds

    def pair(self, at: int) -> Pair:
        return self.glyphs[self.firsts[at]], self.glyphs[self.seconds[at]]

    def leading_pairs(self, places: Ints) -> tuple[Pair, ...]:
        return tuple(map(self.pair, places[:MAX_PAIRS].tolist()))

    def with_glyphs(self, names: Sequence[str], position: int) -> Bools:
        chosen = np.zeros(len(self.glyphs), bool)
        chosen[[self.numbers[name] for name in names if name in self.numbers]] = True
        return chosen[self.glyphs_at(position)]

    def explain(self, chosen: Bools) -> Ints:
        """Takes those of the chosen pairs that have no cause yet."""
        places = np.flatnonzero(chosen & self.unexplained)
        self.unexplained[places] = False
        return places

    def can_meet(self, firsts: Sequence[str], seconds: Sequence[str]) -> Bools:
        usage, roles = self.versions.new.usage, self.versions.new.font.roles
        # A pair of two common glyphs belongs to left to right.
        own = (np.array([roles[name].rtl == self.rtl for name in names], bool) for names in (firsts, seconds))
        return usage.can_meet(firsts, seconds) & np.logical_or.outer(*own)

    def _changed_from(self, start: int) -> tuple[np.ndarray, ...]:
        firsts, seconds = self.glyphs[start : start + ROWS_AT_ONCE], self.glyphs
        before = self.versions.old_kerning(firsts, seconds, self.rtl)
        after = self.new_kerning.matrix(firsts, seconds)
        least = max(self.versions.scale, 1) if self.versions.rounds else 0.5
        rows, columns = np.nonzero((np.abs(after - before) >= least) & self.can_meet(firsts, seconds))
        return rows + start, columns, before[rows, columns], after[rows, columns]


def places_by_label(places: Ints, labels: Ints) -> list[Ints]:
    """Each label's places, in their order."""
    order = np.argsort(labels, kind="stable")
    return np.split(places[order], np.flatnonzero(np.diff(labels[order])) + 1) if len(places) else []

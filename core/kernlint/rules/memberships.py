"""Compares each glyph's side with those of the kerning groups, for the two rules on membership."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from kernlint.arrays import Bools, Floats, Ints
from kernlint.findings import MAX_PAIRS, Finding, Side
from kernlint.font.kerning import FIRST, Kerning
from kernlint.font.roles import COMMON, LETTERS, Kind
from kernlint.inspection import Inspection, once
from kernlint.measure.fit import SHAPE_DEPTH, limit_depth
from kernlint.measure.profiles import BANDS_PER_CAP
from kernlint.predict.verdicts import by_shape
from kernlint.ranking import Candidate
from kernlint.wording import some, units

TWIN = 0.012  # in cap heights, between two side shapes
ACCENT_ROOM = 0.05
NOTICEABLE = 0.015  # of the em
GROUPED_KINDS = (*LETTERS, Kind.FIGURE, Kind.PUNCTUATION)


def side_name(position: int, rtl: bool) -> Side:
    return "right" if (position == FIRST) != rtl else "left"


@dataclass(frozen=True)
class Effect:
    """What giving a glyph another group's kerning would change."""

    pairs: tuple[tuple[str, str], ...]
    count: int
    current: float
    suggested: float
    size: float
    share: float


class Memberships:
    """The glyphs that readers meet, in one position of a pair."""

    def __init__(self, inspection: Inspection, position: int, rtl: bool) -> None:
        font, usage = inspection.font, inspection.audience.general
        self.inspection, self.position, self.rtl = inspection, position, rtl
        self.kerning: Kerning = inspection.master.kerning_for(rtl)
        roles = font.roles
        self.glyphs = [
            name
            for name in font.profiles.names
            if roles[name].kind in GROUPED_KINDS
            and (roles[name].rtl == rtl or (roles[name].script == COMMON and not rtl))
            if name not in font.tabular_glyphs and np.isfinite(font.profiles.left[font.profiles.index[name]]).any()
            if usage.is_plausible(name) or self.kerning.is_kerned(name, position)
        ]
        self.glyphs.sort(key=lambda name: (name in font.base_letters, -usage.glyph_share(name, position)))
        self.keys = np.array([self.kerning.key(name, position) for name in self.glyphs])
        self.grouped: Bools = self.keys != np.array(self.glyphs)
        self.kerned: Bools = np.array([self.kerning.is_kerned(name, position) for name in self.glyphs], bool)
        self.used: Bools = np.array([usage.is_plausible(name) for name in self.glyphs], bool)
        self.kinds = np.array([roles[name].kind for name in self.glyphs])
        self.scripts = np.array([roles[name].script for name in self.glyphs])
        self.letters = np.unique([font.base_letters.get(name, name) for name in self.glyphs], return_inverse=True)[1]
        rows = font.profiles.rows(self.glyphs)
        # The margin is left out: a wrong one is the sidebearing rule's matter.
        self._shapes = limit_depth(font.bare_sides[position ^ rtl][rows], SHAPE_DEPTH)[1]
        bare, true = font.bare_sides[position ^ rtl][rows], font.sides[position ^ rtl][rows]
        added = np.where(true < np.minimum(bare, 9) - ACCENT_ROOM, true, np.inf).min(axis=1, initial=np.inf)
        self.protrudes: Bools = added < bare.min(axis=1, initial=np.inf) + ACCENT_ROOM
        """Whether an accent comes so near the edge that the glyph may need kerning of its own."""

    @cached_property
    def distances(self) -> Floats:
        """Between all the sides: the root mean square over one cap height."""
        lengths = (self._shapes**2).sum(axis=1)
        return np.sqrt(np.maximum(lengths[:, None] + lengths - 2 * self._shapes @ self._shapes.T, 0) / BANDS_PER_CAP)

    @cached_property
    def partners(self) -> list[str]:
        font, usage = self.inspection.font, self.inspection.audience.general
        names = [
            name
            for name in font.profiles.names
            if name not in font.base_letters and usage.glyph_share(name, 1 - self.position)
        ]
        return [name for name in names if font.roles[name].rtl == self.rtl or font.roles[name].script == COMMON]

    @cached_property
    def values(self) -> Floats:
        """Each glyph's kerning with the partners."""
        return self.values_of(self.glyphs)

    @cached_property
    def shares(self) -> Floats:
        shares = self.inspection.audience.likely_shares(*self._ordered(self.glyphs, self.partners))
        return shares if self.position == FIRST else shares.T

    def gains(self, glyphs: Ints, wanted: Floats) -> Floats:
        """From -1 to 1: how much better each row of `wanted` suits that glyph's shape than its present kerning does."""
        font, usage = self.inspection.font, self.inspection.audience.general
        if not len(glyphs) or not self.partners:
            return np.zeros(len(glyphs))
        names = [self.glyphs[glyph] for glyph in glyphs]
        firsts, seconds = self._ordered([font.base_letters.get(name, name) for name in names], self.partners)
        expected, chances = by_shape(self.inspection.models, font, usage, firsts, seconds, self.rtl)
        expected, chances = (x if self.position == FIRST else x.T for x in (expected * font.frame.cap_height, chances))
        weights = self.shares[glyphs] ** 0.1

        def misfit(values: Floats) -> Floats:
            return (
                np.abs(values - expected)
                * np.where(values == 0, chances, 1)
                * weights
                * (wanted != self.values[glyphs])
            ).sum(axis=1)

        now, then = misfit(self.values[glyphs]), misfit(wanted)
        return (now - then) / (now + then + 1e-6)

    def values_of(self, keys: list[str]) -> Floats:
        values = self.kerning.matrix(*self._ordered(keys, self.partners))
        return values if self.position == FIRST else values.T

    def likeness(self, glyph: int, twin: int) -> str:
        return "matches" if self.distances[glyph, twin] < TWIN else "is like"

    def effect(self, glyph: int, wanted: Floats) -> Effect | None:
        """`wanted` is the kerning with each partner that the glyph would get. None if no reader would see it."""
        name, changes = self.glyphs[glyph], np.abs(wanted - self.values[glyph])
        own = self.kerning.partners[self.position].get(name, {})
        kept = (
            [partner in own or self.kerning.key(partner, 1 - self.position) in own for partner in self.partners]
            if own
            else False
        )
        seen = (
            (changes >= NOTICEABLE * self.inspection.master.units_per_em) & (self.shares[glyph] > 0) & ~np.array(kept)
        )
        if not seen.any():
            return None
        order = np.argsort(-changes * self.shares[glyph] ** 0.2 * seen, kind="stable")[: min(seen.sum(), MAX_PAIRS)]
        pairs = tuple(
            (name, self.partners[at]) if self.position == FIRST else (self.partners[at], name) for at in order
        )
        now, then = (round(float(values[order[0]]), 1) for values in (self.values[glyph], wanted))
        return Effect(
            pairs, int(seen.sum()), now, then, float(changes[order[:3]].mean()), float(self.shares[glyph] @ seen)
        )

    def finding(self, rule: str, glyph: int, problem: str, group: str | None, effect: Effect) -> Finding:
        inspection, pair = self.inspection, effect.pairs[0]
        consequence = (
            f"{inspection.labels(pair)} is {units(effect.current)} where it would be {units(effect.suggested)}"
        )
        return Finding(
            rule=rule,
            confidence=0,
            message=f"{problem}; {consequence}{inspection.in_word(pair)}",
            pairs=effect.pairs,
            glyph=self.glyphs[glyph],
            side=side_name(self.position, self.rtl),
            current=effect.current,
            suggested=effect.suggested,
            group=group,
            pair_count=effect.count,
            word=inspection.audience.example(*pair),
            rtl=self.rtl,
        )

    def _ordered(self, own: list[str], partners: list[str]) -> tuple[list[str], list[str]]:
        return (own, partners) if self.position == FIRST else (partners, own)


def by_group(inspection: Inspection, candidates: Iterable[tuple[str, Candidate]], also: str) -> Iterator[Candidate]:
    """One finding for the glyphs that need the same move; the one most worth a look stands for the others."""
    together: dict[str, list[Candidate]] = {}
    for move, candidate in candidates:
        together.setdefault(move, []).append(candidate)
    for members in together.values():
        lead, *others = sorted(members, key=lambda candidate: -candidate.worth)
        likely = [x.finding for x in others if x.finding.confidence > min(lead.finding.confidence / 2, 0.3)]
        names = tuple(finding.glyph or "" for finding in likely)
        message = lead.finding.message + (f"; {also} {some(list(map(inspection.label, names)))}" if names else "")
        changes = tuple(change for finding in (lead.finding, *likely) for change in finding.changes)
        yield replace(lead, finding=replace(lead.finding, message=message, companions=names, changes=changes))


@once
def all_memberships(inspection: Inspection) -> list[Memberships]:
    def each() -> Iterator[Memberships]:
        for rtl in inspection.directions:
            if inspection.master.kerning_for(rtl).entries and not inspection.monospaced:
                yield from (Memberships(inspection, position, rtl) for position in range(2))

    return [memberships for memberships in each() if memberships.glyphs]

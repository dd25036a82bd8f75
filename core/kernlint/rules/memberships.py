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
from kernlint.measure.profiles import BANDS, BANDS_PER_CAP
from kernlint.predict.verdicts import by_shape
from kernlint.ranking import WORTH_LISTING, Candidate, worth
from kernlint.wording import some, units

TWIN = 0.012  # in cap heights, between two side shapes
ACCENT_ROOM = 0.05
NOTICEABLE = 0.015  # of the em
MOST_MODELS, MOST_PARTNERS, MOST_SUSPECTS, MOST_WEIGHED = 1000, 220, 1200, 200
COMPANION_SLACK = 2.0  # a glyph too rare for a finding of its own may still join another's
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
            if name not in font.tabular_glyphs and name in font.inked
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

    def distances(self, glyphs: Ints, others: Ints) -> Floats:
        """Between sides: the root mean square over one cap height."""
        own, other = self._shapes[glyphs], self._shapes[others]
        squares = (own**2).sum(axis=1)[:, None] + (other**2).sum(axis=1) - 2 * own @ other.T
        return np.sqrt(np.maximum(squares, 0) / BANDS_PER_CAP)

    @cached_property
    def models(self) -> Ints:
        """The kerned glyphs to compare others with, less the accented forms that add nothing to their letter."""
        kerned = np.flatnonzero(self.kerned)
        outlines = (self._shapes[kerned] * np.arange(1, BANDS + 1)).sum(axis=1).round(2).tolist()
        looks = zip(
            self.keys[kerned].tolist(),
            self.letters[kerned].tolist(),
            self.protrudes[kerned].tolist(),
            outlines,
            strict=True,
        )
        firsts: dict[object, int] = {}
        for look, glyph in zip(looks, kerned.tolist(), strict=True):
            firsts.setdefault(look, glyph)
        return np.array(list(firsts.values())[:MOST_MODELS], int)

    @cached_property
    def partners(self) -> list[str]:
        font, usage = self.inspection.font, self.inspection.audience.general
        shares = {
            name: usage.glyph_share(name, 1 - self.position)
            for name in font.profiles.names
            if name not in font.base_letters
        }
        names = [
            name
            for name, share in shares.items()
            if share and (font.roles[name].rtl == self.rtl or font.roles[name].script == COMMON)
        ]
        return sorted(names, key=lambda name: -shares[name])[:MOST_PARTNERS]

    def weigh(
        self, glyphs: Ints, twins: Ints, logits: Floats, gain_weight: float
    ) -> Iterator[tuple[int, int, float, Effect]]:
        """What giving each glyph its twin's kerning would change, and the logit after the kerning model's say."""
        inspection, names = self.inspection, [self.glyphs[glyph] for glyph in glyphs]
        values, wanted = self.values_of(names), self.values_of(self.keys[twins].tolist())
        shares = inspection.audience.likely_shares(*self._ordered(names, self.partners))
        shares = shares if self.position == FIRST else shares.T
        partner_keys = [self.kerning.key(partner, 1 - self.position) for partner in self.partners]
        for row, name in enumerate(names):  # a glyph's own entries stay in force
            if own := self.kerning.partners[self.position].get(name):
                kept = [partner in own or key in own for partner, key in zip(self.partners, partner_keys, strict=True)]
                wanted[row, kept] = values[row, kept]
        changes = np.abs(wanted - values) / inspection.master.units_per_em
        changes *= (changes >= NOTICEABLE) & (shares > 0)
        best = worth(logits + gain_weight, changes.max(axis=1, initial=0), (shares * (changes > 0)).sum(axis=1))
        floor = -np.inf if inspection.options.top else WORTH_LISTING - COMPANION_SLACK
        rows = np.argsort(-best, kind="stable")[
            : min(np.count_nonzero((best > floor) & changes.any(axis=1)), MOST_WEIGHED)
        ]
        gains = self._gains([names[row] for row in rows], values[rows], wanted[rows], shares[rows])
        for row, gain in zip(rows.tolist(), gains.tolist(), strict=True):
            if seen := np.count_nonzero(changes[row]):
                order = np.argsort(-changes[row] * shares[row] ** 0.2, kind="stable")[: min(seen, MAX_PAIRS)]
                pairs = tuple(
                    (names[row], self.partners[at]) if self.position == FIRST else (self.partners[at], names[row])
                    for at in order
                )
                now, then = (round(float(x[row, order[0]]), 1) for x in (values, wanted))
                size = float(changes[row, order[:3]].mean()) * inspection.master.units_per_em
                effect = Effect(pairs, int(seen), now, then, size, float(shares[row] @ (changes[row] > 0)))
                yield int(glyphs[row]), int(twins[row]), float(logits[row]) + gain_weight * gain, effect

    def _gains(self, names: list[str], values: Floats, wanted: Floats, shares: Floats) -> Floats:
        """From -1 to 1: how much better the `wanted` kerning suits each glyph's shape than its present `values` do."""
        font, usage = self.inspection.font, self.inspection.audience.general
        if not names:
            return np.zeros(0)
        plain, rows = np.unique([font.base_letters.get(name, name) for name in names], return_inverse=True)
        expected, chances = by_shape(
            self.inspection.models, font, usage, *self._ordered(plain.tolist(), self.partners), self.rtl
        )
        expected, chances = (
            (x if self.position == FIRST else x.T)[rows] for x in (expected * font.frame.cap_height, chances)
        )
        weights = shares**0.1 * (wanted != values)
        now, then = (
            (np.abs(x - expected) * np.where(x == 0, chances, 1) * weights).sum(axis=1) for x in (values, wanted)
        )
        return (now - then) / (now + then + 1e-6)

    def values_of(self, keys: list[str]) -> Floats:
        values = self.kerning.matrix(*self._ordered(keys, self.partners))
        return values if self.position == FIRST else values.T

    def likeness(self, glyph: int, twin: int) -> str:
        return "matches" if self.distances(np.array([glyph]), np.array([twin])).item() < TWIN else "is like"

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


def best_of_each(glyphs: Ints, scores: Floats, allowed: Bools) -> Ints:
    """For each glyph, the place of its allowed item with the highest score."""
    order = np.flatnonzero(allowed)
    order = order[np.argsort(-scores[order], kind="stable")]
    return order[np.unique(glyphs[order], return_index=True)[1]]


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

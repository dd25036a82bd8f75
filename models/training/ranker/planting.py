"""Plants one fault at a time in a whole master, for the rules to find."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from fontTools.pens.transformPen import TransformPen

from kernlint.analysis.plain_pairs import PlainPairs
from kernlint.arrays import Bools, Floats
from kernlint.font.direction import FIRST, POSITIONS, SIDES, Pair, Regrouping, Side, facing_side
from kernlint.font.kerning import Kerning
from kernlint.font.master import Master
from kernlint.font.roles import LETTERS, Kind
from kernlint.measure.fit import side_distances, side_shapes
from kernlint.predict.margins import SPACED_KINDS

from ..faults import SHIFTS, STRAYS, fault_sizes
from ..spacing_model import GROSS_SHARE, margin_faults
from ..wide_faults import SCALES
from .known_faults import KnownFault

RAREST_GLYPH = 1e-8  # of running text
NOTICEABLE = 0.025  # of the em


class Planted(NamedTuple):
    master: Master
    fault: KnownFault


class Planter:
    """Each method plants one kind of fault, or gives None where the font offers no place for it."""

    def __init__(self, plain: PlainPairs, random: np.random.Generator) -> None:
        self._plain, self._random = plain, random
        self._font, self._usage = plain.survey.font, plain.survey.usage
        self._master, self._kerning = plain.survey.master, plain.judged.kerning
        self._em = self._master.units_per_em

    def slip(self) -> Planted | None:
        plain, random, kind = self._plain, self._random, self._random.choice(4, p=[0.35, 0.1, 0.3, 0.25])
        eligible = ~plain.kerned if kind == 3 else np.abs(plain.values) >= (0.035, 0.02, 0.008)[kind] * self._em
        if (cell := self._some_cell(eligible * plain.weights**2)) is None:
            return None
        size = fault_sizes(STRAYS if kind == 3 else SHIFTS, 1, random).item() * self._em / 1000
        value = float(plain.values[cell])
        wrong = (0, -value)[kind] if kind < 2 else value + round(size) * random.choice([-1, 1])
        return self._rekerned(self._with({self._kerning.entry_to_edit(*plain.pair(*cell)): wrong}))

    def lost_side(self) -> Planted | None:
        return self._scaled_side(0)

    def scaled_side(self) -> Planted | None:
        return self._scaled_side(self._random.choice(SCALES))

    def lost_class(self) -> Planted | None:
        if (cell := self._some_cell(self._plain.needs * self._plain.kerned)) is None:
            return None
        roles, kerning = self._font.roles, self._kerning
        first, second = (roles[name] for name in self._plain.pair(*cell))

        def is_lost(one: Any, other: Any) -> bool:
            if script := next((x.script for x in (first, second) if x.script in ("Cyrl", "Grek")), None):
                return script in (one.script, other.script)
            if Kind.PUNCTUATION in (first.kind, second.kind):
                return Kind.PUNCTUATION in (one.kind, other.kind)
            return (one.kind, other.kind) == (first.kind, second.kind)

        lost = [entry for entry in kerning.entries if is_lost(*(roles[kerning.members(key)[0]] for key in entry))]
        return self._rekerned(self._with(dict.fromkeys(lost, 0)))

    def run(self) -> Planted | None:
        plain, random = self._plain, self._random
        if (cell := self._some_cell(plain.weights**2)) is None:
            return None
        keys = []
        for position, count in enumerate(random.permutation([random.choice([1, 2, 3]), random.integers(2, 5)])):
            shapes = side_shapes(self._font.facing(plain.glyphs[position], position, False))
            kinds = np.array([role.kind for role in plain.roles(position)])
            distances = side_distances(shapes, shapes[cell[position]]) + (kinds != kinds[cell[position]])
            nearest = [plain.keys[position][at] for at in np.argsort(distances) if distances[at] < 0.12]
            keys.append(list(dict.fromkeys(nearest))[:count])
        shift = round(random.uniform(*STRAYS) * self._em / 1000) * random.choice([-1, 1])
        entries = self._kerning.entries
        return self._rekerned(self._with({(a, b): entries.get((a, b), 0) + shift for a in keys[0] for b in keys[1]}))

    def forgotten_exceptions(self) -> Planted | None:
        """All that keep one glyph's accent or tail clear."""
        kerning, position = self._kerning, int(self._random.integers(2))
        loosening: dict[str, list[Pair]] = {}
        for entry, value in kerning.entries.items():
            needed = value - kerning.entries.get(kerning.group_entry(*entry), 0) * (
                entry != kerning.group_entry(*entry)
            )
            if entry[position] in self._font.base_letters and needed >= NOTICEABLE * self._em:
                loosening.setdefault(entry[position], []).append(entry)
        if (glyph := self._some_glyph(loosening)) is None:
            return None
        entries = {entry: x for entry, x in kerning.entries.items() if entry not in loosening[glyph]}
        pairs = [pair for entry in loosening[glyph] for pair in kerning.pairs_of(entry)]
        return Planted(
            replace(self._master, kerning=Kerning(entries, kerning.groups)), KnownFault(dict.fromkeys(pairs, 1))
        )

    def closed_gap(self) -> Planted | None:
        """A narrow glyph is kerned on both sides, so that its neighbours meet."""
        runs = ("f T", "f V", "P,”", "L’A", "r.’", "F.’")
        names = [self._master.cmap.get(character, "") for character in runs[self._random.integers(len(runs))]]
        if not all(name in self._font.profiles.index for name in names):
            return None
        gap = self._font.clearance(names[:1], names[2:], kerned=False)[0, 0] + self._master.glyphs[names[1]].advance
        value = round((self._random.uniform(-0.03, 0.04) * self._em - gap) / 2) if np.isfinite(gap) else 0
        pairs = [(names[0], names[1]), (names[1], names[2])]
        return Planted(
            replace(self._master, kerning=self._kerning.edited(dict.fromkeys(pairs, value))),
            KnownFault(dict.fromkeys(pairs, 1)),
        )

    def margin(self) -> Planted | None:
        spaced = (name for name in self._font.inked if self._font.roles[name].kind in SPACED_KINDS)
        glyph = self._some_glyph(name for name in spaced if name not in self._font.base_letters)
        return self._respaced([glyph, *self._font.followers.get(glyph, ())]) if glyph else None

    def drifted_margin(self) -> Planted | None:
        glyph = self._some_glyph(self._font.base_letters)
        return self._respaced([glyph]) if glyph else None

    def word_space(self) -> Planted | None:
        if (space := self._master.cmap.get(" ")) is None:
            return None
        factor = np.exp(self._random.uniform(0.5, 1.1) * self._random.choice([-1, 1]))
        return self._respaced([space], "right", self._master.glyphs[space].advance * (factor - 1))

    def group(self) -> Planted | None:
        position = int(self._random.integers(2))
        grouped = [name for name in self._kerning.group_of[position] if name in self._font.inked]
        letters = [name for name in grouped if self._font.roles[name].kind in LETTERS]
        glyph, other = self._some_glyph(letters), self._some_glyph(letters)
        if not glyph or not other:
            return None
        is_like = self._font.roles[glyph].kind == self._font.roles[other].kind
        return self._regrouped(
            [Regrouping(glyph, position, False, self._kerning.key(other, position) if is_like else None)]
        )

    def ungrouped_accents(self) -> Planted | None:
        share = self._random.uniform(0.1, 0.6)
        glyphs = [name for name in self._font.base_letters if self._random.random() < share]
        return self._regrouped([Regrouping(name, position, False, None) for name in glyphs for position in POSITIONS])

    def _scaled_side(self, factor: float) -> Planted | None:
        if (cell := self._some_cell(np.abs(self._plain.values) * self._plain.weights**2)) is None:
            return None
        position = int(self._random.integers(2))
        key = self._plain.keys[position][cell[position]]
        side = {key, *self._kerning.members(key)}
        scaled = {entry: round(x * factor) for entry, x in self._kerning.entries.items() if entry[position] in side}
        return self._rekerned(self._with(scaled))

    def _with(self, changes: Mapping[Pair, float]) -> Kerning:
        """An entry that is set to zero is dropped."""
        entries = {entry: x for entry, x in {**self._kerning.entries, **changes}.items() if x or entry not in changes}
        return Kerning(entries, self._kerning.groups)

    def _rekerned(self, kerning: Kerning) -> Planted | None:
        plain = self._plain
        errors = (plain.values - kerning.matrix(*plain.glyphs)) * (plain.shares > 0)
        wrong: Bools = np.abs(errors) >= NOTICEABLE * self._em
        ways = {plain.pair(*cell): int(np.sign(errors[*cell])) for cell in np.argwhere(wrong).tolist()}
        return Planted(replace(self._master, kerning=kerning), KnownFault(ways)) if ways else None

    def _regrouped(self, moves: list[Regrouping]) -> Planted:
        sides = frozenset((move.glyph, facing_side(move.position, False)) for move in moves)
        return Planted(replace(self._master, kerning=self._kerning.regrouped(moves)), KnownFault(sides=sides))

    def _respaced(self, names: list[str], side: Side | None = None, amount: float = 0) -> Planted:
        side = side or SIDES[self._random.integers(2)]
        amount = amount or margin_faults(1, self._em, self._random, GROSS_SHARE).item()
        glyphs = dict(self._master.glyphs)
        for name in names:
            old = glyphs[name]
            own = max(amount, -0.8 * old.advance)
            glyphs[name] = replace(old, advance=old.advance + own, draw=_shifted(old.draw, own * (side == "left")))
        return Planted(replace(self._master, glyphs=glyphs), KnownFault(sides=frozenset((x, side) for x in names)))

    def _some_cell(self, weights: Floats | Bools) -> tuple[int, int] | None:
        odds = weights.ravel().astype(float)
        return (
            divmod(int(self._random.choice(len(odds), p=odds / odds.sum())), weights.shape[1]) if odds.any() else None
        )

    def _some_glyph(self, among: Iterable[str]) -> str | None:
        """The common ones more often."""
        names = list(among)
        odds = np.array([(self._usage.glyph_share(name, FIRST) + RAREST_GLYPH) ** 0.25 for name in names])
        return names[self._random.choice(len(names), p=odds / odds.sum())] if odds.any() else None


def _shifted(draw: Callable[[Any], None], amount: float) -> Callable[[Any], None]:
    return lambda pen: draw(TransformPen(pen, (1, 0, 0, 1, amount, 0)))

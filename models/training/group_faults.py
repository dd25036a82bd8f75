"""Plants mistakes of group membership, and gathers what the group model sees of them."""

from dataclasses import dataclass

import numpy as np

from kernlint.arrays import Bools, Floats, Ints
from kernlint.font.direction import FIRST, SECOND, Pair
from kernlint.font.kerning import GROUP_PREFIXES, Kerning, is_group
from kernlint.font.roles import LETTERS
from kernlint.language.usage import Usage
from kernlint.measure.font import MeasuredFont
from kernlint.predict.inputs import commonness
from kernlint.predict.memberships import ACCENT_ROOM, TWIN, Memberships
from kernlint.predict.models import Models
from kernlint.predict.moves import find_moves

ROUNDS, FAULTS = 7, 10  # for each position
KINDS = {"left out": 0.42, "left with a few entries": 0.04, "in any group": 0.42, "in a similar group": 0.12}
WITH_A_RELATIVE = 0.08
FEWEST_GROUPED = 40
MOST_FORGOTTEN = 0.15  # of the accented letters; a font with more teaches nothing about care


@dataclass(frozen=True)
class MoveExamples:
    """A row for each glyph in doubt."""

    features: Floats
    characters: Ints
    allowed: Floats
    faulty: Bools
    right: Bools
    """Which of its other homes the glyph was taken from."""
    weights: Floats
    """A font's sound glyphs count once each; its faults add up to one, with those that were never in doubt."""


def move_examples(models: Models, font: MeasuredFont, usage: Usage, random: np.random.Generator) -> MoveExamples | None:
    parts: list[tuple[np.ndarray, ...]] = []
    for position in (FIRST, SECOND):
        sound = Memberships(font, usage, font.master.kerning, position, False)
        forgotten = _forgotten(sound)
        if (
            sound.grouped.sum() < FEWEST_GROUPED
            or forgotten.sum() > MOST_FORGOTTEN * (sound.accented & sound.used).sum()
        ):
            return None
        mistakes = np.array(sound.glyphs)[forgotten]  # the font's own are no examples of soundness
        all_grouped = Memberships(font, usage, _with_loners_grouped(sound.kerning, position), position, False)
        for kerning, origins in [(sound.kerning, {}), *(_planted(all_grouped, random) for _ in range(ROUNDS))]:
            sides = Memberships(font, usage, kerning, position, False) if origins else sound
            if moves := find_moves(models, sides):
                names = [sides.glyphs[glyph] for glyph in moves.glyphs]
                faulty = np.array([name in origins for name in names])
                right = (
                    np.array(sides.keys)[moves.twins] == np.array([origins.get(name, "") for name in names])[:, None]
                )
                counted = ~np.isin(names, mistakes)
                weights = np.where(faulty, 1 / (2 * ROUNDS * FAULTS), counted / (ROUNDS + 1)).astype(np.float32)
                parts.append((*moves.inputs, faulty, right, weights))
    return MoveExamples(*map(np.concatenate, zip(*parts, strict=True))) if parts else None


def _forgotten(sides: Memberships) -> Bools:
    """The unkerned accented letters that have the very side of their kerned base letter."""
    everything = np.arange(len(sides.glyphs))
    bases = np.unique(sides.letters, return_index=True)[1][sides.letters]
    alike = (sides.distances_apart(everything, bases) < TWIN) & (sides.accent_room > ACCENT_ROOM)
    return alike & sides.used & ~sides.kerned & sides.kerned[bases]


def _with_loners_grouped(kerning: Kerning, position: int) -> Kerning:
    loners = [key for key in kerning.partners[position] if not is_group(key) and key not in kerning.group_of[position]]
    names = {name: f"{GROUP_PREFIXES[position]}{name} alone" for name in loners}
    entries = {
        _renamed(entry, position, names.get(entry[position], entry[position])): x
        for entry, x in kerning.entries.items()
    }
    return Kerning(entries, {**kerning.groups, **{group: [name] for name, group in names.items()}})


def _renamed(entry: Pair, position: int, key: str) -> Pair:
    return (key, entry[SECOND]) if position == FIRST else (entry[FIRST], key)


def _planted(sides: Memberships, random: np.random.Generator) -> tuple[Kerning, dict[str, str]]:
    """The faulty kerning, and the group that each misplaced glyph came from."""
    kerning, position = sides.kerning, sides.position
    shares = np.array([sides.usage.glyph_share(name, position) for name in sides.glyphs])
    chances = (commonness(shares) ** 3 + 0.01) * np.where(np.isin(sides.kinds, LETTERS), 1, 0.3)
    chances *= sides.used & sides.kerned & (np.bincount(sides.homes)[sides.homes] > 1)
    groups = {name: list(members) for name, members in kerning.groups.items()}
    origins: dict[str, str] = {}
    added: dict[Pair, float] = {}
    for glyph in np.argsort(random.exponential(size=len(chances)) / (chances + 1e-12))[:FAULTS]:
        home, kind = sides.keys[glyph], random.choice(list(KINDS), p=list(KINDS.values()))
        others = np.flatnonzero(
            sides.kerned & ~sides.accented & (sides.kinds == sides.kinds[glyph]) & (sides.homes != sides.homes[glyph])
        )
        if not chances[glyph] or not len(others) or sides.glyphs[glyph] in origins or len(groups[home]) < 2:
            continue
        if kind == "in a similar group":
            distances = sides.distances_apart(glyph, others)
            others = others[np.argsort(np.where(distances < 4 * TWIN, np.inf, distances))[:8]]
        target = sides.keys[random.choice(others[:60])] if kind.startswith("in") else None
        relatives = np.flatnonzero((sides.letters == sides.letters[glyph]) & (sides.homes == sides.homes[glyph]))
        moved = (
            {glyph, random.choice(relatives)} if len(relatives) > 3 and random.random() < WITH_A_RELATIVE else {glyph}
        )
        for name in sorted({sides.glyphs[at] for at in moved} - origins.keys()):
            origins[name] = home
            groups[home].remove(name)
            if target:
                groups[target].append(name)
            elif kind == "left with a few entries":
                own = (entry for entry in kerning.entries.items() if entry[0][position] == home)
                added |= {_renamed(entry, position, name): value for entry, value in own if random.random() < 0.3}
    entries = {entry: value for entry, value in kerning.entries.items() if entry[position] not in origins}
    return Kerning(entries | added, groups), origins

"""Gathers glyphs into sides, so that what is shaped and kerned alike is judged once."""

import unicodedata
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property, partial
from typing import NamedTuple, Self

import numpy as np

from kernlint.arrays import Bools, Floats, Ints
from kernlint.font.direction import other
from kernlint.font.roles import COMMON, Kind, Role
from kernlint.language.usage import Usage, facing_character
from kernlint.measure.fit import side_distances, side_shapes
from kernlint.measure.font import MODELLED_SCRIPTS, MeasuredFont

EQUAL_SIDE = 0.006
EQUAL_IN_GROUP = 0.03  # the designer has already said that these are alike
RAREST_USE = 1e-7
# Characters that the models know by name, since designers kern some out of habit and overlook others.
NAMED_CHARACTERS = "".join(map(chr, range(0x20, 0x7F))) + "‘’“”‚„«»‹›–—…¿¡·°®™ßæœÆŒþÞðłŁıđ"
NAMED_CHARACTERS += "".join(map(chr, [*range(0x391, 0x3CA), *range(0x410, 0x450), *range(0x5D0, 0x5EB)]))
CHARACTER_NUMBERS = {character: number for number, character in enumerate(NAMED_CHARACTERS, start=1)}


@dataclass(frozen=True)
class Shapes:
    """What the models see of some sides, a row each. Lengths are in cap heights."""

    facing: Floats
    opposite: Floats
    advances: Floats
    reference_white: Floats
    kinds: Ints
    scripts: Ints
    characters: Ints
    shares: Floats
    variant: Bools

    def take(self, rows: Ints | slice) -> Self:
        return type(self)(**{field.name: getattr(self, field.name)[rows] for field in fields(self)})


@dataclass(frozen=True, eq=False)
class Sides:
    """The rows or the columns of a grid, the most telling first.

    A group has one main side, which stands for its entries. A member with entries of its own, or another shape,
    is also in a variant side. A glyph outside any group is in a main side, with its equals.
    """

    keys: list[str]
    """The group or glyph whose kerning the side has."""
    members: list[list[str]]
    """The glyphs that it speaks for, the most used first."""
    leads: list[str]
    """The glyph whose shape it has."""
    mains: Ints
    """The index of its group's main side, or its own."""
    unlike_main: Bools
    shapes: Shapes

    @cached_property
    def side_of(self) -> dict[str, int]:
        """Each glyph's variant side if it has one, else its main side."""
        return {name: side for side in np.argsort(self.shapes.variant).tolist() for name in self.members[side]}


class Treatment(NamedTuple):
    """How a glyph is kerned in one position, whatever the values."""

    group: str | None
    own_entries: int
    """Equal for glyphs that have the same entries of their own, and 0 for none."""
    is_kerned: bool


def gather_sides(font: MeasuredFont, usage: Usage, glyphs: Sequence[str], position: int, rtl: bool) -> Sides:
    kerning, numbers = font.master.kerning_for(rtl), {frozenset[tuple[str, float]](): 0}
    treatments = {
        name: Treatment(
            kerning.group_of[position].get(name),
            numbers.setdefault(frozenset(kerning.partners[position].get(name, {}).items()), len(numbers)),
            kerning.is_kerned(name, position),
        )
        for name in glyphs
    }
    return font.kept.get(
        ("sides", position, rtl, *treatments.items()), partial(_gather, font, usage, treatments, position, rtl)
    )


def _gather(font: MeasuredFont, usage: Usage, treatments: Mapping[str, Treatment], position: int, rtl: bool) -> Sides:
    share = {name: usage.glyph_share(name, position) for name in treatments}
    families: dict[Hashable, list[str]] = {}
    for name in sorted(treatments, key=lambda name: (name in font.base_letters, -share[name], name)):
        loner = treatments[name].own_entries, font.roles[name].kind
        families.setdefault(treatments[name].group or loner, []).append(name)

    found: list[tuple[str, list[str], str, str]] = []  # key, members, lead, key of the main side
    variants = []
    for family, names in families.items():
        grouped = isinstance(family, str)
        alike = cluster_sides(
            names, side_shapes(font.facing(names, position, rtl, bare=True)), EQUAL_IN_GROUP if grouped else EQUAL_SIDE
        )
        if not isinstance(family, str):
            found += [(cluster[0], cluster, cluster[0], cluster[0]) for cluster in alike]
            continue
        usual = max(alike, key=lambda cluster: sum(share[name] ** 0.25 for name in cluster))
        found.append((family, names, usual[0], family))
        for cluster in alike:
            by_entries: dict[int, list[str]] = {}
            for name in cluster:
                by_entries.setdefault(treatments[name].own_entries, []).append(name)
            variants += [(x[0], x, x[0], family) for own, x in by_entries.items() if own or cluster is not usual]

    def merit(side: tuple[str, list[str], str, str]) -> float:
        key, names, lead, main_key = side
        use = sum(map(share.__getitem__, names)) + RAREST_USE
        return use * (1 if treatments[lead].is_kerned else 0.1) * (1 if key == main_key else 0.01)

    keys, members, leads, main_keys = map(list, zip(*sorted(found + variants, key=merit, reverse=True), strict=True))
    index = {key: row for row, key in enumerate(keys)}
    mains = np.array([index[key] for key in main_keys])
    shares = np.array([sum(map(share.__getitem__, names)) for names in members], np.float32)
    shapes = describe(font, leads, position, rtl, shares, mains != np.arange(len(keys)))
    outlines = side_shapes(shapes.facing)
    return Sides(keys, members, leads, mains, side_distances(outlines, outlines[mains]) > EQUAL_SIDE, shapes)


def describe(font: MeasuredFont, names: list[str], position: int, rtl: bool, shares: Floats, variant: Bools) -> Shapes:
    """Right-to-left sides are mirrored, so that the first glyph of a pair always faces right."""
    rows, roles = font.profiles.rows(names), [font.roles[name] for name in names]
    facing, opposite = font.facing(names, position, rtl), font.facing(names, other(position), rtl)
    scripts = (*MODELLED_SCRIPTS, COMMON)
    return Shapes(
        facing,
        opposite,
        font.profiles.advances[rows],
        font.reference_white(names),
        np.array([role.kind for role in roles]),
        np.array([scripts.index(role.script if role.script in scripts else COMMON) for role in roles]),
        np.array([character_number(role, position) for role in roles]),
        shares,
        variant,
    )


def character_number(role: Role, position: int) -> int:
    character = unicodedata.normalize("NFD", facing_character(role, position))[:1]
    if role.kind is Kind.MINOR and not role.encoded:
        return 0
    return CHARACTER_NUMBERS.get(character.upper() if role.kind is Kind.SMALL_CAP else character, 0)


def cluster_sides(names: list[str], shapes: Floats, tolerance: float) -> list[list[str]]:
    """Each glyph joins the first one before it that is within the tolerance."""
    clusters, waiting = [], np.arange(len(names))
    while len(waiting):
        near = side_distances(shapes[waiting], shapes[waiting[0]]) <= tolerance
        clusters.append([names[index] for index in waiting[near]])
        waiting = waiting[~near]
    return clusters

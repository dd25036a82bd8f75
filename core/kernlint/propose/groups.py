"""Proposes groups for the glyphs that have none."""

from collections.abc import Sequence

import numpy as np

from kernlint.font.direction import FIRST, POSITIONS, SECOND
from kernlint.font.kerning import GROUP_PREFIXES, Kerning
from kernlint.font.roles import COMMON, LETTERS
from kernlint.measure.fit import side_distances, side_shapes
from kernlint.predict.grid import glyphs_of_direction
from kernlint.predict.sides import cluster_sides
from kernlint.propose.unfinished import Unfinished

ALIKE = 0.012  # in cap heights, between two side shapes
KEY_GLYPHS = "HOnoAEhlvVT"
"""Designers name a group after one of these if it has one, and else after its plainest member."""


def propose_groups(
    master: Unfinished, rtl: bool, family: Sequence[tuple[Kerning, Kerning]], extends_entries: bool
) -> dict[str, list[str]]:
    """The glyphs to add to each group. No glyph leaves one.

    `family` has every master's kerning in both directions. The first member of a new group alone may have entries,
    and only if the group `extends_entries` to the others. A new group by itself changes no pair's value.
    """
    groups: dict[str, list[str]] = {}
    font, taken = master.font, _names_in_use(family, rtl)
    for position in POSITIONS:
        sides = _Sides(master, rtl, position)
        by_kind: dict[object, list[str]] = {}
        for name in sides.plainest_first():
            # Punctuation has the same groups in both directions, so left to right decides them.
            if any(name in x[rtl].group_of[position] for x in family) or (rtl and font.roles[name].script == COMMON):
                continue
            is_kerned = any(name in x[rtl].partners[position] for x in family)
            if not is_kerned and (group := sides.fitting_group(name)):
                groups.setdefault(group, []).append(name)
            elif extends_entries or not is_kerned:
                by_kind.setdefault(font.roles[name].kind, []).append(name)
        for lead, *others in (cluster for names in by_kind.values() for cluster in sides.clusters(names)):
            if others := [name for name in others if name not in sides.kerned]:
                key_glyphs = (font.master.cmap.get(letter) for letter in KEY_GLYPHS)
                group = GROUP_PREFIXES[position] + next((x for x in key_glyphs if x in (lead, *others)), lead)
                while group in taken:
                    group += "_"
                groups[group] = [lead, *others]
    return groups


class _Sides:
    """Those of one position and direction, without their accents."""

    def __init__(self, master: Unfinished, rtl: bool, position: int) -> None:
        self._master, self._font, self._rtl, self._position = master, master.font, rtl, position
        kerning, font = master.master.kerning_for(rtl), master.font
        self.kerned, self._group_of = kerning.partners[position], kerning.group_of[position]
        self._shapes = side_shapes(font.facing(font.profiles.names, position, rtl, bare=True))
        leads: dict[str, str] = {}
        for name in sorted(filter(self._group_of.__contains__, font.inked), key=self._plainness):
            leads.setdefault(self._group_of[name], name)
        self._kerned_leads = [x for group, x in leads.items() if group in self.kerned and font.roles[x].rtl == rtl]

    def plainest_first(self) -> list[str]:
        font, usage = self._font, self._master.usage
        glyphs = filter(self._master.scope.__contains__, glyphs_of_direction(font, self._rtl))
        wanted = (x for x in glyphs if x in font.inked and usage.is_plausible(x) and x not in font.tabular_glyphs)
        return sorted(wanted, key=lambda name: (name not in self.kerned, self._plainness(name)))

    def fitting_group(self, name: str) -> str | None:
        """Its base letter's, or else that of a kerned letter of its case and shape."""
        font, role = self._font, self._font.roles[name]
        base = font.base_letters.get(name, "")
        if base in self._group_of:
            return self._group_of[base] if self._distances([base], name)[0] < ALIKE else None
        likes = [x for x in self._kerned_leads if role.kind in LETTERS and font.roles[x].kind is role.kind]
        distances = self._distances(likes, name)
        return self._group_of[likes[distances.argmin()]] if distances.min(initial=np.inf) < ALIKE else None

    def clusters(self, names: list[str]) -> list[list[str]]:
        return cluster_sides(names, self._shapes[self._font.profiles.rows(names)], ALIKE)

    def _distances(self, others: list[str], name: str) -> np.ndarray:
        rows = self._font.profiles.rows
        return side_distances(self._shapes[rows(others)], self._shapes[rows([name])[0]])

    def _plainness(self, name: str) -> tuple[bool, bool, float]:
        share = self._master.usage.glyph_share(name, self._position)
        return name in self._font.base_letters, not self._font.roles[name].text.isascii(), -share


def _names_in_use(family: Sequence[tuple[Kerning, Kerning]], rtl: bool) -> set[str]:
    """Where the directions are kept apart, a first group of the one is a second group of the other."""

    def keys(kerning: Kerning) -> set[str]:
        return {*kerning.groups, *kerning.partners[FIRST], *kerning.partners[SECOND]}

    opposite = {key for both in family if both[rtl] is not both[not rtl] for key in keys(both[not rtl])}
    mirrored = {
        GROUP_PREFIXES[1 - position] + key.removeprefix(prefix)
        for position, prefix in enumerate(GROUP_PREFIXES)
        for key in opposite
        if key.startswith(prefix)
    }
    return mirrored.union(*(keys(both[rtl]) for both in family))


def lifted(kerning: Kerning, groups: dict[str, list[str]]) -> Kerning:
    """The kerning with these members added. A new group takes over its first member's entries, which also stay."""
    new = {name: members for name, members in groups.items() if name not in kerning.groups}
    grown = {name: [*kerning.groups.get(name, ()), *members] for name, members in groups.items()}
    keys = [{members[0]: name for name, members in new.items() if name.startswith(prefix)} for prefix in GROUP_PREFIXES]
    entries = {
        (keys[FIRST].get(first, first), keys[SECOND].get(second, second)): x
        for (first, second), x in kerning.entries.items()
    }
    return Kerning({**entries, **kerning.entries}, {**kerning.groups, **grown}, kerning.stored_names)

"""Proposes groups for the glyphs that have none."""

from collections.abc import Sequence

from kernlint.arrays import Floats
from kernlint.font.direction import FIRST, SECOND
from kernlint.font.kerning import GROUP_PREFIXES, Kerning
from kernlint.font.roles import COMMON
from kernlint.language.usage import Usage
from kernlint.measure.fit import side_distances, side_shapes
from kernlint.measure.font import MeasuredFont
from kernlint.predict.grid import glyphs_of_direction
from kernlint.predict.sides import cluster_sides

ALIKE = 0.012  # in cap heights, between two side shapes


def propose_groups(
    font: MeasuredFont, usage: Usage, rtl: bool, family: Sequence[tuple[Kerning, Kerning]]
) -> dict[str, list[str]]:
    """The glyphs to add to each group. A new one is named after its first member, which alone may have entries.

    `family` has every master's kerning in both directions. A new group changes no pair's value in any of them.
    """
    groups: dict[str, list[str]] = {}
    kerning, taken = font.master.kerning_for(rtl), _names_in_use(family, rtl)
    glyphs = [
        x
        for x in glyphs_of_direction(font, rtl)
        if x in font.inked and usage.is_plausible(x) and x not in font.tabular_glyphs
    ]
    for position in (FIRST, SECOND):
        shapes, by_kind = (
            side_shapes(font.facing(font.profiles.names, position, rtl, bare=True)),
            dict[object, list[str]](),
        )
        kerned = kerning.partners[position]
        for name in sorted(
            glyphs,
            key=lambda x: (
                x not in kerned,
                x in font.base_letters,
                not font.roles[x].text.isascii(),
                -usage.glyph_share(x, position),
            ),
        ):
            # Punctuation has the same groups in both directions, so left to right decides them.
            if any(name in x[rtl].group_of[position] for x in family) or (rtl and font.roles[name].script == COMMON):
                continue
            base = font.base_letters.get(name, "")
            if (
                base in kerning.group_of[position]
                and name not in kerned
                and _are_alike(shapes[font.profiles.rows([name, base])])
            ):
                groups.setdefault(kerning.group_of[position][base], []).append(name)
            else:
                by_kind.setdefault(font.roles[name].kind, []).append(name)
        for names in by_kind.values():
            for lead, *others in cluster_sides(names, shapes[font.profiles.rows(names)], ALIKE):
                others, group = [name for name in others if name not in kerned], GROUP_PREFIXES[position] + lead
                while group in taken:
                    group += "_"
                if others:
                    groups[group] = [lead, *others]
    return groups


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


def _are_alike(two_shapes: Floats) -> bool:
    return bool(side_distances(two_shapes[:1], two_shapes[1]).item() < ALIKE)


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

"""All that changed in one master, as ranked causes."""

from collections.abc import Iterator
from dataclasses import replace

from kernlint.compare.changed_pairs import ChangedPairs
from kernlint.compare.contacts import with_contacts
from kernlint.compare.expectation import with_expectations
from kernlint.compare.groups import GroupMoves
from kernlint.compare.kerning import KerningCauses
from kernlint.compare.margins import margin_causes
from kernlint.compare.versions import Versions
from kernlint.differences import Changed, Difference
from kernlint.font.direction import FIRST
from kernlint.wording import count, some

SIZE_OF_A_GLYPH = {Changed.NEW_GLYPHS: 0.02, Changed.LOST_GLYPHS: 0.2}  # in ems, for ranking


def compare_master(versions: Versions) -> tuple[list[Difference], list[str]]:
    """The changes in rank order, and notes on what changed without effect."""
    directions = [ChangedPairs(versions, rtl) for rtl in (False, True)]
    margins = list(margin_causes(versions, directions))
    differences, regrouped = list(_glyphs(versions)), []
    for changed in directions:
        moves, kerning = GroupMoves(changed), KerningCauses(changed)
        causes = [cause for cause in margins if cause.difference.rtl == changed.rtl]
        causes += [*kerning.of_scripts(), *moves.causes(), *kerning.of_sides_and_entries()]
        differences += with_expectations(changed, with_contacts(changed, causes))
        regrouped += moves.without_effect
    moved = {name for x in differences if x.kind is Changed.GROUP for name in (x.glyph, *x.companions)}
    regrouped = [name for name in dict.fromkeys(regrouped) if name not in moved]
    notes = [f"the groups of {some(regrouped)} changed, but no pair's value with them"] if regrouped else []
    ranked = sorted(differences, key=lambda difference: difference.rank)
    return [replace(each, weight=float(f"{each.weight:.3g}")) for each in ranked], notes


def _glyphs(versions: Versions) -> Iterator[Difference]:
    for kind, survey, names, verb in (
        (Changed.NEW_GLYPHS, versions.new, versions.came, "came"),
        (Changed.LOST_GLYPHS, versions.old, versions.went, "went"),
    ):
        shares = {name: survey.usage.glyph_share(name, FIRST) for name in names}
        if names := sorted(names, key=lambda name: -shares[name]):
            size = SIZE_OF_A_GLYPH[kind] * versions.new.master.units_per_em
            yield Difference(
                kind=kind,
                message=f"{count(len(names), 'glyph')} {verb}: {some(list(map(survey.labels.glyph, names)), 8)}",
                glyph=names[0],
                companions=tuple(names[1:]),
                weight=float(versions.weight(size, sum(shares.values()))),
            )

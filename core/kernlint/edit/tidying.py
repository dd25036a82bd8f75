"""Clean-ups that leave every pair's value the same in every master, and remove nothing that may matter again."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from kernlint.edit.edits import Edits
from kernlint.font.direction import Pair
from kernlint.font.family import Family, Member
from kernlint.font.master import Master
from kernlint.wording import count, key_label


def plan_tidying(family: Family, wanted: str | None) -> tuple[dict[Member, Edits], list[str]]:
    """Only the `wanted` master changes, if one is named, but all of them have a say in what is needless."""
    chosen = family.choose(wanted)
    masters = {member: member.master() for member in family.members}
    edits = {x: Edits() for x in chosen if not (masters[x].edited_kernings or masters[x].groups_in_features)}
    keeps_rtl_apart = any(master.kerning_for(True) is not master.kerning for master in masters.values())
    for rtl in (False, True) if keeps_rtl_apart else (False,):
        for member, entry in _needless_exceptions(masters, list(edits), rtl):
            edits[member].entries[rtl, entry] = None
    unused = _unused_groups(list(masters.values()))
    for member, own in edits.items():
        own.removed_groups = unused & masters[member].kerning.groups.keys()

    told = [f"{x.name}: left alone, since its feature code takes part in the kerning" for x in chosen if x not in edits]
    for member, own in edits.items():
        if own:
            exceptions, groups = (
                count(len(own.entries), "needless exception"),
                count(len(own.removed_groups), "empty group"),
            )
            told.append(f"{member.name}: removed {exceptions} and {groups}")
    return edits, told


def _needless_exceptions(
    masters: Mapping[Member, Master], tidied: Sequence[Member], rtl: bool
) -> Iterator[tuple[Member, Pair]]:
    """Those that repeat their group's value in every master that has them."""
    kernings = {member: master.edited_kerning(rtl) for member, master in masters.items()}
    entries = {member: dict(kerning.entries) for member, kerning in kernings.items()}
    # Static instances resolve every master with the default's groups, so it must hold with each master's groups.
    all_groups = [kerning.groups for kerning in kernings.values()]
    groupings = [groups for at, groups in enumerate(all_groups) if groups not in all_groups[:at]]
    views = {x: [replace(kernings[x], entries=entries[x], groups=groups) for groups in groupings] for x in masters}

    def is_needless(member: Member, entry: Pair) -> bool:
        is_drawn = all(masters[member].glyphs.keys() & kernings[member].members(key) for key in entry)
        return is_drawn and all(view.is_redundant(entry) for view in views[member])

    for entry in dict.fromkeys(entry for member in tidied for entry in kernings[member].entries):
        owners = [member for member in masters if entry in entries[member]]
        if all(is_needless(member, entry) for member in owners):
            for member in filter(tidied.__contains__, owners):
                del entries[member][entry]  # the views share this dictionary, so each next entry is judged without it
                yield member, entry


def _unused_groups(masters: Sequence[Master]) -> set[str]:
    """Those that have neither members nor entries in any master, and that no feature code may name."""
    kernings = [master.edited_kerning(rtl) for master in masters for rtl in (False, True)]
    filled = {group for kerning in kernings for group, members in kerning.groups.items() if members}
    kerned = {key for kerning in kernings for partners in kerning.partners for key in partners}
    code = "\n".join(master.feature_code for master in masters)
    empty = {group for kerning in kernings for group in kerning.groups} - filled - kerned
    return {group for group in empty if not _is_used(group, code)}


def _is_used(group: str, code: str) -> bool:
    """An included file might use any group."""
    return bool(re.search(rf"include\s*\(|@(\S*[._])?{re.escape(key_label(group)[1:])}(?![\w.])", code))

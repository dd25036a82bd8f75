"""Clean-ups that leave every pair's value the same in every master."""

import re
from dataclasses import replace

from kernlint.edit.edits import Edits
from kernlint.font.family import Family, Member
from kernlint.font.kerning import is_group
from kernlint.wording import count, key_label


def plan_tidying(family: Family) -> tuple[dict[Member, Edits], list[str]]:
    """Entries and members for glyphs that are not drawn yet stay, and so do groups that feature code may use."""
    masters = {member: member.master() for member in family.members}
    code = "\n".join(master.feature_code for master in masters.values())
    edits, told = {member: Edits() for member in masters}, []
    for member, master in masters.items():
        if master.edited_kernings or master.groups_in_features:
            told.append(f"{member.name}: left alone, since its feature code takes part in the kerning")
            continue
        for rtl in (False, True) if master.kerning_for(True) is not master.kerning else (False,):
            # Static instances resolve every master with the default's groups, so all masters' groups must agree.
            all_groups = [other.kerning_for(rtl).groups for other in masters.values()]
            groupings = [groups for at, groups in enumerate(all_groups) if groups not in all_groups[:at]]
            kerning = master.kerning_for(rtl)
            keys = {key for entry in kerning.entries for key in entry if is_group(key)} | kerning.groups.keys()
            hollow = {
                key for key in keys if not any(groups.get(key) for groups in groupings) and not _is_used(key, code)
            }
            entries = {entry: value for entry, value in kerning.entries.items() if not hollow & set(entry)}
            views = [replace(kerning, entries=entries, groups=groups) for groups in groupings]
            for entry in list(entries):
                if all(view.is_redundant(entry) for view in views):
                    del entries[entry]  # the views share this dictionary, so each next entry is judged without it
            edits[member].entries |= {(rtl, entry): None for entry in kerning.entries if entry not in entries}
            edits[member].removed_groups |= hollow & kerning.groups.keys()
        if own := edits[member]:
            removed = (
                count(len(own.entries), "needless entry", "needless entries"),
                count(len(own.removed_groups), "empty group"),
            )
            told.append(f"{member.name}: removed {' and '.join(removed)}")
    return edits, told


def _is_used(group: str, code: str) -> bool:
    """An included file might use any group."""
    return bool(re.search(rf"include\s*\(|@(\S*[._])?{re.escape(key_label(group)[1:])}(?![\w.])", code))

from collections.abc import Iterator

from kernlint.analysis.evidence import Evidence, Suspect
from kernlint.analysis.inspection import Inspection
from kernlint.findings import Concern, Fault, Severity
from kernlint.font.direction import POSITIONS, facing_side
from kernlint.font.kerning import GROUP_PREFIXES, Kerning
from kernlint.rules.rule import Rule
from kernlint.wording import key_label, some


def check(inspection: Inspection) -> Iterator[Evidence]:
    yield Evidence.certain(list(_suspects(inspection)))


def _suspects(inspection: Inspection) -> Iterator[Suspect]:
    roles = inspection.font.roles
    for _, kerning in inspection.master.edited_tables:
        for position in POSITIONS:
            sharing: dict[tuple[str, ...], list[str]] = {}
            for glyph, groups in _groups_of_each(kerning, position).items():
                if len(groups) > 1 and glyph in roles:
                    sharing.setdefault(tuple(groups), []).append(glyph)
            for both, glyphs in sharing.items():
                rtl = roles[glyphs[0]].rtl
                side = facing_side(position, rtl)
                by_hand = f"say which one to keep, as in `kernlint fix FONT ID={key_label(both[0])}`"
                fault = Fault(glyph=glyphs[0], side=side, rtl=rtl, companions=tuple(glyphs[1:]), by_hand=by_hand)
                problem = f"{some(glyphs)} {'is' if len(glyphs) == 1 else 'are'} in {len(both)} {side} groups"
                yield Suspect(fault, problem, " and ".join(map(key_label, both)))


def _groups_of_each(kerning: Kerning, position: int) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for group, members in kerning.groups.items():
        for glyph in dict.fromkeys(members) if group.startswith(GROUP_PREFIXES[position]) else ():
            found.setdefault(glyph, []).append(group)
    return found


RULE = Rule(
    name="two-groups",
    concern=Concern.GROUP,
    severity=Severity.ERROR,
    summary="A glyph is in two kerning groups of one side.",
    rationale="""
        The UFO format forbids it, and tools disagree on what it means: fontTools lets the later group win, while ufo2ft
        keeps the earlier one. kernlint's other rules follow fontTools.
    """,
    false_alarms="None.",
    fix="Take the glyph out of one of the groups.",
    check=check,
)

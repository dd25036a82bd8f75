from collections.abc import Iterator

from kernlint.analysis.evidence import Evidence, Suspect
from kernlint.analysis.inspection import Inspection
from kernlint.findings import Concern, Fault
from kernlint.font.direction import POSITIONS, Regrouping, facing_side
from kernlint.rules.rule import Rule
from kernlint.wording import key_label, some


def check(inspection: Inspection) -> Iterator[Evidence]:
    master = inspection.master
    if inspection.siblings and master.kerning.entries and not master.compiled and not master.edited_kernings:
        yield Evidence.certain([suspect for position in POSITIONS if (suspect := _departure(inspection, position))])


def _departure(inspection: Inspection, position: int) -> Suspect | None:
    """The master that departs from the majority, or else from the first, is the suspect."""
    kerned = [member for member in inspection.interpolating if member.kernings[0].entries]
    groupings = [member.kernings[0].group_of[position] for member in kerned]
    if all(grouping == groupings[0] for grouping in groupings):
        return None
    own, labels, usual = inspection.master.kerning.group_of[position], inspection.labels, {}
    for glyph in inspection.font.roles:
        groups = [grouping.get(glyph) for grouping in groupings]
        if (commonest := max(groups, key=groups.count)) != own.get(glyph):
            usual[glyph] = commonest, kerned[groups.index(commonest)].name
    if not usual:
        return None
    glyph, *others = sorted(usual, key=lambda name: -inspection.usage.glyph_share(name, position))
    (group, where), rtl = usual[glyph], inspection.font.roles[glyph].rtl
    alike = tuple(name for name in others if usual[name][0] == group)
    moves = tuple(Regrouping(name, position, rtl, group) for name in (glyph, *alike))
    fault = Fault(
        glyph=glyph, side=facing_side(position, rtl), group=group, companions=alike, regroupings=moves, rtl=rtl
    )
    here, there = (key_label(name) if name else "no group" for name in (own.get(glyph), group))
    problem = f"the {fault.side} side of {labels.glyph(glyph)} is in {here} here, but in {there} in {where}"
    problem += f"; groups also differ for {some(list(map(labels.glyph, others)))}" if others else ""
    return Suspect(fault, problem)


RULE = Rule(
    name="groups-differ",
    concern=Concern.GROUP,
    summary="A glyph is in different kerning groups in different masters.",
    rationale="""
        Static instances take the default master's groups, while a variable font resolves each master with its own, so
        the two builds of one family come out kerned differently.
    """,
    false_alarms="A glyph that changes shape between masters, in a family that ships only as a variable font.",
    fix="Give all masters the same groups, and use exceptions where a master needs other values.",
    check=check,
)

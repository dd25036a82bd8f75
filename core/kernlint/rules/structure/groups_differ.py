from collections.abc import Iterator

from kernlint.analysis.inspection import Inspection
from kernlint.findings import Finding
from kernlint.font.kerning import FIRST, SECOND
from kernlint.rank.ranking import Candidate
from kernlint.rules.memberships import side_name
from kernlint.rules.rule import Rule
from kernlint.wording import key_label, some


def check(inspection: Inspection) -> Iterator[Candidate]:
    """The master that departs from the majority, or else from the first, gets the finding."""
    if inspection.master.compiled or not inspection.siblings or not inspection.master.kerning.entries:
        return
    everyone = [member for member in inspection.family_members if member.kernings[0].entries]
    own = inspection.master.edited_kerning(False)
    for position in (FIRST, SECOND):
        homes = [member.kernings[0].group_of[position] for member in everyone]
        if all(home == homes[0] for home in homes) or inspection.master.edited_kernings:
            continue
        usual = {}
        for glyph in inspection.font.roles:
            groups = [home.get(glyph) for home in homes]
            if (commonest := max(groups, key=groups.count)) != own.group_of[position].get(glyph):
                usual[glyph] = commonest, everyone[groups.index(commonest)].name
        if usual:
            glyph, *others = sorted(usual, key=lambda name: -inspection.audience.general.glyph_share(name, position))
            (group, where), side = usual[glyph], side_name(position, inspection.font.roles[glyph].rtl)
            alike, rtl = tuple(name for name in others if usual[name][0] == group), inspection.font.roles[glyph].rtl
            here, there = (
                key_label(name) if name else "no group" for name in (own.group_of[position].get(glyph), group)
            )
            message = f"the {side} side of {inspection.label(glyph)} is in {here} here, but in {there} in {where}"
            message += f"; groups also differ for {some(list(map(inspection.label, others)))}" if others else ""
            yield Candidate.certain(
                Finding(
                    rule=RULE.name,
                    confidence=1,
                    message=message,
                    glyph=glyph,
                    side=side,
                    group=group,
                    companions=alike,
                    rtl=rtl,
                )
            )


RULE = Rule(
    name="groups-differ",
    summary="A glyph is in different kerning groups in different masters.",
    rationale="""
        Static instances take the default master's groups, while a variable font resolves each master with its own, so
        the two builds of one family come out kerned differently.
    """,
    false_alarms="A glyph that changes shape between masters, in a family that ships only as a variable font.",
    fix="Give all masters the same groups, and use exceptions where a master needs other values.",
    check=check,
)

from collections.abc import Iterator

from kernlint.analysis.inspection import Inspection
from kernlint.findings import Finding, Severity
from kernlint.font.kerning import GROUP_PREFIXES
from kernlint.rank.ranking import Candidate
from kernlint.rules.memberships import side_name
from kernlint.rules.rule import Rule
from kernlint.wording import key_label, some


def check(inspection: Inspection) -> Iterator[Candidate]:
    for _, kerning in inspection.edited_kernings:
        for position, prefix in enumerate(GROUP_PREFIXES):
            homes: dict[str, list[str]] = {}
            for group, members in kerning.groups.items():
                for glyph in dict.fromkeys(members) if group.startswith(prefix) else ():
                    homes.setdefault(glyph, []).append(group)
            sharing: dict[tuple[str, ...], list[str]] = {}
            for glyph, groups in homes.items():
                if len(groups) > 1 and glyph in inspection.font.roles:
                    sharing.setdefault(tuple(groups), []).append(glyph)
            for both, glyphs in sharing.items():
                side = side_name(position, inspection.font.roles[glyphs[0]].rtl)
                message = f"{some(glyphs)} {'is' if len(glyphs) == 1 else 'are'} in {len(both)} {side} groups: "
                finding = Finding(
                    rule=RULE.name,
                    severity=Severity.ERROR,
                    confidence=1,
                    message=message + " and ".join(map(key_label, both)),
                    glyph=glyphs[0],
                    side=side,
                    rtl=inspection.font.roles[glyphs[0]].rtl,
                    companions=tuple(glyphs[1:]),
                )
                yield Candidate.certain(finding)


RULE = Rule(
    name="two-groups",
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

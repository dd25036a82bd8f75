from collections.abc import Iterator

from kernlint.analysis.inspection import Inspection
from kernlint.findings import Finding, Severity
from kernlint.rank.ranking import Candidate
from kernlint.rules.rule import Rule
from kernlint.wording import count, key_label


def check(inspection: Inspection) -> Iterator[Candidate]:
    for rtl, kerning in inspection.edited_kernings:
        for group, members in kerning.groups.items():
            if not members:
                entries = sum(len(partners.get(group, ())) for partners in kerning.partners)
                message = f"{key_label(group)} is empty" + (
                    f", but has {count(entries, 'entry', 'entries')}" if entries else ""
                )
                yield Candidate.certain(
                    Finding(
                        rule=RULE.name, severity=Severity.NOTE, confidence=1, message=message, subject=group, rtl=rtl
                    )
                )


RULE = Rule(
    name="empty-group",
    severity=Severity.NOTE,
    summary="A kerning group has no members.",
    rationale="Its entries kern nothing. If it has any, a glyph may have fallen out of it.",
    false_alarms="A group that is kept for glyphs to come.",
    fix="Put its glyphs back, or remove it with its entries.",
    check=check,
)

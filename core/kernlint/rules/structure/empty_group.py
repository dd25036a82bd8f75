from collections.abc import Iterator

from kernlint.analysis.evidence import Evidence, Suspect
from kernlint.analysis.inspection import Inspection
from kernlint.findings import Concern, Fault, Severity
from kernlint.rules.rule import Rule
from kernlint.wording import count, key_label


def check(inspection: Inspection) -> Iterator[Evidence]:
    yield Evidence.certain(list(_suspects(inspection)))


def _suspects(inspection: Inspection) -> Iterator[Suspect]:
    for rtl, kerning in inspection.master.edited_tables:
        for group in (group for group, members in kerning.groups.items() if not members):
            entries = sum(len(partners.get(group, ())) for partners in kerning.partners)
            unused = f", but has {count(entries, 'entry', 'entries')}" if entries else ""
            fault = Fault(subject=group, rtl=rtl, by_hand="put its glyphs back, or remove it")
            yield Suspect(fault, f"{key_label(group)} is empty{unused}")


RULE = Rule(
    name="empty-group",
    concern=Concern.GROUP,
    severity=Severity.NOTE,
    summary="A kerning group has no members.",
    rationale="Its entries kern nothing. If it has any, a glyph may have fallen out of it.",
    false_alarms="A group that is kept for glyphs to come.",
    fix="Put its glyphs back, or remove it with its entries.",
    check=check,
)

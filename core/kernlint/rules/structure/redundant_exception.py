from collections.abc import Iterator

from kernlint.analysis.evidence import Evidence, Suspect
from kernlint.analysis.inspection import Inspection
from kernlint.findings import Concern, Fault, Severity
from kernlint.rules.rule import Rule
from kernlint.wording import entry_label, units


def check(inspection: Inspection) -> Iterator[Evidence]:
    yield Evidence.certain(list(_suspects(inspection)))


def _suspects(inspection: Inspection) -> Iterator[Suspect]:
    for rtl, kerning in inspection.master.edited_tables:
        for entry in filter(kerning.is_redundant, kerning.entries):
            value = kerning.entries[entry]
            fault = Fault(entry=entry, current=value, rtl=rtl, by_hand="remove it, or run `kernlint fix --tidy`")
            yield Suspect(fault, f"{entry_label(entry)} is an exception that repeats its group's {units(value)}")


RULE = Rule(
    name="redundant-exception",
    concern=Concern.ENTRY,
    severity=Severity.NOTE,
    summary="An exception has the value that its pairs would have without it.",
    rationale="It stays behind when the group's value is next changed.",
    false_alarms="An exception that another master needs, and that is kept in all masters for that reason.",
    fix="Remove the entry.",
    check=check,
)

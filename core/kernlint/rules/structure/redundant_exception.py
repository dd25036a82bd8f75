from collections.abc import Iterator

from kernlint.analysis.inspection import Inspection
from kernlint.findings import Finding, Severity
from kernlint.rank.ranking import Candidate
from kernlint.rules.rule import Rule
from kernlint.wording import entry_label, units


def check(inspection: Inspection) -> Iterator[Candidate]:
    for rtl, kerning in inspection.edited_kernings:
        for entry in filter(kerning.is_redundant, kerning.entries):
            value = kerning.entries[entry]
            message = f"{entry_label(entry)} is an exception that repeats its group's {units(value)}"
            yield Candidate.certain(
                Finding(
                    rule=RULE.name,
                    severity=Severity.NOTE,
                    confidence=1,
                    message=message,
                    entry=entry,
                    current=value,
                    rtl=rtl,
                )
            )


RULE = Rule(
    name="redundant-exception",
    severity=Severity.NOTE,
    summary="An exception has the value that its pairs would have without it.",
    rationale="It stays behind when the group's value is next changed.",
    false_alarms="An exception that another master needs, and that is kept in all masters for that reason.",
    fix="Remove the entry.",
    check=check,
)

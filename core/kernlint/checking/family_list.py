"""Joins the lists of a family's masters: a long list is cut, and a cause that several masters share gets one id."""

from collections.abc import Sequence
from dataclasses import replace

from kernlint.findings import Finding, FontReport, Severity
from kernlint.rank.ids import shared_id

LONGEST_LIST = 20


def joined(reports: Sequence[FontReport], masters: Sequence[str], cut: bool) -> list[FontReport]:
    """`masters` are the names of the whole family, in order."""
    reports = _shortened(reports) if cut else reports
    sharing: dict[str, dict[str, str]] = {}
    for report in reports:
        for finding in report.findings:
            sharing.setdefault(finding.family_cause, {}).setdefault(report.master, finding.id)

    def identified(finding: Finding, master: str) -> Finding:
        own_ids = sharing[finding.family_cause]
        is_shared = len(own_ids) > 1 and own_ids[master] == finding.id
        return replace(finding, shared_id=shared_id(finding.family_cause, own_ids, masters)) if is_shared else finding

    return [replace(x, findings=tuple(identified(each, x.master) for each in x.findings)) for x in reports]


def _shortened(reports: Sequence[FontReport]) -> list[FontReport]:
    """Only warnings are cut, and not those that are high on another master's list."""
    leading = {finding.family_cause for report in reports for finding in report.findings[:LONGEST_LIST]}

    def shortened_report(report: FontReport) -> FontReport:
        kept = tuple(x for x in report.findings if x.family_cause in leading or x.severity is not Severity.WARNING)
        return replace(report, findings=kept, more=len(report.findings) - len(kept))

    return list(map(shortened_report, reports))

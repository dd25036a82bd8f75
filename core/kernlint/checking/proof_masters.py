"""Reads again the masters that a proof draws."""

from collections.abc import Sequence
from pathlib import Path

from kernlint.errors import reading
from kernlint.findings import FontReport
from kernlint.font.master import Master
from kernlint.formats.opening import open_family

MOST_MASTERS_SHOWN = 12


def proof_masters(reports: Sequence[FontReport]) -> list[Master]:
    """Of one file: those with findings, and a few others to compare them with."""
    with reading(reports[0].path):
        family = open_family(Path(reports[0].path))
        with_findings = {report.master: family.choose(report.master)[0] for report in reports if report.findings}
        others = {member.name: member for member in family.members[:MOST_MASTERS_SHOWN] if with_findings}
        return [member.master() for member in (others | with_findings).values()]

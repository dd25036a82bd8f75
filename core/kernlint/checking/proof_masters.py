"""Reads again the masters that a proof draws."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from kernlint.errors import reading
from kernlint.findings import FontReport
from kernlint.font.master import Master
from kernlint.formats.opening import open_family
from kernlint.wording import location_label

MOST_MASTERS_SHOWN = 12


def proof_masters(reports: Sequence[FontReport]) -> list[Master]:
    """Of one file: those with findings, a few others to compare them with, and the instances that findings are in."""
    with reading(reports[0].path):
        family = open_family(Path(reports[0].path))
        with_findings = {report.master: family.choose(report.master)[0] for report in reports if report.findings}
        others = {member.name: member for member in family.members[:MOST_MASTERS_SHOWN] if with_findings}
        places = {location_label(x.location) for report in reports for x in report.findings if x.location}
        between = [replace(family.choose(place)[0], name=place) for place in sorted(places)]
        return [member.master() for member in (*(others | with_findings).values(), *between)]

"""Reads again the masters that a proof draws."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from kernlint.analysis.survey import Survey
from kernlint.checking.batch import Batch, opened
from kernlint.differences import MasterDifferences
from kernlint.edit.edits import Edits
from kernlint.edit.group_moves import exceptions_for_moves
from kernlint.errors import reading
from kernlint.findings import Change, Finding, FontReport
from kernlint.font.master import Master
from kernlint.formats.opening import open_family
from kernlint.wording import location_label

MOST_MASTERS_SHOWN = 12


class ProofMasters:
    """Of one file: those with findings, others to compare them with, and the instances that findings are in."""

    def __init__(self, reports: Sequence[FontReport]) -> None:
        findings = [finding for report in reports for finding in report.findings]
        with reading(reports[0].path):
            family = open_family(Path(reports[0].path))
            with_findings = {report.master: family.choose(report.master)[0] for report in reports if report.findings}
            most = None if any(finding.regroupings for finding in findings) else MOST_MASTERS_SHOWN
            others = {member.name: member for member in family.members[:most] if with_findings}
            places = {location_label(finding.location) for finding in findings if finding.location}
            between = [replace(family.choose(place)[0], name=place) for place in sorted(places)]
            self.masters = [member.master() for member in (*(others | with_findings).values(), *between)]
        self._editable, self._surveys = set(others), dict[str, Survey]()

    def exceptions_for_move(self, master: Master, finding: Finding) -> list[Change]:
        if master.name not in self._editable or not finding.fixable:
            return []
        if master.name not in self._surveys:
            self._surveys[master.name] = Survey(master)
        kerning = master.kerning_for(finding.rtl)
        moves = [move._replace(group=move.group and kerning.ufo_name(move.group)) for move in finding.regroupings]
        needed = exceptions_for_moves(self._surveys[master.name], Edits(regroupings=moves))
        return [Change(kerning.stored_entry(entry), value or 0) for (_, entry), value in needed.entries.items()]


def compared_masters(batch: Batch, font: MasterDifferences) -> tuple[Master, Master]:
    """The old version and the new."""
    before = next(job.before for job in batch.jobs if job.path == font.path)
    with reading(font.path):
        old, new = opened(str(before)).choose(font.old_master), opened(font.path).choose(font.master)
        return old[0].master(), new[0].master()

"""Checks one master: runs the rules, ranks what they find, and says what was left out."""

from dataclasses import replace

from kernlint.coverage import coverage_notes, pairs_checked
from kernlint.errors import KernlintError
from kernlint.findings import Finding, FontReport
from kernlint.font.family import Family, Member
from kernlint.font.master import Master
from kernlint.inspection import Inspection
from kernlint.language.table import language_table, text_table
from kernlint.options import Options
from kernlint.ranking import shortlist
from kernlint.rules import choose_rules


def validate(options: Options) -> None:
    """Refuses bad options before any font is read."""
    choose_rules(options.select, options.ignore)
    language_table(options.languages)
    if options.text is not None:
        text_table(options.text)
    if options.top is not None and options.top < 1:
        raise KernlintError("top must be at least 1")


def check_member(path: str, family: Family, member: Member, options: Options) -> FontReport:
    master = member.master()
    inspection = Inspection(master, options)
    candidates = [found for rule in choose_rules(options.select, options.ignore) for found in rule.check(inspection)]
    findings = tuple(_as_stored(finding, master) for finding in shortlist(candidates, options.top))
    notes = tuple(coverage_notes(inspection))
    source = str(member.source) if member.source else None
    return FontReport(path, master.name, master.units_per_em, pairs_checked(inspection), findings, notes, source)


def _as_stored(finding: Finding, master: Master) -> Finding:
    """Gives the finding its id, and its groups the names that they have in the file."""
    kerning = master.kerning_for(finding.rtl)
    stored = replace(finding, entry=finding.entry and kerning.stored_entry(finding.entry))
    return replace(stored, id=stored.identify(master.name))

"""Checks one master: runs the rules, ranks what they find, and says what was left out."""

from dataclasses import replace

from kernlint.causes import root_causes
from kernlint.coverage import coverage_notes, pairs_checked
from kernlint.errors import KernlintError
from kernlint.findings import Change, Finding, FontReport, Severity
from kernlint.font.family import Family, Member
from kernlint.font.master import Master
from kernlint.inspection import Inspection
from kernlint.language.table import language_table, text_table
from kernlint.options import Options
from kernlint.ranking import shortlist
from kernlint.rules import choose_rules, expand
from kernlint.rules.built_fonts import open_built


def validate(options: Options) -> None:
    """Refuses bad options before any font is read."""
    choose_rules(options.select, options.ignore)
    language_table(options.languages)
    if options.text is not None:
        text_table(options.text)
    open_built.cache_clear()
    for path in options.built:
        open_built(path)
    if options.top is not None and options.top < 1:
        raise KernlintError("top must be at least 1")


def check_member(path: str, family: Family, member: Member, options: Options) -> FontReport:
    inspection = Inspection(family, member, replace(options, select=expand(options.select)))
    master, candidates, unlisted = inspection.master, [], {}
    for rule in choose_rules(options.select, options.ignore):
        found = list(rule.check(inspection))
        if rule.severity is not Severity.NOTE or inspection.is_selected(rule.name):
            candidates += found
        elif found:
            unlisted[rule.name] = len(found)
    findings = tuple(_as_stored(finding, master) for finding in shortlist(root_causes(candidates), options.top))
    notes, source = (*family.notes, *coverage_notes(inspection)), member.source and str(member.source)
    return FontReport(
        path, master.name, master.units_per_em, pairs_checked(inspection), findings, notes, source, unlisted
    )


def _as_stored(finding: Finding, master: Master) -> Finding:
    """Gives the finding its id, and its groups the names that they have in the file."""
    kerning = master.kerning_for(finding.rtl)
    stored = replace(
        finding,
        entry=finding.entry and kerning.stored_entry(finding.entry),
        group=finding.group and kerning.stored_name(finding.group),
        changes=tuple(Change(kerning.stored_entry(entry), value) for entry, value in finding.changes),
    )
    return replace(stored, id=stored.identify(master.name))

"""Checks one master: runs the rules, ranks what they find, and says what was left out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from kernlint.accepting.circumstances import circumstances_of
from kernlint.accepting.records import Record, read_records
from kernlint.analysis.inspection import Inspection
from kernlint.checking.coverage import coverage_notes, pairs_checked
from kernlint.config.ignoring import is_ignored
from kernlint.config.options import DEVICES, Options
from kernlint.config.settings import find_settings, with_settings
from kernlint.errors import FontError, KernlintError, reading
from kernlint.findings import Change, Finding, FontReport, Severity
from kernlint.font.family import Family, Member
from kernlint.font.master import Master
from kernlint.formats.built import open_built
from kernlint.language.table import language_table, text_table
from kernlint.measure.font import MeasuredFont
from kernlint.predict.devices import load_ahead
from kernlint.rank.causes import root_causes
from kernlint.rank.ranking import WORTH_LISTING, Candidate, shortlist
from kernlint.rules import RULES, choose_rules, expand

DEEP_SEARCH = 500  # findings a rule, when an id is not among those listed by default
# With --since, an unchanged pair is new only if other edits have moved it all the way from the one worth to the other.
UNSUSPECTED, PLAINLY_SUSPECT = WORTH_LISTING - 3, WORTH_LISTING + 2


def validate(options: Options) -> None:
    """Refuses bad options before any font is read."""
    choose_rules(options.select, options.ignore)
    language_table(options.languages)
    if options.text is not None:
        text_table(options.text)
    open_built.cache_clear()
    for path in options.built:
        open_built(path)
    if options.device not in DEVICES:
        raise KernlintError(f"device must be one of {', '.join(DEVICES)}")
    if options.top is not None and options.top < 1:
        raise KernlintError("top must be at least 1")


def options_for(font: Path | None, options: Options) -> Options:
    """The options with the font's kernlint.toml applied."""
    file = font and find_settings(font)
    if not file:
        return options
    try:
        options = with_settings(options, file)
        choose_rules(options.select, options.ignore)
        language_table(options.languages)
    except KernlintError as error:
        raise FontError(f"{file}: {error}") from error
    return options


class Review:
    """Its findings name groups as a UFO 3 does; `report` gives them the file's own names and their ids."""

    def __init__(self, family: Family, member: Member, options: Options, earlier: MeasuredFont | None = None) -> None:
        self.family, self.member, self.options = family, member, options
        with reading():
            home = family.home(member)
            self.records = [x for x in read_records(home) if x.master == family.name_at_home(member)] if home else []
        if options.device != "gpu":
            load_ahead()
        depth = options.top and options.top + len(self.records)
        self.inspection = Inspection(
            family, member, replace(options, select=expand(options.select), top=depth), earlier
        )
        self.unlisted: dict[str, int] = {}

    @cached_property
    def candidates(self) -> list[Candidate]:
        found, master = [], self.inspection.master
        rules = choose_rules(self.options.select, self.options.ignore)
        if any(rule.uses_verdicts for rule in rules):
            self.inspection.start_judging()
        for rule in sorted(rules, key=lambda rule: (rule.uses_verdicts, rule.name != "collision")):
            own = [
                c
                for c in rule.check(self.inspection)
                if not is_ignored(self.inspection.options, master.kerning_for(c.finding.rtl), c.finding)
            ]
            if rule.severity is not Severity.NOTE or self.inspection.is_selected(rule.name):
                found += own
            elif own:
                self.unlisted[rule.name] = len(own)
        return found

    @cached_property
    def valid_records(self) -> list[Record]:
        return [record for record in self.records if record.circumstances.hold_in(self.inspection.font)]

    @cached_property
    def listed(self) -> tuple[list[Finding], int]:
        """The findings to show, and how many others were accepted."""
        found = shortlist(root_causes(self.candidates), self.inspection.options.top)
        kept = [finding for finding in found if not any(record.covers(finding) for record in self.valid_records)]
        return kept[: self.options.top], len(found) - len(kept)

    def report(self, path: str, before: Family | None = None) -> FontReport:
        """With the family as it was `before`, only what is new since then."""
        (findings, accepted), master = self.listed, self.inspection.master
        new = self._new_since(before, findings) if before else findings
        return FontReport(
            path,
            master.name,
            master.units_per_em,
            pairs_checked(self.inspection),
            tuple(as_stored(finding, master) for finding in new),
            (*self.family.notes, *coverage_notes(self.inspection)),
            str(self.member.source) if self.member.source else None,
            self.unlisted,
            accepted,
            len(self.records) - len(self.valid_records),
            len(findings) - len(new),
            self.options.fail_on or "error",
            self.inspection.models.provider.label,
        )

    def _new_since(self, before: Family, findings: list[Finding]) -> list[Finding]:
        alone = len(before.members) == len(self.family.members) == 1
        member = next((old for old in before.members if alone or old.name == self.member.name), None)
        if member is None or not findings:
            return findings
        old = Review(before, member, replace(self.options, top=len(findings) + 30))
        suspected = {candidate.finding.topic for candidate in old.candidates if candidate.worth > UNSUSPECTED}
        errors = {
            candidate.finding.topic for candidate in old.candidates if candidate.finding.severity is Severity.ERROR
        }
        plain = {candidate.finding.topic for candidate in self.candidates if candidate.worth >= PLAINLY_SUSPECT}

        def is_new(finding: Finding) -> bool:
            if not circumstances_of(self.inspection.font, finding).hold_in(old.inspection.font):
                return True
            if finding.severity is Severity.ERROR:
                return finding.topic not in errors
            return finding.topic in plain - suspected

        return list(filter(is_new, findings))


def as_stored(finding: Finding, master: Master) -> Finding:
    """Gives the finding its id, and its groups the names that they have in the file."""
    kerning = master.kerning_for(finding.rtl)
    return replace(
        finding,
        id=finding.identify(master.name),
        entry=finding.entry and kerning.stored_entry(finding.entry),
        group=finding.group and kerning.stored_name(finding.group),
        changes=tuple(Change(kerning.stored_entry(entry), value) for entry, value in finding.changes),
    )


def find_by_id(
    family: Family, identifiers: Sequence[str], options: Options
) -> list[tuple[Member, MeasuredFont, str, Finding]]:
    """Looks among the findings listed by default, then among all that any option could have listed."""

    def search() -> Iterator[tuple[Member, MeasuredFont, str, Finding]]:
        for each in (options, replace(options, top=DEEP_SEARCH, select=tuple(RULES), ignore=())):
            for member in family.choose(options.master):
                review = Review(family, member, each)
                for candidate in (*root_causes(review.candidates), *review.candidates):
                    yield member, review.inspection.font, candidate.finding.identify(member.name), candidate.finding

    waiting, found = {identifier.lower() for identifier in identifiers}, []
    for match in search():
        if match[2] in waiting:
            waiting.remove(match[2])
            found.append(match)
        if not waiting:
            return found
    raise FontError(f"no finding has the id {', '.join(sorted(waiting))}; it may be fixed already")

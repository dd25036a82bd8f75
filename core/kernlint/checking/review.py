"""Checks one master: runs the rules, ranks their evidence, chooses what to list and says what was left out."""

from dataclasses import replace
from functools import cached_property
from itertools import chain, islice

from kernlint.accepting.records import Record, read_records
from kernlint.analysis.inspection import Inspection
from kernlint.checking.coverage import coverage_notes, pairs_checked
from kernlint.checking.fixability import Fixability
from kernlint.checking.shortlist import Shortlist
from kernlint.checking.since import History, earlier_member
from kernlint.config.options import Options
from kernlint.errors import reading
from kernlint.findings import Change, Concern, Finding, FontReport, Severity
from kernlint.font.family import Family, Member
from kernlint.font.master import Master
from kernlint.formats.built import builds_of
from kernlint.language.words import own_lists
from kernlint.measure.font import MeasuredFont
from kernlint.predict.devices import load_ahead
from kernlint.rank.ranking import Ranking
from kernlint.rules import RULES, choose_rules

FAILING = {"error": (Severity.ERROR,), "warning": (Severity.ERROR, Severity.WARNING), "never": ()}


class Review:
    """Its findings name groups as a UFO 3 does; `report` gives them the file's own names."""

    def __init__(self, family: Family, member: Member, options: Options, earlier: MeasuredFont | None = None) -> None:
        self.family, self.member, self.options = family, member, options
        with reading():
            home = family.home(member)
            self._records = [x for x in read_records(home) if x.master == family.name_at_home(member)] if home else []
        if options.device != "gpu":
            load_ahead()
        self._rules = choose_rules(options.select, options.ignore)
        master = member.master()
        builds = builds_of(master, options.built) if options.built else None
        text = own_lists(options.text, options.languages) if options.text else ()
        self.inspection = Inspection(family, member, master, builds, options.device, earlier, text)

    @cached_property
    def ranking(self) -> Ranking:
        return Ranking(self.inspection, self._rules)

    @cached_property
    def shortlist(self) -> Shortlist:
        return Shortlist(self.inspection, self.ranking, self.options, self._valid_records)

    def report(self, path: str, fixability: Fixability, before: Family | None = None) -> FontReport:
        """With the family as it was `before`, only what is new since then."""
        shortlist, master, options = self.shortlist, self.inspection.master, self.options
        history = self._history(before) if before else None
        is_new = history.is_new if history else lambda _: True
        new = list(filter(is_new, shortlist.findings))
        listed = list(islice(chain(new, filter(is_new, shortlist.weaker())), options.top)) if options.top else new
        fail_on = options.fail_on or "error"
        turned_off = {"select", "ignore"} & options.from_settings
        return FontReport(
            path=path,
            master=master.name,
            units_per_em=master.units_per_em,
            pairs_checked=pairs_checked(self.inspection),
            findings=tuple(as_stored(fixability.told(x, self.member, self.inspection.font), master) for x in listed),
            notes=(*self.family.notes, *coverage_notes(self.inspection, options.languages, self._shaped_scripts)),
            source=str(self.member.source) if self.member.source else None,
            unlisted=dict(shortlist.unlisted),
            accepted=shortlist.accepted,
            lapsed=len(self._records) - len(self._valid_records),
            older=len(shortlist.findings) - len(new),
            more=max(len(new) - len(listed), 0),
            hidden=shortlist.hidden,
            rules_off=tuple(name for name, rule in RULES.items() if turned_off and rule not in self._rules),
            fail_on=fail_on,
            fails=any(finding.severity in FAILING[fail_on] for finding in new),
            device=self.inspection.predictions.models.provider.label,
        )

    @property
    def _shaped_scripts(self) -> set[str]:
        words = any(rule.concern is Concern.WORD for rule in self._rules) and self.inspection.words
        return words.setting.scripts if words else set()

    @cached_property
    def _valid_records(self) -> list[Record]:
        return [record for record in self._records if record.circumstances.hold_in(self.inspection.font)]

    def _history(self, before: Family) -> History | None:
        member = earlier_member(self.member, self.family, before)
        if member is None or not (self.shortlist.findings or self.options.top):
            return None
        old = Review(before, member, self.options)
        return History(old.inspection.font, old.ranking, self.inspection.font, self.ranking)


def as_stored(finding: Finding, master: Master) -> Finding:
    """Gives groups the names that they have in the file."""
    kerning = master.kerning_for(finding.rtl)
    return replace(
        finding,
        entry=finding.entry and kerning.stored_entry(finding.entry),
        group=finding.group and kerning.stored_name(finding.group),
        regroupings=tuple(x._replace(group=x.group and kerning.stored_name(x.group)) for x in finding.regroupings),
        changes=tuple(Change(kerning.stored_entry(entry), value) for entry, value in finding.changes),
    )

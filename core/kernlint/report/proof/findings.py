"""The proof of a check, or of proposals."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from kernlint.findings import Change, Concern, Finding, FontReport, Result
from kernlint.font.master import Master
from kernlint.report.causes import Cause, by_file, masters_label, shared_causes
from kernlint.report.proof.fixes import edit_data, has_edit
from kernlint.report.proof.page import file_data, render_page
from kernlint.report.proof.specimens import Specimens
from kernlint.report.proof.subjects import glyph_sets, pairs_to_draw
from kernlint.report.text import file_notes, summary
from kernlint.wording import entry_label, location_label, printable

SHOWN = (
    "rule", "concern", "severity", "confidence", "glyph", "side", "current", "suggested", "pair_count", "rtl",
    "paste", "fixable", "word", "subject", "group",
)  # fmt: skip
WITHOUT_OWN_VALUE = (Concern.GROUP, Concern.BUILD, Concern.WORD)


class Drawn(Protocol):
    """What the proof needs from one file."""

    @property
    def masters(self) -> Sequence[Master]: ...

    def exceptions_for_move(self, master: Master, finding: Finding) -> Sequence[Change]:
        """What `fix` adds in a master that a change of group reaches too."""


def render_findings(result: Result, fonts: Sequence[Drawn], options: Mapping[str, Sequence[str]]) -> str:
    """`fonts` has an item for each file. `options` are those that each command must repeat to find the same ids."""
    notes = [f"{failure.path} was not checked: {failure.message}" for failure in result.failures] + result.notes
    notes += [f"{masters[0].path}: {note}" for masters in by_file(result.fonts) for note in file_notes(masters)]
    marks = {"suggest": "take"} if result.proposals else {"accept": "accept", "fix": "fix"}
    return render_page(
        "proposals" if result.proposals else "check",
        summary(result),
        notes,
        commands=[{"mark": mark, "name": name, "options": options.get(name, ())} for name, mark in marks.items()],
        in_order=result.questions,
        files=[_File(*both, result.proposals).data() for both in zip(by_file(result.fonts), fonts, strict=True)],
    )


class _File:
    def __init__(self, reports: Sequence[FontReport], drawn: Drawn, are_proposals: bool) -> None:
        self._reports, self._drawn, self._are_proposals = reports, drawn, are_proposals
        self._specimens = {master.name: Specimens(master) for master in drawn.masters}
        self._numbers = {name: number for number, name in enumerate(self._specimens)}
        self._new_groups = {
            x.group: (x.glyph, *x.companions)
            for font in reports
            for x in font.findings
            if are_proposals and x.group and x.glyph and x.group not in self._stored_groups(font.master, x.rtl)
        }

    def data(self) -> dict[str, Any]:
        items = list(map(self._item, shared_causes(self._reports)))
        return file_data(self._reports[0].path, list(self._specimens.values()), items, len(self._specimens) > 1)

    def _stored_groups(self, master: str, rtl: bool) -> set[str]:
        kerning = self._specimens[master].master.kerning_for(rtl)
        return set(map(kerning.stored_name, kerning.groups))

    def _item(self, cause: Cause) -> dict[str, Any]:
        """The first master's finding is drawn."""
        font, finding = cause[0]
        drawn = location_label(finding.location) if finding.location else font.master
        specimens = self._specimens[drawn]
        pairs, is_shaped = pairs_to_draw(specimens, finding), finding.concern is Concern.WORD
        runs = specimens.runs(pairs[:1] if is_shaped else pairs, None if is_shaped else finding.word, finding.run)
        runs["evidence"] = [specimens.run(pair[:2]) for pair in finding.evidence]
        runs["controls"] *= not is_shaped
        for each in self._specimens.values():
            each.run(runs["controls"])
        specimens.add_example(finding.word, finding.language)
        names = [finding.glyph or "", *finding.companions]
        entry = finding.entry and entry_label(finding.entry)
        return {key: getattr(finding, key) for key in SHOWN} | {
            "id": finding.shared_id,
            "master_ids": [each.id for _, each in cause],
            "message": printable(finding.message),
            "by_hand": finding.by_hand and printable(finding.by_hand),
            "entry": entry,
            "master": self._numbers[drawn],
            "masters": [font.master for font, _ in cause],
            "masters_label": printable(masters_label(cause)),
            "adjustable": finding.suggested is not None and finding.concern not in WITHOUT_OWN_VALUE,
            "touches": finding.concern is Concern.CONTACT,
            "runs": runs,
            "shaped": specimens.shaped(finding.word or "", finding.language, pairs[0]) if is_shaped else None,
            "sets": specimens.sets(glyph_sets(specimens, finding)),
            "edits": self._edits(cause, drawn),
            "needs": sorted({key for change in finding.changes for key in change.entry if key in self._new_groups}),
            "use": specimens.use(finding.pairs),
            "search": specimens.search_text([finding.message, entry or ""], pairs, names),
        }

    def _edits(self, cause: Cause, drawn: str) -> list[dict[str, Any]]:
        lead = cause[0].finding
        if not has_edit(lead):
            return []
        own = {drawn if x is lead else font.master: (x, x.changes) for font, x in cause}
        for name, specimens in self._specimens.items() if lead.regroupings and not self._are_proposals else ():
            if name not in own:
                own[name] = lead, tuple(self._drawn.exceptions_for_move(specimens.master, lead))
        return [
            edit_data(self._specimens[name], finding, changes, self._new_groups) | {"master": self._numbers[name]}
            for name, (finding, changes) in own.items()
        ]

"""`kernlint serve`: checks the fonts that an editor has open. docs/engine.md describes the protocol."""

import glob
import json
from collections.abc import Mapping
from importlib.metadata import version
from typing import Any, BinaryIO

from kernlint.accepting.records import accepted_file, record_of
from kernlint.accepting.storing import store
from kernlint.analysis.survey import Survey
from kernlint.checking.family_list import joined
from kernlint.checking.fixability import IN_THE_GLYPH_VIEW, Fixability
from kernlint.checking.preparing import options_for
from kernlint.checking.review import Review
from kernlint.config.options import Options
from kernlint.edit.edits import Edits
from kernlint.edit.fixing import edits_for, plan_fixes
from kernlint.edit.open_fonts import OpenFonts, editor_plan
from kernlint.errors import KernlintError, reading
from kernlint.findings import Finding, FontReport
from kernlint.font.family import Family, Member
from kernlint.measure.font import MeasuredFont
from kernlint.propose.proposals import plan_proposals, propose
from kernlint.propose.steering import Steering
from kernlint.report.json import finding_json
from kernlint.report.proof.specimens import Specimens
from kernlint.report.proof.subjects import sample_of
from kernlint.serve.family import OpenMaster, open_family_of

PROTOCOL = 1
NOT_ALL_OPEN = "groups are the same in every master, so open all the masters of the designspace first"
Request = Mapping[str, Any]


def patched(old: Any, patch: Any) -> Any:
    """JSON Merge Patch (RFC 7386). What the patch leaves alone stays the very same object."""
    if not isinstance(patch, dict):
        return patch
    new = dict(old) if isinstance(old, dict) else {}
    for key, value in patch.items():
        if value is None:
            new.pop(key, None)
        else:
            new[key] = patched(new.get(key), value)
    return new


class Engine:
    def __init__(self) -> None:
        self._snapshot: dict[str, Any] = {"masters": {}}
        self._masters: dict[str, OpenMaster] = {}
        self._family, self._members = open_family_of({})
        self._findings: dict[str, dict[str, Finding]] = {}

    def answer(self, request: Request) -> dict[str, Any]:
        methods = {
            "check": self.check,
            "plan": self.plan,
            "fix": self.fix,
            "suggest": self.suggest,
            "accept": self.accept,
        }
        if request.get("method") not in methods:
            raise KernlintError(f"the method must be one of {', '.join(methods)}")
        return methods[request["method"]](request)

    def check(self, request: Request) -> dict[str, Any]:
        self._snapshot = patched({} if request.get("reset") else self._snapshot, request.get("patch", {}))
        old = {} if request.get("reset") else self._masters
        self._masters = {
            key: old[key] if key in old and old[key].data is data else OpenMaster(data, old.get(key))
            for key, data in self._snapshot["masters"].items()
        }
        self._findings = {key: own for key, own in self._findings.items() if self._masters.get(key) is old.get(key)}
        self._family, self._members = open_family_of(self._masters)
        reviews = {key: self._review(key) for key in request.get("masters", self._members)}
        reports = [self._report(key, review) for key, review in reviews.items()]
        reports = joined(reports, [member.name for member in self._family.members], cut=True)
        return {"masters": {key: _listed(x, reviews[key].inspection) for key, x in zip(reviews, reports, strict=True)}}

    def plan(self, request: Request) -> dict[str, Any]:
        """The edits that would fix a finding in one master, for the editor to make."""
        key, finding = request["master"], self._finding(request["master"], request["finding"])
        font = self._font(key)
        edits = edits_for(font, finding, str(request.get("value", "")) or None)
        OpenFonts().refuse(self._members[key], font, edits)
        return self._editor_plan(key, edits)

    def fix(self, request: Request) -> dict[str, Any]:
        """The same for a cause in several masters. A value of one's own is for the first."""
        found = [(self._members[key], self._font(key), x, self._finding(key, x)) for key, x in request["findings"]]
        wanted = {x: "" for _, x in request["findings"]} | {request["findings"][0][1]: str(request.get("value", ""))}
        edits, _, refused = plan_fixes(self._family, OpenFonts(), wanted, found)
        if refused:
            raise KernlintError(refused[0].partition(": ")[2])
        return {"plans": self._plans(edits)}

    def suggest(self, request: Request) -> dict[str, Any]:
        """Kerning for some glyphs, in every open master."""
        family, steering = (
            Family(list(self._members.values())),
            Steering(glyphs=tuple(map(glob.escape, request["glyphs"]))),
        )
        if len(self._family.members) > len(family.members):
            raise KernlintError(NOT_ALL_OPEN)
        result, listed = propose("", family, OpenFonts(), options_for(family.members[0].source, Options()), steering)
        masters = {
            key: _listed(x, own.unfinished) for key, x, own in zip(self._members, result.fonts, listed, strict=True)
        }
        return {"masters": masters, "plans": self._plans(plan_proposals(family, OpenFonts(), listed))}

    def accept(self, request: Request) -> dict[str, Any]:
        for key, identifier in request.get("findings") or [(request["master"], request["finding"])]:
            member, finding = self._members[key], self._finding(key, identifier)
            if member.source is None:
                raise KernlintError("save the font first: accepted findings are kept beside it")
            file = accepted_file(member.source)
            store(
                file,
                [record_of(self._family.name_at_home(member), self._font(key), finding, request.get("reason", ""))],
            )
        return {"file": str(file)}

    def _review(self, key: str) -> Review:
        own, member = self._masters[key], self._members[key]
        review = Review(self._family, member, options_for(member.source, Options()), own.font)
        own.font, self._findings[key] = review.inspection.font, {x.id: x for x in review.shortlist.findings}
        return review

    def _report(self, key: str, review: Review) -> FontReport:
        fixability = Fixability(in_editor=True, moves_anchors=self._masters[key].data.get("moves_anchors", False))
        return review.report(str(review.member.source or ""), fixability)

    def _finding(self, key: str, identifier: str) -> Finding:
        if (finding := self._findings.get(key, {}).get(identifier)) is None:
            raise KernlintError("that finding is no longer listed")
        return finding

    def _font(self, key: str) -> MeasuredFont:
        return self._masters[key].font or MeasuredFont(self._members[key].master())

    def _plans(self, edits: Mapping[Member, Edits]) -> dict[str, Any]:
        if any(own and member not in self._members.values() for member, own in edits.items()):
            raise KernlintError(NOT_ALL_OPEN)
        return {key: self._editor_plan(key, edits[x]) for key, x in self._members.items() if edits.get(x)}

    def _editor_plan(self, key: str, edits: Edits) -> dict[str, Any]:
        data = self._masters[key].data
        if edits.anchors and not data.get("moves_anchors"):
            raise KernlintError(IN_THE_GLYPH_VIEW)
        parts = {name: glyph.get("components", ()) for name, glyph in data["glyphs"].items()}
        return editor_plan(self._members[key].master(), edits, parts)


def _listed(report: FontReport, survey: Survey) -> dict[str, Any]:
    specimens = Specimens(survey.master, survey.font.roles)
    findings = [finding_json(finding) | {"sample": sample_of(specimens, finding)} for finding in report.findings]
    cut = [f"{report.more:,} more findings will be listed once these are settled"] if report.more else []
    return {"name": report.master, "findings": findings, "notes": [*report.notes, *cut], "accepted": report.accepted}


def serve(requests: BinaryIO, answers: BinaryIO) -> None:
    """Ends when the requests do, which is also what happens when the editor quits or dies."""

    def send(message: Mapping[str, Any]) -> None:
        answers.write(json.dumps(message).encode() + b"\n")
        answers.flush()

    engine = Engine()
    send({"protocol": PROTOCOL, "kernlint": version("kernlint")})
    for line in filter(bytes.strip, requests):
        identifier = None
        try:
            with reading("the request"):
                request = json.loads(line)
                identifier = request.get("id")
                result = engine.answer(request)
        except KernlintError as error:
            send({"id": identifier, "error": str(error)})
        else:
            send({"id": identifier, "result": result})

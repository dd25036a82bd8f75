"""`kernlint serve`: checks the fonts that an editor has open. docs/engine.md describes the protocol."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from importlib.metadata import version
from pathlib import Path
from typing import Any, BinaryIO

from kernlint.accepting.records import accepted_file, record_of
from kernlint.accepting.storing import store
from kernlint.checking.family_list import shortened
from kernlint.checking.fixability import IN_THE_GLYPH_VIEW, Fixability
from kernlint.checking.preparing import options_for
from kernlint.checking.review import Review
from kernlint.config.options import Options
from kernlint.edit.fixing import edits_for
from kernlint.edit.moves import Composites
from kernlint.edit.shipping import refuse_unshipped
from kernlint.errors import KernlintError, reading
from kernlint.findings import Finding
from kernlint.font.family import Family, Member, distinct_names
from kernlint.font.master import Glyph, Master
from kernlint.formats.snapshot import Data, read_glyph, read_master
from kernlint.measure.font import MeasuredFont
from kernlint.report.json import finding_json
from kernlint.report.proof.specimens import Specimens
from kernlint.report.proof.subjects import sample_of

PROTOCOL = 1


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


@dataclass
class OpenMaster:
    data: Data
    earlier: "OpenMaster | None" = None
    glyphs: dict[str, Glyph] = field(default_factory=dict)
    font: MeasuredFont | None = None
    findings: dict[str, Finding] = field(default_factory=dict)

    def __post_init__(self) -> None:
        earlier, self.earlier = self.earlier, None
        for name, data in self.data["glyphs"].items():
            same = earlier and earlier.data["glyphs"].get(name) is data
            self.glyphs[name] = earlier.glyphs[name] if earlier and same else read_glyph(data)
        self.font = earlier.font if earlier else None

    @cached_property
    def master(self) -> Master:
        return read_master(self.data, self.glyphs)


class Engine:
    def __init__(self) -> None:
        self._snapshot: dict[str, Any] = {"masters": {}}
        self._masters: dict[str, OpenMaster] = {}

    def answer(self, request: Mapping[str, Any]) -> dict[str, Any]:
        methods = {"check": self.check, "plan": self.plan, "accept": self.accept}
        if request.get("method") not in methods:
            raise KernlintError(f"the method must be one of {', '.join(methods)}")
        return methods[request["method"]](request)

    def check(self, request: Mapping[str, Any]) -> dict[str, Any]:
        self._snapshot = patched({} if request.get("reset") else self._snapshot, request.get("patch", {}))
        old = {} if request.get("reset") else self._masters
        self._masters = {
            key: old[key] if key in old and old[key].data is data else OpenMaster(data, old.get(key))
            for key, data in self._snapshot["masters"].items()
        }
        family, members = self._family()
        return {"masters": {key: self._check(key, family, members[key]) for key in request.get("masters", members)}}

    def plan(self, request: Mapping[str, Any]) -> dict[str, Any]:
        """The edits that would fix a finding, for the editor to make."""
        own, finding = self._finding(request)
        edits, master = edits_for(own.font or MeasuredFont(own.master), finding), own.master
        refuse_unshipped(master, edits)
        if edits.anchors:
            raise KernlintError(IN_THE_GLYPH_VIEW)
        entries, kerning = [], master.kerning_for(finding.rtl)
        for (rtl, entry), value in edits.entries.items():
            # For an editor without entries: the glyph pairs that this one changes, and by how much.
            before, kerning = kerning, kerning.edited({entry: value or 0}) if master.compiled else kerning
            shifts = {pair: kerning.value(*pair) - before.value(*pair) for pair in kerning.pairs_of(entry)}
            entries.append(
                {"rtl": rtl, "entry": entry, "value": value, "pairs": [[*pair, x] for pair, x in shifts.items() if x]}
            )
        composites = Composites(master, {name: data.get("components", ()) for name, data in own.data["glyphs"].items()})
        margins = composites.shifts(edits.respacings, edits.held)
        return {
            "entries": entries,
            "regroupings": [
                x._asdict() | {"members": master.kerning_for(x.rtl).groups.get(x.group or "", [])}
                for x in edits.regroupings
            ],
            "respacings": [{"glyph": x.glyph, "side": x.side} for x in edits.respacings],
            "held": composites.built_on(margins, edits.held),
            "moves": {
                name: move._asdict()
                | {"components": list(move.components.items()), "advance": master.glyphs[name].advance + move.width}
                for name, move in composites.moves(margins).items()
            },
        }

    def accept(self, request: Mapping[str, Any]) -> dict[str, Any]:
        own, finding = self._finding(request)
        family, members = self._family()
        member = members[request["master"]]
        if member.source is None or own.font is None:
            raise KernlintError("save the font first: accepted findings are kept beside it")
        file = accepted_file(member.source)
        store(file, [record_of(family.name_at_home(member), own.font, finding, request.get("reason", ""))])
        return {"file": str(file)}

    def _family(self) -> tuple[Family, dict[str, Member]]:
        names = distinct_names([own.data["name"] for own in self._masters.values()])
        members = {
            key: Member(
                name,
                partial(getattr, own, "master"),
                own.data.get("location", {}),
                () if "location" in own.data else (place,),
                Path(own.data["source"]) if "source" in own.data else None,
            )
            for place, (name, (key, own)) in enumerate(zip(names, self._masters.items(), strict=True))
        }
        return Family(list(members.values())), members

    def _check(self, key: str, family: Family, member: Member) -> dict[str, Any]:
        own = self._masters[key]
        review = Review(family, member, options_for(member.source, Options()), own.font)
        (report,) = shortened([review.report(str(member.source or ""), Fixability(in_editor=True))])
        own.font, own.findings = review.inspection.font, {finding.id: finding for finding in review.shortlist.findings}
        specimens = Specimens(review.inspection.master, own.font.roles)
        findings = [finding_json(x) | {"sample": sample_of(specimens, x)} for x in report.findings]
        cut = [f"{report.more:,} more findings will be listed once these are settled"] if report.more else []
        return {"name": member.name, "findings": findings, "notes": [*report.notes, *cut], "accepted": report.accepted}

    def _finding(self, request: Mapping[str, Any]) -> tuple[OpenMaster, Finding]:
        own = self._masters.get(request["master"])
        if own is None or request["finding"] not in own.findings:
            raise KernlintError("that finding is no longer listed")
        return own, own.findings[request["finding"]]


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

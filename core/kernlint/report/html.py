"""The proof: one page that needs nothing else, drawn from the font's own outlines."""

import json
import shlex
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Any

from kernlint.errors import reading
from kernlint.findings import Finding, FontReport, Result
from kernlint.formats.opening import open_family
from kernlint.report.causes import by_file
from kernlint.report.specimens import Specimens
from kernlint.report.text import file_notes, summary
from kernlint.wording import entry_label, printable

MOST_MASTERS_SHOWN = 12


def render_html(result: Result) -> str:
    notes = [f"{failure.path} was not checked: {failure.message}" for failure in result.failures] + result.notes
    notes += [f"{masters[0].path}: {note}" for masters in by_file(result) for note in file_notes(masters)]
    data = {
        "summary": summary(result),
        "proposals": result.proposals,
        "notes": list(map(printable, notes)),
        "files": list(map(_file, by_file(result))),
    }
    style, script, page = (
        files(__package__).joinpath(f"proof.{kind}").read_text("utf-8") for kind in ("css", "js", "html")
    )
    # With no "<" in it, nothing in the data can end its script element.
    return Template(page).substitute(
        style=style, script=script, data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    )


def _file(reports: list[FontReport]) -> dict[str, Any]:
    path = reports[0].path
    with reading(path):
        family = open_family(Path(path))
        checked = {report.master: family.choose(report.master)[0] for report in reports if report.findings}
        others = {member.name: member for member in family.members[:MOST_MASTERS_SHOWN] if checked}
        specimens = {name: Specimens(member.master()) for name, member in (others | checked).items()}
        findings = []
        for report in reports:
            for finding in report.findings:
                runs = specimens[report.master].runs(finding)
                for name in others:
                    specimens[name].run(runs["controls"], finding.rtl)
                findings.append(_finding(finding) | runs | {"master": list(specimens).index(report.master)})
        masters = [each.data() | {"compared": name in others} for name, each in specimens.items()]
    argument = shlex.quote(f"./{path}" if path.startswith("-") else path)
    return {
        "name": Path(path).name,
        "argument": argument,
        "editable": bool(reports[0].source),
        "masters": masters,
        "findings": findings,
    }


def _finding(finding: Finding) -> dict[str, Any]:
    shown = (
        "id",
        "rule",
        "severity",
        "confidence",
        "glyph",
        "side",
        "current",
        "suggested",
        "pair_count",
        "rtl",
        "paste",
    )
    return {key: getattr(finding, key) for key in shown} | {
        "message": printable(finding.message),
        "entry": finding.entry and entry_label(finding.entry),
        "fixable": finding.is_fixable,
        "adjustable": finding.is_fixable and (finding.rule == "sidebearing" or not finding.glyph),
    }

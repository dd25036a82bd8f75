"""The proof: one page that needs nothing else, drawn from the font's own outlines."""

import json
import shlex
from collections.abc import Callable, Sequence
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Any

from kernlint.findings import Concern, FontReport, Result
from kernlint.font.master import Master
from kernlint.report.causes import Cause, by_file, masters_label, shared_causes
from kernlint.report.specimens import Specimens
from kernlint.report.text import file_notes, summary
from kernlint.wording import entry_label, location_label, printable

SHOWN = (
    "rule", "concern", "severity", "confidence", "glyph", "side", "current", "suggested", "pair_count", "rtl",
    "paste", "fixable",
)  # fmt: skip


def render_html(result: Result, masters_of: Callable[[Sequence[FontReport]], Sequence[Master]]) -> str:
    notes = [f"{failure.path} was not checked: {failure.message}" for failure in result.failures] + result.notes
    notes += [f"{masters[0].path}: {note}" for masters in by_file(result) for note in file_notes(masters)]
    data = {
        "summary": summary(result),
        "proposals": result.proposals,
        "notes": list(map(printable, notes)),
        "files": [_file(reports, masters_of(reports)) for reports in by_file(result)],
    }
    style, script, page = (
        files(__package__).joinpath(f"proof.{kind}").read_text("utf-8") for kind in ("css", "js", "html")
    )
    # With no "<" in it, nothing in the data can end its script element.
    return Template(page).substitute(
        style=style, script=script, data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    )


def _file(reports: list[FontReport], masters: Sequence[Master]) -> dict[str, Any]:
    path, specimens = reports[0].path, {master.name: Specimens(master) for master in masters}
    findings = []
    for cause in shared_causes(reports):
        font, finding = cause[0]
        drawn = location_label(finding.location) if finding.location else font.master
        runs = specimens[drawn].runs(finding)
        for each in specimens.values():
            each.run(runs["controls"], finding.rtl)
        findings.append(_cause(cause) | runs | {"master": list(specimens).index(drawn)})
    return {
        "name": Path(path).name,
        "argument": shlex.quote(f"./{path}" if path.startswith("-") else path),
        "masters": [each.data() for each in specimens.values()],
        "findings": findings,
    }


def _cause(cause: Cause) -> dict[str, Any]:
    """The first master's finding is drawn."""
    finding = cause[0].finding
    return {key: getattr(finding, key) for key in SHOWN} | {
        "id": finding.shared_id,
        "message": printable(finding.message),
        "entry": finding.entry and entry_label(finding.entry),
        "adjustable": finding.suggested is not None
        and finding.concern not in (Concern.GROUP, Concern.BUILD, Concern.WORD),
        "masters": [font.master for font, _ in cause],
        "masters_label": printable(masters_label(cause)),
        "master_ids": [each.id for _, each in cause],
    }

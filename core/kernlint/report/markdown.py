"""Markdown, for a pull request or a job's summary."""

import os
import re
from urllib.parse import quote

from kernlint.findings import Result
from kernlint.report.causes import Occurrence, by_file, shared_causes
from kernlint.report.places import Locate, place_of
from kernlint.report.text import file_notes, summary
from kernlint.wording import printable

MARKUP = re.compile(r"[\\`*_{}\[\]()<>#|~!&$@:]")


def render_markdown(result: Result, locate: Locate) -> str:
    server, repository, commit = (os.environ.get(f"GITHUB_{name}") for name in ("SERVER_URL", "REPOSITORY", "SHA"))
    base = f"{server}/{repository}/blob/{commit}/" if server and repository and commit else ""

    def where(occurrence: Occurrence) -> str:
        file, line = place_of(occurrence, locate)
        label = f"{plain_text(file.rpartition('/')[2])}:{line}"
        return f"{plain_text(occurrence.font.master)}, [{label}]({base}{quote(file)}#L{line})"

    lines = []
    for masters in by_file(result.fonts):
        lines += [f"### {plain_text(masters[0].path)}", ""]
        if causes := shared_causes(masters):
            lines += ["| Level | Rule | Finding | Where |", "|---|---|---|---|"]
        for cause in causes:
            finding = cause[0].finding
            places = "<br>".join([*map(where, cause), f"`{finding.shared_id}`"])
            lines.append(f"| {finding.severity} | {finding.rule} | {plain_text(finding.message)} | {places} |")
        lines += ["", *(f"- Note: {plain_text(note)}" for note in file_notes(masters)), ""]
    lines += [
        f"- **Not checked:** {plain_text(failure.path)}: {plain_text(failure.message)}" for failure in result.failures
    ]
    return re.sub("\n{3,}", "\n\n", "\n".join([*lines, "", summary(result)])) + "\n"


def plain_text(text: str) -> str:
    """Text that Markdown reads as neither markup nor HTML."""
    return MARKUP.sub(lambda found: f"&#{ord(found[0])};" if found[0] in "<>&|@" else "\\" + found[0], printable(text))

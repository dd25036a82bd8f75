"""Annotations for GitHub Actions."""

from pathlib import Path

from kernlint.findings import Result, Severity
from kernlint.report.causes import all_causes, by_file, masters_label
from kernlint.report.places import Locate, place_of, repository_path
from kernlint.report.text import file_notes, summary
from kernlint.wording import printable

MESSAGE_ESCAPES = {"%": "%25", "\r": "%0D", "\n": "%0A"}
PROPERTY_ESCAPES = MESSAGE_ESCAPES | {":": "%3A", ",": "%2C"}


def render_github(result: Result, locate: Locate) -> str:
    lines = [
        _command("error", failure.message, file=repository_path(Path(failure.path))) for failure in result.failures
    ]
    for cause in all_causes(result):
        finding, (file, line) = cause[0].finding, place_of(cause[0], locate)
        level = "notice" if finding.severity is Severity.NOTE else finding.severity
        title = f"kernlint {finding.rule} in {masters_label(cause)}"
        lines.append(
            _command(level, f"{finding.message} (id {finding.shared_id})", file=file, line=str(line), title=title)
        )
    lines += [
        _command("notice", f"{masters[0].path}: {note}")
        for masters in by_file(result.fonts)
        for note in file_notes(masters)
    ]
    return "\n".join([*lines, summary(result)]) + "\n"


def _command(level: str, message: str, **properties: str) -> str:
    listed = ",".join(f"{key}={_escaped(value, PROPERTY_ESCAPES)}" for key, value in properties.items())
    return f"::{level}{listed and ' '}{listed}::{_escaped(message, MESSAGE_ESCAPES)}"


def _escaped(text: str, escapes: dict[str, str]) -> str:
    return printable(text.translate(str.maketrans(escapes)))

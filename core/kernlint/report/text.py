"""The report for a terminal. click takes the colour out again where it is not wanted."""

from collections import Counter
from collections.abc import Iterator

from click import style

from kernlint.findings import Finding, FontReport, Pair, Result, Severity
from kernlint.wording import count, printable

COLOURS = {Severity.ERROR: "red", Severity.WARNING: "yellow", Severity.NOTE: "cyan"}


def render_text(result: Result) -> str:
    lines = [line for font in result.fonts for line in (*_font_lines(font), "")]
    return "\n".join([*lines, _summary(result)]) + "\n" if result.fonts else ""


def entry_label(entry: Pair) -> str:
    """Groups are written as editors show them."""
    return " ".join(key.replace("public.kern1.", "@", 1).replace("public.kern2.", "@", 1) for key in entry)


def _font_lines(font: FontReport) -> Iterator[str]:
    yield style(printable(f"{font.path}, {font.master}"), bold=True)
    width = len(str(len(font.findings)))
    for number, finding in enumerate(font.findings, start=1):
        yield f"  {number:>{width}}. {printable(finding.message)}"
        label = style(f"{finding.severity}[{finding.rule}]", fg=COLOURS[finding.severity])
        yield f"  {'':>{width}}  {label} {style(printable(_details(finding)), dim=True)}"
    yield from (f"  note: {printable(note)}" for note in font.notes)


def _details(finding: Finding) -> str:
    parts = [f"confidence {min(finding.confidence, 0.99):.0%}"]
    if finding.entry:
        parts.append(f"entry {entry_label(finding.entry)}")
    if finding.pair_count > 1:
        parts.append(count(finding.pair_count, "pair"))
    return ", ".join([*parts, f"id {finding.id}"])


def _summary(result: Result) -> str:
    levels = Counter(finding.severity for finding in result.findings)
    found = ", ".join(count(levels[level], level) for level in Severity if levels[level]) or "No findings"
    pairs = count(sum(font.pairs_checked for font in result.fonts), "pair")
    summary = f"{found} in {count(len(result.fonts), 'master')} ({pairs} checked)."
    return summary + (f" {count(len(result.failures), 'path')} could not be checked." if result.failures else "")

"""The report for a terminal. click takes the colour out again where it is not wanted."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

from click import style

from kernlint.differences import MasterDifferences
from kernlint.findings import FontReport, Result, Severity
from kernlint.report.causes import Cause, all_causes, by_file, masters_label, shared_causes
from kernlint.wording import count, entry_label, printable, some

COLOURS = {Severity.ERROR: "red", Severity.WARNING: "yellow", Severity.NOTE: "cyan"}


def render_text(result: Result) -> str:
    lines = [line for masters in by_file(result.fonts) for line in (*_file_lines(masters, result.proposals), "")]
    lines += [f"note: {printable(note)}" for note in result.notes]
    return "\n".join([*lines, summary(result)]) + "\n" if result.fonts else ""


def summary(result: Result) -> str:
    if result.proposals:
        return _proposals_summary(result)
    levels = Counter(cause[0].finding.severity for cause in all_causes(result))
    found = ", ".join(count(levels[level], level) for level in Severity if levels[level]) or "No findings"
    pairs = count(sum(font.pairs_checked for font in result.fonts), "pair")
    sentences = [f"{found} in {count(len(result.fonts), 'master')} ({pairs} checked)."]
    unlisted = sum((Counter(font.unlisted) for font in result.fonts), Counter[str]())
    if unlisted:
        sentences.append(f"{count(unlisted.total(), 'housekeeping note')}: see --select {','.join(unlisted)}.")
    for number, remark in (
        (sum(font.more for font in result.fonts), "more worth a look: see --top"),
        (sum(font.hidden for font in result.fonts), "hidden by kernlint.toml"),
        (sum(font.accepted for font in result.fonts), "accepted"),
        (sum(font.lapsed for font in result.fonts), "accepted earlier and changed since: see accept --prune"),
        (sum(font.older for font in result.fonts), "older, not listed"),
    ):
        sentences += [f"{number:,} {remark}."] if number else []
    if rules_off := dict.fromkeys(rule for font in result.fonts for rule in font.rules_off):
        sentences.append(f"kernlint.toml turns off {some(rules_off)}.")
    if result.device != "cpu":
        sentences.append(f"The models ran on the {result.device}.")
    if result.failures:
        sentences.append(f"{count(len({failure.path for failure in result.failures}), 'path')} could not be checked.")
    return " ".join(sentences)


def _proposals_summary(result: Result) -> str:
    masters = count(len(result.fonts), "master")
    if result.questions:
        pairs = count(sum(bool(finding.entry) for finding in result.findings), "pair")
        return f"{pairs} to set by eye in {masters}, the most telling first. The values are only starting points."
    sentences = [f"{count(len(result.findings), 'proposal')} in {masters}, least certain first."]
    if unlisted := sum(font.unlisted["proposals"] for font in result.fonts):
        sentences.append(f"{unlisted:,} more, not listed.")
    if result.findings and (table := max(filter(None, (font.table for font in result.fonts)), default=None)):
        each = " in a master" * (len(result.fonts) > 1)
        new = count(table.new_entries, "new entry", "new entries")
        sentences.append(f"{new}{each}, {table.entries:,} in all: about {math.ceil(table.size / 1000):,} kB compiled.")
    return " ".join(sentences)


def file_notes(masters: Sequence[FontReport] | Sequence[MasterDifferences]) -> Iterator[str]:
    """Each note once; it names its masters unless it holds for all."""
    for note in dict.fromkeys(note for master in masters for note in master.notes):
        names = [master.master for master in masters if note in master.notes]
        yield note if len(names) == len(masters) else f"{note} ({some(names)})"


def _file_lines(masters: Sequence[FontReport], proposals: bool) -> Iterator[str]:
    yield style(printable(f"{masters[0].path}, {some([master.master for master in masters], 8)}"), bold=True)
    causes = shared_causes(masters)
    width = len(str(len(causes)))
    for number, cause in enumerate(causes, start=1):
        finding = cause[0].finding
        if proposals:
            for font, each in cause:
                details = [
                    f"confidence {each.confidence:.0%}",
                    f"entry {entry_label(each.entry)}" if each.entry else "",
                    font.master * (len(masters) > 1),
                    f"id {each.id}",
                ]
                yield f"  {printable(each.message)}  {style(printable(', '.join(filter(None, details))), dim=True)}"
            continue
        yield f"  {number:>{width}}. {printable(finding.message)}"
        label = style(f"{finding.severity}[{finding.rule}]", fg=COLOURS[finding.severity])
        yield f"  {'':>{width}}  {label} {style(printable(_details(cause, len(masters) > 1)), dim=True)}"
    yield from (f"  note: {printable(note)}" for note in file_notes(masters))


def _details(cause: Cause, name_masters: bool) -> str:
    finding = cause[0].finding
    parts = [f"confidence {min(finding.confidence, 0.99):.0%}"] if finding.confidence < 1 else []
    if finding.entry:
        parts.append(f"entry {entry_label(finding.entry)}")
    if finding.pair_count > 1:
        parts.append(count(finding.pair_count, "pair"))
    if finding.paste:
        parts.append(finding.paste)
    if name_masters:
        parts.append(f"in {masters_label(cause)}")
    return ", ".join([*parts, f"id {finding.shared_id}"])

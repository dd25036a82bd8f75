"""A comparison as text, Markdown and JSON."""

import json
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from click import style

from kernlint.differences import Comparison, Difference, Heading, MasterDifferences
from kernlint.report.causes import by_file
from kernlint.report.json import SCHEMA
from kernlint.report.markdown import plain_text
from kernlint.report.text import file_notes
from kernlint.wording import count, printable, some, units

LONGEST_LIST = 40
HEADINGS = {Heading.TOWARDS: "towards", Heading.AWAY: "away from", None: "no nearer to"}


class Row(NamedTuple):
    """One cause, with each master that has it. The first ranks highest."""

    fonts: list[MasterDifferences]
    changes: list[Difference]

    @property
    def masters_label(self) -> str:
        others = [
            font.master + ("" if x.before is None or x.after is None else f" ({units(x.before)} to {units(x.after)})")
            for font, x in zip(self.fonts[1:], self.changes[1:], strict=True)
        ]
        return ", ".join([self.fonts[0].master, *others])


def rows_of(masters: Sequence[MasterDifferences]) -> list[Row]:
    rows: dict[object, Row] = {}
    everything = [(font, change) for font in masters for change in font.changes]
    for font, change in sorted(everything, key=lambda both: both[1].rank):
        cause = change.kind, change.rtl, (change.glyph, change.side) if change.glyph else change.pairs[0]
        row = rows.setdefault(cause, Row([], []))
        if font.master in (each.master for each in row.fonts):
            row = rows.setdefault((cause, font.master, change.message), Row([], []))
        row.fonts.append(font)
        row.changes.append(change)
    return list(rows.values())


def verdict(change: Difference) -> str:
    expected = change.expected
    return "" if expected is None else f"{HEADINGS[change.heading]} the {units(expected)} that kernlint expects"


def summary(comparison: Comparison) -> str:
    leads = [row.changes[0] for masters in by_file(comparison.fonts) for row in rows_of(masters)]
    compared = sum(bool(font.old_master) for font in comparison.fonts)
    found = count(len(leads), "change") if leads else "No change of kerning, margins or glyphs"
    sentences = [f"{found} in {count(compared, 'master')}." if compared else "Nothing was compared."]
    if losses := sum(change.is_loss for change in leads):
        sentences.append(f"{losses:,} with lost kerning or a new contact.")
    towards, away = (sum(change.heading is heading for change in leads) for heading in Heading)
    if towards or away:
        sentences.append(f"{towards:,} towards what kernlint expects, {away:,} away.")
    if comparison.failures:
        sentences.append(f"{count(len({x.path for x in comparison.failures}), 'path')} could not be compared.")
    return " ".join(sentences)


def render_text(comparison: Comparison) -> str:
    lines = [line for masters in by_file(comparison.fonts) for line in (*_text_lines(masters), "")]
    lines += [f"note: {printable(note)}" for note in comparison.notes]
    return "\n".join([*lines, summary(comparison)]) + "\n" if comparison.fonts else ""


def _text_lines(masters: Sequence[MasterDifferences]) -> Iterator[str]:
    yield style(printable(f"{masters[0].path}, {some([font.master for font in masters], 8)}"), bold=True)
    rows = rows_of(masters)
    width = len(str(len(rows[:LONGEST_LIST])))
    for number, row in enumerate(rows[:LONGEST_LIST], start=1):
        change = row.changes[0]
        details = filter(None, [verdict(change), f"in {row.masters_label}" * (len(masters) > 1)])
        yield f"  {number:>{width}}. {printable(change.message)}"
        label = style(change.kind, fg="red" if change.is_loss else "cyan")
        yield f"  {'':>{width}}  {label} {style(printable(', '.join(details)), dim=True)}"
    yield from (f"  note: {printable(note)}" for note in _notes(masters, rows))


def render_markdown(comparison: Comparison) -> str:
    lines = []
    for masters in by_file(comparison.fonts):
        rows = rows_of(masters)
        lines += [f"### Changes in {plain_text(masters[0].path)}", ""]
        lines += ["| Kind | Change | Direction | Masters |", "|---|---|---|---|"] if rows else []
        for row in rows[:LONGEST_LIST]:
            change = row.changes[0]
            kind = f"**{change.kind}**" if change.is_loss else change.kind
            lines.append(
                f"| {kind} | {plain_text(change.message)} | {verdict(change)} | {plain_text(row.masters_label)} |"
            )
        lines += ["", *(f"- Note: {plain_text(note)}" for note in _notes(masters, rows)), ""]
    lines += [f"- **Not compared:** {plain_text(x.path)}: {plain_text(x.message)}" for x in comparison.failures]
    return "\n".join([*lines, "", summary(comparison)]).replace("\n\n\n", "\n") + "\n"


def _notes(masters: Sequence[MasterDifferences], rows: Sequence[Row]) -> list[str]:
    more = f"{count(len(rows) - LONGEST_LIST, 'smaller change')} not listed; see --format html or json"
    return [*([more] if len(rows) > LONGEST_LIST else []), *file_notes(masters)]


def render_json(comparison: Comparison) -> str:
    fonts = [vars(font) | {"changes": list(map(vars, font.changes))} for font in comparison.fonts]
    failures = [failure._asdict() for failure in comparison.failures]
    return json.dumps({"schema": SCHEMA, "fonts": fonts, "failures": failures, "notes": comparison.notes}) + "\n"

"""The proof of a diff."""

from collections.abc import Callable, Sequence
from typing import Any

from kernlint.differences import Changed, Comparison, MasterDifferences
from kernlint.font.master import Master
from kernlint.report.causes import by_file
from kernlint.report.differences import Row, rows_of, summary, verdict
from kernlint.report.proof.page import file_data, render_page
from kernlint.report.proof.specimens import Specimens
from kernlint.report.text import file_notes
from kernlint.wording import count, printable

LONGEST_LIST = 1000
SHOWN = ("glyph", "side", "pair_count", "rtl", "word", "heading")
BothVersions = Callable[[MasterDifferences], tuple[Master, Master]]


def render_comparison(comparison: Comparison, versions_of: BothVersions) -> str:
    notes = [f"{x.path} was not compared: {x.message}" for x in comparison.failures] + comparison.notes
    files = []
    for fonts in by_file(comparison.fonts):
        rows = rows_of(fonts)
        more = [f"{count(len(rows) - LONGEST_LIST, 'smaller change')} not listed; see --format json"]
        notes += [f"{fonts[0].path}: {note}" for note in (*more[: len(rows) > LONGEST_LIST], *file_notes(fonts))]
        files.append(_file(fonts, rows[:LONGEST_LIST], versions_of))
    return render_page("diff", summary(comparison), notes, files=files)


def _file(fonts: Sequence[MasterDifferences], rows: Sequence[Row], versions_of: BothVersions) -> dict[str, Any]:
    drawn = {row.fonts[0].master: row.fonts[0] for row in rows}
    specimens = [Specimens(master) for font in drawn.values() for master in versions_of(font)]
    items = [
        _item(number, row, 2 * list(drawn).index(row.fonts[0].master), specimens) for number, row in enumerate(rows)
    ]
    return file_data(fonts[0].path, specimens, items, len(fonts) > 1)


def _item(number: int, row: Row, old_master: int, specimens: Sequence[Specimens]) -> dict[str, Any]:
    """Each master's new version follows its old one."""
    font, change, (old, new) = row.fonts[0], row.changes[0], specimens[old_master : old_master + 2]
    pairs = list(dict.fromkeys([*change.pairs[:1], *change.contacts, *change.pairs]))
    if change.kind is Changed.MARGIN and change.glyph and not pairs:  # no word list knows its partners
        pairs = [(change.glyph, change.glyph)]
    runs = new.runs(pairs, change.word)
    for each in (old, new):
        each.add_example(change.word, None)

    def as_it_was(names: Sequence[str]) -> list[str]:
        return old.run(font.old_names.get(name, name) for name in names)

    old_runs = {part: as_it_was(runs[part]) for part in ("lead", "pair", "word", "controls")}
    old.shade(old_runs["pair"])
    glyphs, went = [change.glyph or "", *change.companions], change.kind is Changed.LOST_GLYPHS
    is_about_glyphs = change.companions or change.kind in (Changed.NEW_GLYPHS, Changed.LOST_GLYPHS)
    sets = (old if went else new).sets([("The glyphs", glyphs)] if is_about_glyphs else [])
    return {key: getattr(change, key) for key in SHOWN} | {
        "id": str(number),
        "rule": change.kind,
        "concern": change.kind,
        "severity": "error" if change.is_loss else "note",
        "message": printable(change.message),
        "verdict": verdict(change),
        "current": change.before,
        "suggested": change.after,
        "paste": "".join(f"/{name}" for name in runs["pair"]),
        "master": old_master + 1,
        "old_master": old_master,
        "masters": [each.master for each in row.fonts],
        "masters_label": printable(row.masters_label),
        "touches": bool(pairs) and pairs[0] in change.contacts,
        "runs": runs,
        "old_runs": old_runs | {"others": list(map(as_it_was, runs["others"]))},
        "sets": [each | {"master": old_master + (not went)} for each in sets],
        "use": new.use(change.pairs),
        "search": new.search_text([change.message], pairs, glyphs),
    }

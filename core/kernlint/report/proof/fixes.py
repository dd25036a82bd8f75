"""All that a finding's fix would write, for the page to list and to apply."""

from collections.abc import Mapping, Sequence
from typing import Any

from kernlint.findings import Change, Concern, Finding
from kernlint.font.direction import facing_side
from kernlint.report.proof.specimens import Specimens

MOST_PICTURED = 48


def edit_data(
    specimens: Specimens, finding: Finding, changes: Sequence[Change], new_groups: Mapping[str, Sequence[str]]
) -> dict[str, Any]:
    """In one master, which gets these `changes`. `new_groups` has the members of those that are only proposed."""
    kerning, rtl = specimens.master.kerning_for(finding.rtl), finding.rtl

    def described(place: int, change: Change) -> dict[str, Any]:
        entry = first, second = tuple(kerning.ufo_name(key) for key in change.entry)
        leads = [
            next(iter(new_groups.get(key) or kerning.members(own)), "")
            for key, own in zip(change.entry, entry, strict=True)
        ]
        pair = specimens.run(leads) if place < MOST_PICTURED else None
        return change._asdict() | {"was": kerning.entries.get((first, second)), "pair": pair}

    edit: dict[str, Any] = {
        "rtl": rtl,
        "changes": [described(*each) for each in enumerate(changes)],
        "moves": [move._asdict() | {"side": facing_side(move.position, move.rtl)} for move in finding.regroupings],
    }
    if finding.concern is Concern.MARGIN and finding.suggested is not None:
        edit["margin"] = {"glyphs": [finding.glyph, *finding.companions], "side": finding.side, "amount": finding.shift}
    if finding.anchor:
        marks = sorted({name for pair in finding.pairs for name in pair})
        edit["anchor"] = finding.anchor._asdict() | {"glyph": finding.glyph, "marks": marks}
    return edit


def has_edit(finding: Finding) -> bool:
    moves_margin = finding.concern is Concern.MARGIN and finding.suggested is not None
    return bool(finding.changes or finding.regroupings or finding.anchor or moves_margin)

"""Edits for fonts that are open in an editor or a script, which makes them itself. docs/engine.md describes a plan."""

from collections.abc import Hashable, Mapping
from typing import Any

from kernlint.edit.edits import Edits
from kernlint.edit.moves import Composites, Parts
from kernlint.edit.shipping import refuse_unshipped
from kernlint.font.direction import POSITIONS, drawn_position, facing_side
from kernlint.font.family import Member
from kernlint.font.kerning import GROUP_PREFIXES
from kernlint.font.master import Master
from kernlint.formats.glyphs.kerning import KEY_PREFIXES
from kernlint.measure.font import MeasuredFont


class OpenFonts:
    """In the place of source files. Each master is its own, and the editor knows best what governs a margin."""

    def drawings_home(self, member: Member) -> Hashable:
        return member

    def kerning_home(self, member: Member, _rtl: bool) -> Hashable:
        return member

    def refuse(self, _member: Member, font: MeasuredFont, edits: Edits) -> None:
        refuse_unshipped(font.master, edits)


def editor_plan(master: Master, edits: Edits, parts: Mapping[str, Parts]) -> dict[str, Any]:
    composites = Composites(master, parts)
    margins = composites.shifts(edits.respacings, edits.held)
    return {
        "entries": _entries(master, edits),
        "regroupings": [
            move._asdict()
            | {
                "members": master.kerning_for(move.rtl).groups.get(move.group or "", []),
                "side": facing_side(move.position, _is_kept_apart(master, move.rtl)),
            }
            for move in edits.regroupings
        ],
        "respacings": [{"glyph": x.glyph, "side": x.side} for x in edits.respacings],
        "anchors": [{"glyph": glyph, "name": name, "x": x, "y": y} for (glyph, name), (x, y) in edits.anchors.items()],
        "held": composites.built_on(margins, edits.held),
        "moves": {
            name: move._asdict()
            | {"components": list(move.components.items()), "advance": master.glyphs[name].advance + move.width}
            for name, move in composites.moves(margins).items()
        },
    }


def _entries(master: Master, edits: Edits) -> list[dict[str, Any]]:
    entries, kernings = [], {rtl: master.kerning_for(rtl) for rtl in (False, True)}
    for (rtl, entry), value in edits.entries.items():
        # For an editor without entries: the glyph pairs that this one changes, and by how much.
        shifts = {}
        if master.compiled:
            before, kernings[rtl] = kernings[rtl], kernings[rtl].edited({entry: value or 0})
            shifts = {pair: kernings[rtl].value(*pair) - before.value(*pair) for pair in before.pairs_of(entry)}
        apart = _is_kept_apart(master, rtl)
        keys = [entry[p].replace(GROUP_PREFIXES[p], KEY_PREFIXES[drawn_position(p, apart)], 1) for p in POSITIONS]
        pairs = [[*pair, shift] for pair, shift in shifts.items() if shift]
        entries.append(
            {"rtl": rtl, "entry": entry, "value": value, "pairs": pairs, "rtl_table": apart, "glyphs_keys": keys}
        )
    return entries


def _is_kept_apart(master: Master, rtl: bool) -> bool:
    return rtl and master.edited_kerning(True) is not master.edited_kerning(False)

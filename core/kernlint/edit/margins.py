"""Decides from the measured font alone whether a margin may change."""

import re
from collections.abc import Iterable

import numpy as np

from kernlint.edit.edits import Respacing
from kernlint.edit.widths import shared_widths
from kernlint.font.direction import Side
from kernlint.font.master import Glyph
from kernlint.font.roles import LETTERS, Kind
from kernlint.measure.font import MeasuredFont
from kernlint.measure.segments import components_of
from kernlint.wording import units

# Small letters that stand apart in any face that is not connected.
PLAIN_LETTERS = {"Latn": "aeimnou", "Cyrl": "аеинопш", "Grek": "αεηιμου"}
JOINING_SCRIPTS = ("Arab", "Syrc", "Nkoo", "Mong", "Adlm", "Mand", "Rohg", "Deva", "Beng", "Guru")
RULES = ("_", "\u203e", "\u2017")  # a row of them makes one line
CURSIVE_ANCHOR = re.compile(r"(entry|exit)\b")


def margin_refusal(font: MeasuredFont, respacing: Respacing) -> str | None:
    """Why this margin may not change, or None. `SourceFiles.refuse` adds what only the source's files can tell."""
    glyph, side, amount, companions = respacing
    if reason := _shared_width(font, glyph):
        return reason
    if _joins(font, glyph, side):
        return f"the {side} side of {glyph} joins its neighbours"
    moving = [name for name in (glyph, *companions) if name not in shared_widths(font)]
    return advance_refusal((name, font.master.glyphs[name].advance + amount) for name in moving)


def advance_refusal(advances: Iterable[tuple[str, float]]) -> str | None:
    # A build rounds the advance, and a glyph without one is set as a mark.
    return next((f"{name} would have an advance of {units(x)}" for name, x in advances if round(x) <= 0), None)


def cursive_anchor(glyph: Glyph, side: str) -> str | None:
    """The one by which this side joins a neighbour."""
    on_side = (name for name, (x, _) in glyph.anchors().items() if (2 * x < glyph.advance) == (side == "left"))
    return next(filter(CURSIVE_ANCHOR.match, on_side), None)


def _shared_width(font: MeasuredFont, glyph: str) -> str | None:
    master, reasons, seen = font.master, shared_widths(font), set()
    name: str | None = glyph
    while name and name not in seen:
        if name in reasons:
            return f"{glyph} {reasons[name]}" if name == glyph else f"{glyph} is built on {name}, which {reasons[name]}"
        seen.add(name)
        name = master.width_giver(name, components_of(master.glyphs[name]))
    return None


def _joins(font: MeasuredFont, glyph: str, side: Side) -> bool:
    role = font.roles[glyph]
    if role.text in RULES or (role.kind in LETTERS and role.script in JOINING_SCRIPTS):
        return font.margin(glyph, side) <= 0
    plain = [font.master.cmap.get(letter, "") for letter in PLAIN_LETTERS.get(role.script, "")]
    plain = [name for name in plain if name in font.inked]
    if role.kind not in LETTERS or not plain or not _mostly_touch(font, plain, plain):
        return False
    # In a connected face a small letter is meant to join even where it now falls short; a capital may stand free.
    neighbours = (plain, [glyph]) if side == "left" else ([glyph], plain)
    return role.kind is Kind.LOWER or _mostly_touch(font, *neighbours)


def _mostly_touch(font: MeasuredFont, firsts: list[str], seconds: list[str]) -> bool:
    return bool(np.mean(font.clearance(firsts, seconds, kerned=False) <= 0) > 0.5)

"""A finding's word as a proof draws it: every glyph in its place, and how the fix would move it."""

from typing import Any

from kernlint.analysis.words.one_word import Placed, places_of, set_word
from kernlint.findings import Finding
from kernlint.font.master import Master


def shaped_word(master: Master, finding: Finding) -> dict[str, Any] | None:
    word = set_word(master, finding.word or "", finding.language)
    if not word:
        return None
    moves = _anchor_moves(word, finding) if finding.anchor else _kerning_moves(master, word, finding)
    return {
        "glyphs": [each._asdict() | {"move": move} for each, move in zip(word, moves, strict=True)],
        "contact": places_of(finding.pairs[0], word),
    }


def _kerning_moves(master: Master, word: list[Placed], finding: Finding) -> list[tuple[float, float]]:
    kerning, values, base, shift, moves = master.kerning_for(finding.rtl), dict(finding.changes), "", 0.0, []
    for name, _, _, advance in word:
        if advance:
            shift += values[base, name] - kerning.value(base, name) if (base, name) in values else 0
            base = name
        moves.append((-shift if finding.rtl else shift, 0.0))
    return moves


def _anchor_moves(word: list[Placed], finding: Finding) -> list[tuple[float, float]]:
    """Of the marks on the finding's glyph, those that it names."""
    assert finding.anchor
    named, is_on_glyph, moves = {name for pair in finding.pairs for name in pair}, False, list[tuple[float, float]]()
    for name, _, _, advance in word:
        moves.append((finding.anchor.x, finding.anchor.y) if is_on_glyph and not advance and name in named else (0, 0))
        is_on_glyph = name == finding.glyph or (is_on_glyph and not advance)
    return moves

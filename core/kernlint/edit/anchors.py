"""Decides from the measured font alone whether an anchor may move."""

from kernlint.measure.font import MeasuredFont
from kernlint.wording import some


def anchor_refusal(font: MeasuredFont, glyph: str) -> str | None:
    composites = font.outlines.all_components() if font.master.propagates_anchors else {}
    users = [name for name, parts in composites.items() if any(base == glyph for base, _ in parts)]
    return f"{some(users)} would change with the anchors of {glyph}" if users else None

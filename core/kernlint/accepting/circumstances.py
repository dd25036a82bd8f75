"""What a judgement of a finding rests on: a pair's value and facing shapes, or a glyph's side and group."""

from dataclasses import dataclass

import numpy as np

from kernlint.findings import Finding
from kernlint.font.direction import drawn_position
from kernlint.measure.fit import side_shapes
from kernlint.measure.font import MeasuredFont

SHAPE_STEPS = 16
VALUE_TOLERANCE, SHAPE_TOLERANCE = 5, 10  # in thousandths of an em


@dataclass(frozen=True)
class Circumstances:
    """Lengths are in thousandths of an em."""

    glyphs: tuple[str, ...]
    positions: tuple[int, ...]
    rtl: bool
    value: int = 0
    group: str | None = None
    shapes: tuple[tuple[int, ...], ...] = ()

    def hold_in(self, font: MeasuredFont) -> bool:
        """Whether nothing has changed materially."""
        now = _observe(font, self.glyphs, self.positions, self.rtl)
        if now is None or (now.group, len(now.shapes)) != (self.group, len(self.shapes)):
            return False
        shifts = np.abs(np.subtract(now.shapes, self.shapes))
        return abs(now.value - self.value) <= VALUE_TOLERANCE and shifts.max(initial=0) <= SHAPE_TOLERANCE


def circumstances_of(font: MeasuredFont, finding: Finding) -> Circumstances:
    glyphs, positions = (
        ((finding.glyph,), (finding.position,)) if finding.glyph else (next(iter(finding.pairs), ()), (0, 1))
    )
    return _observe(font, glyphs, positions[: len(glyphs)], finding.rtl) or Circumstances((), (), finding.rtl)


def _observe(
    font: MeasuredFont, glyphs: tuple[str, ...], positions: tuple[int, ...], rtl: bool
) -> Circumstances | None:
    if not all(name in font.profiles.index for name in glyphs):
        return None
    kerning, scale = font.master.kerning_for(rtl), 1000 / font.master.units_per_em
    shapes = []
    for name, position in zip(glyphs, positions, strict=True):
        side = (font.profiles.right, font.profiles.left)[drawn_position(position, rtl)][font.profiles.index[name]]
        steps = side_shapes(side).reshape(SHAPE_STEPS, -1).min(axis=1) * font.frame.cap_height * scale
        shapes.append(tuple(np.rint(steps).astype(int).tolist()))
    value = round(kerning.value(*glyphs) * scale) if len(glyphs) == 2 else 0
    group = kerning.group_of[positions[0]].get(glyphs[0]) if len(glyphs) == 1 else None
    return Circumstances(glyphs, positions, rtl, value, group, tuple(shapes))

"""What a judgement of a finding rests on: a pair's value and shapes, a glyph's side and group, or a word."""

from dataclasses import dataclass

import numpy as np

from kernlint.analysis.words.one_word import places_of, set_word
from kernlint.findings import Concern, Finding
from kernlint.font.direction import FIRST, POSITIONS, SECOND, drawn_position
from kernlint.measure.fit import side_shapes
from kernlint.measure.font import MeasuredFont

SHAPE_STEPS, BOX_NUMBERS = 16, 4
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
    word: str | None = None
    """For a finding in a shaped word. `shapes` is then the boxes of its two glyphs, as they stand there."""
    language: str | None = None

    def hold_in(self, font: MeasuredFont) -> bool:
        """Whether nothing has changed materially."""
        if self.word:
            now = _observe_word(font, self.glyphs, self.rtl, self.word, self.language)
        else:
            now = _observe(font, self.glyphs, self.positions, self.rtl)
        if now is None or (now.group, len(now.shapes)) != (self.group, len(self.shapes)):
            return False
        shifts = np.abs(np.subtract(now.shapes, self.shapes))
        return abs(now.value - self.value) <= VALUE_TOLERANCE and shifts.max(initial=0) <= SHAPE_TOLERANCE


def circumstances_of(font: MeasuredFont, finding: Finding) -> Circumstances:
    if finding.concern is Concern.WORD and finding.word:
        seen = _observe_word(font, finding.pairs[0], finding.rtl, finding.word, finding.language)
        return seen or Circumstances((), (), finding.rtl)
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


def _observe_word(
    font: MeasuredFont, pair: tuple[str, ...], rtl: bool, word: str, language: str | None
) -> Circumstances | None:
    placed = set_word(font.master, word, language)
    if not (places := places_of((pair[FIRST], pair[SECOND]), placed)):
        return None
    origin, boxes = placed[places[FIRST]], []
    for glyph in (placed[at] for at in places):
        box = np.add(font.outlines.box(glyph.name), [glyph.x - origin.x, glyph.y - origin.y] * 2)
        boxes.append(tuple(np.rint(box * 1000 / font.master.units_per_em).astype(int).tolist()))
    return Circumstances(pair, POSITIONS, rtl, shapes=tuple(boxes), word=word, language=language)

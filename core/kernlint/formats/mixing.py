"""Weighted sums of glyphs and of kerning."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from fontTools.misc.roundTools import otRound
from fontTools.pens.recordingPen import RecordingPen

from kernlint.font.kerning import Kerning
from kernlint.font.master import Anchors, Glyph

Mix = Sequence[tuple[float, Glyph]]


class _Recording(RecordingPen):
    def skipped(self, reason: str) -> None:
        self.problems.append(reason)

    def __init__(self, glyph: Glyph) -> None:
        super().__init__()
        self.problems: list[str] = []
        glyph.draw(self)
        self.steps = [(step, points[0] if step == "addComponent" else len(points)) for step, points in self.value]


def mixed_glyph(default: Glyph, mix: Mix) -> Glyph:
    advance = otRound(sum(weight * glyph.advance for weight, glyph in mix))
    return replace(default, advance=advance, draw=partial(_draw, mix), anchors=partial(_anchors, default, mix))


def mixed_kerning(default: Kerning, mix: Sequence[tuple[float, Kerning]]) -> Kerning:
    """A master that lacks an entry counts with the value that its groups give, as in a build."""
    entries = dict.fromkeys(entry for _, kerning in mix for entry in kerning.entries)
    values = {entry: otRound(sum(weight * kerning.value(*entry) for weight, kerning in mix)) for entry in entries}
    groups = {name: members for _, kerning in mix for name, members in kerning.groups.items()} | dict(default.groups)
    return Kerning(values, groups, default.stored_names)


def _draw(mix: Mix, pen: Any) -> None:
    weights, recordings = [weight for weight, _ in mix], [_Recording(glyph) for _, glyph in mix]
    nearest = recordings[int(np.argmax(weights))]
    for reason in nearest.problems:
        pen.skipped(reason)
    if any(each.steps != nearest.steps for each in recordings):
        pen.skipped("outlines that do not interpolate were taken from the nearest master")
        nearest.replay(pen)
        return

    def summed(values: Sequence[Sequence[float]]) -> tuple[float, ...]:
        return tuple(sum(map(float.__mul__, map(float, weights), own)) for own in zip(*values, strict=True))

    for (step, base), *versions in zip(nearest.steps, *(each.value for each in recordings), strict=True):
        if step == "addComponent":
            pen.addComponent(base, summed([own[1] for _, own in versions]))
        else:
            getattr(pen, step)(*(x[0] and summed(x) for x in zip(*(points for _, points in versions), strict=True)))


def _anchors(default: Glyph, mix: Mix) -> Anchors:
    """A drawing that lacks an anchor counts with the default master's."""
    versions = [(weight, glyph.anchors()) for weight, glyph in mix]
    sums = {name: sum(x * complex(*own.get(name, at)) for x, own in versions) for name, at in default.anchors().items()}
    return {name: (place.real, place.imag) for name, place in sums.items()}

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from kernlint.analysis.evidence import Evidence, Suspect
from kernlint.analysis.inspection import Inspection
from kernlint.analysis.margins import margin_fault
from kernlint.arrays import Bools, Floats
from kernlint.findings import Concern
from kernlint.font.direction import FIRST, POSITIONS, Side, facing_side, other
from kernlint.font.roles import LETTERS
from kernlint.measure.profiles import BAND_HEIGHTS
from kernlint.predict.margins import WHITE_SCALE, gather_margins, side_whites, spacing_inputs
from kernlint.rules.rule import Rule

FEWEST_GLYPHS = 12
SMALLEST_ERROR = 0.015  # of the em
FEWEST_PARTNERS = 12
NEARLY_ALL = 0.9
# In cap heights.
NO_INK = 9
SAME_OUTLINE = 0.01
NEAR_THE_EDGE = 0.03


class WrongMargin(NamedTuple):
    glyph: str
    side: Side
    shift: float
    """The white to add, in font units."""
    reason: str
    logit: float = 0
    """The spacing model's, where it speaks."""


def check(inspection: Inspection) -> Iterator[Evidence]:
    if inspection.font.monospaced:
        return
    compensated = list(_compensated(inspection))
    explained = {margin[:2] for margin in compensated}
    yield _evidence(inspection, "compensated margin", compensated)
    yield _evidence(inspection, "margin", [x for x in _unexpected(inspection) if x[:2] not in explained])
    yield _evidence(inspection, "drifted margin", [x for x in _drifted(inspection) if x[:2] not in explained])


def _evidence(inspection: Inspection, kind: str, margins: Sequence[WrongMargin]) -> Evidence:
    em = inspection.master.units_per_em
    large = [margin for margin in margins if abs(margin.shift) >= SMALLEST_ERROR * em]
    return Evidence(
        kind,
        {"model": [margin.logit for margin in large]},
        [abs(margin.shift) / em for margin in large],
        [inspection.usage.glyph_share(margin.glyph, FIRST) for margin in large],
        lambda at: _describe(inspection, large[at]),
    )


def _unexpected(inspection: Inspection) -> Iterator[WrongMargin]:
    """What the spacing model makes of every side."""
    margins = gather_margins(inspection.font, inspection.usage)
    if len(margins.glyphs) < FEWEST_GLYPHS:
        return
    trusted = np.ones(len(margins.letters), bool)
    logits, expected, _ = inspection.predictions.models.spacing(*spacing_inputs(margins, trusted))
    shifts = (expected - side_whites(margins.shapes)) / WHITE_SCALE * inspection.font.frame.cap_height
    for glyph, is_left, shift, logit in zip(
        margins.glyphs * 2, margins.is_left, shifts.tolist(), logits.tolist(), strict=True
    ):
        yield WrongMargin(glyph, "left" if is_left else "right", shift, "against sides of similar shape", logit)


def _compensated(inspection: Inspection) -> Iterator[WrongMargin]:
    """Sides that are kerned one way with nearly every letter, where other sides are not."""
    for grid in inspection.predictions.grids:
        for position in POSITIONS:
            sides, partners = grid.sides(position), grid.sides(other(position))
            values, shares = (x if position == FIRST else x.T for x in (grid.cells.values, grid.cells.shares))
            met = (shares > 0) & np.isin(partners.shapes.kinds, LETTERS) & ~partners.shapes.variant
            rows = np.flatnonzero((met.sum(axis=1) >= FEWEST_PARTNERS) & ~sides.shapes.variant)
            loosened, tightened = (((sign * values > 0) & met).sum(axis=1) for sign in (1, -1))
            one_way = rows[np.maximum(loosened, tightened)[rows] >= NEARLY_ALL * met.sum(axis=1)[rows]]
            for row in one_way.tolist() if len(one_way) < len(rows) / 4 else ():
                kerns = values[row, met[row]] * inspection.font.frame.cap_height
                sign = np.sign(np.median(kerns))
                least, usual = np.quantile(kerns * sign, [1 - NEARLY_ALL, 0.5])
                if least >= usual / 2 and np.isfinite(sides.shapes.facing[row]).any():
                    reason = f"and {np.count_nonzero(kerns)} kerns make up for it"
                    yield WrongMargin(sides.leads[row], facing_side(position, grid.rtl), float(sign * usual), reason)


def _drifted(inspection: Inspection) -> Iterator[WrongMargin]:
    """Accented letters whose body sits nearer to or further from an edge than their base letter's."""
    font = inspection.font
    names = [name for name, base in font.base_letters.items() if name in font.inked and base in font.inked]
    bases = [font.base_letters[name] for name in names]
    body = (BAND_HEIGHTS > 0.1) & (font.frame.x_height / font.frame.cap_height - 0.1 > BAND_HEIGHTS)
    for position in POSITIONS if names and body.any() else ():
        own, base = (np.minimum(font.facing(glyphs, position, False), NO_INK) for glyphs in (names, bases))
        offsets = (own - base)[:, body]
        drifts = offsets.mean(axis=1)
        has_same_body = np.ptp(offsets, axis=1) < SAME_OUTLINE
        has_reason = (drifts > 0) & _accent_needs_room(own - drifts[:, None], base, body)
        for at in np.flatnonzero(has_same_body & ~has_reason).tolist():
            shift, reason = -float(drifts[at]) * font.frame.cap_height, f"against {inspection.labels.glyph(bases[at])}"
            yield WrongMargin(names[at], facing_side(position, False), shift, reason)


def _accent_needs_room(undrifted: Floats, base: Floats, body: Bools) -> Bools:
    """Whether, with its base letter's margin, the accent would come about as near the edge as any of the letter."""
    near_the_edge = undrifted < base.min(axis=1, keepdims=True) + NEAR_THE_EDGE
    is_accent = np.abs(undrifted - base) > 2 * SAME_OUTLINE
    return (near_the_edge & is_accent & ~body).any(axis=1)


def _describe(inspection: Inspection, margin: WrongMargin) -> Suspect:
    fault, reach = margin_fault(inspection, margin.glyph, margin.side, margin.shift)
    looks = "tight" if margin.shift > 0 else "loose"
    problem = f"{inspection.labels.glyph(margin.glyph)} looks {looks} on its {margin.side} {margin.reason}"
    return Suspect(fault, problem, f"margin {fault.current} now, about {fault.suggested} expected", reach)


RULE = Rule(
    name="sidebearing",
    concern=Concern.MARGIN,
    summary="One side of a glyph is loose or tight against nearly all its partners.",
    rationale="""
        A wrong margin spoils every pair that the glyph is in, and kerning should not be spent on it. The rule
        compares the area of white beside each side with that of similar sides in the same font. It also finds a
        side that is kerned the same way with nearly every letter, and an accented letter whose margin has drifted from
        its base letter's. Margins are measured to the outline's bounding box.
    """,
    false_alarms="A glyph with a shape of its own, or one spaced wide for a reason, such as room for its accents.",
    fix="Change the margin, with its accented forms, and then take out any kerning that made up for it.",
    check=check,
)

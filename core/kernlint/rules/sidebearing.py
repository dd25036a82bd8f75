from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from kernlint.analysis.inspection import Inspection
from kernlint.findings import MAX_PAIRS, Finding, Side
from kernlint.font.kerning import FIRST, SECOND
from kernlint.font.roles import LETTERS
from kernlint.measure.profiles import BAND_HEIGHTS
from kernlint.predict.margins import WHITE_SCALE, gather_margins, side_whites, spacing_inputs
from kernlint.rank.ranking import (
    LEAST_CONFIDENCE,
    MOST_SLIP_BONUS,
    WORTH_LISTING,
    Candidate,
    probability,
    with_habit,
    worth,
)
from kernlint.rules.memberships import side_name
from kernlint.rules.rule import Rule

FEWEST_GLYPHS = 12
SMALLEST_ERROR = 0.015  # of the em
FEWEST_PARTNERS = 12
NEARLY_ALL = 0.9
COMPENSATED_LOGIT, DRIFTED_LOGIT = 1.0, -0.5


class Misplaced(NamedTuple):
    glyph: str
    side: Side
    shift: float
    """The white to add, in font units."""
    logit: float
    reason: str


def check(inspection: Inspection) -> list[Candidate]:
    if inspection.monospaced:
        return []
    found: dict[tuple[str, Side], Misplaced] = {}
    for misplaced in (*_compensated(inspection), *_unexpected(inspection), *_drifted(inspection)):
        found.setdefault(misplaced[:2], misplaced)
    em, usage = inspection.master.units_per_em, inspection.audience.general
    suspects = [x for x in found.values() if abs(x.shift) >= SMALLEST_ERROR * em]
    suspects = [x for x in suspects if inspection.options.top or probability(x.logit) >= LEAST_CONFIDENCE]
    merits = worth(
        [x.logit for x in suspects],
        [abs(x.shift) / em for x in suspects],
        [usage.glyph_share(x.glyph, FIRST) for x in suspects],
    )
    order = np.argsort(-merits, kind="stable")[
        : inspection.options.top or np.sum(merits >= WORTH_LISTING - MOST_SLIP_BONUS)
    ]
    return with_habit([_describe(inspection, suspects[at]) for at in order])


def _unexpected(inspection: Inspection) -> Iterator[Misplaced]:
    margins = gather_margins(inspection.font, inspection.audience.general)
    if len(margins.glyphs) < FEWEST_GLYPHS:
        return
    logits, expected, _ = inspection.models.spacing(*spacing_inputs(margins, np.ones(len(margins.letters), bool)))
    shifts = (expected - side_whites(margins.shapes)) / WHITE_SCALE * inspection.font.frame.cap_height
    for glyph, is_left, shift, logit in zip(
        margins.glyphs * 2, margins.is_left, shifts.tolist(), logits.tolist(), strict=True
    ):
        yield Misplaced(glyph, "left" if is_left else "right", shift, logit, "against sides of similar shape")


def _compensated(inspection: Inspection) -> Iterator[Misplaced]:
    """Sides that are kerned one way with nearly every letter, where other sides are not."""
    for grid in inspection.grids:
        for position in (FIRST, SECOND):
            sides, partners = grid.sides(position), grid.sides(1 - position)
            values, shares = (x if position == FIRST else x.T for x in (grid.cells.values, grid.cells.shares))
            met = (shares > 0) & np.isin(partners.shapes.kinds, LETTERS) & ~partners.shapes.variant
            rows = np.flatnonzero((met.sum(axis=1) >= FEWEST_PARTNERS) & ~sides.shapes.variant)
            loosened, tightened = (((sign * values > 0) & met).sum(axis=1) for sign in (1, -1))
            one_way = rows[np.maximum(loosened, tightened)[rows] >= NEARLY_ALL * met.sum(axis=1)[rows]]
            for row in one_way.tolist() if len(one_way) < len(rows) / 4 else ():
                kerns = values[row, met[row]] * inspection.font.frame.cap_height
                sign = np.sign(np.median(kerns))
                common, usual = np.quantile(kerns * sign, [1 - NEARLY_ALL, 0.5])
                if common >= usual / 2 and np.isfinite(sides.shapes.facing[row]).any():
                    reason = f"and {np.count_nonzero(kerns)} kerns make up for it"
                    yield Misplaced(
                        sides.leads[row], side_name(position, grid.rtl), float(sign * usual), COMPENSATED_LOGIT, reason
                    )


def _drifted(inspection: Inspection) -> Iterator[Misplaced]:
    """Accented letters whose body sits nearer to or further from an edge than their base letter's."""
    font = inspection.font
    names = [name for name, base in font.base_letters.items() if name in font.inked and base in font.inked]
    rows, bases = font.profiles.rows(names), font.profiles.rows([font.base_letters[name] for name in names])
    body = (BAND_HEIGHTS > 0.1) & (font.frame.x_height / font.frame.cap_height - 0.1 > BAND_HEIGHTS)
    for side, profiles in zip(("right", "left"), font.sides, strict=True):
        own, base = np.minimum(profiles[rows], 9), np.minimum(profiles[bases], 9)
        offsets = (own - base)[:, body]
        if not offsets.size:
            continue
        shifts = offsets.mean(axis=1)
        # An accent that comes near the edge is a reason for more room.
        in_need = (own[:, ~body].min(axis=1) - shifts < base.min(axis=1) + 0.03) & (
            np.abs(own - shifts[:, None] - base)[:, ~body].max(
                axis=1, where=own[:, ~body] - shifts[:, None] < base.min(axis=1, keepdims=True) + 0.03, initial=0
            )
            > 0.02
        )
        for at in np.flatnonzero(
            (np.ptp(offsets, axis=1) < 0.01) & (np.abs(shifts) > 0.01) & ~(in_need & (shifts > 0))
        ).tolist():
            reason = f"against {inspection.label(font.base_letters[names[at]])}"
            yield Misplaced(names[at], side, -float(shifts[at]) * font.frame.cap_height, DRIFTED_LOGIT, reason)  # type: ignore[arg-type]


def _describe(inspection: Inspection, misplaced: Misplaced) -> Candidate:
    finding, share = margin_finding(inspection, misplaced)
    return replace(inspection.candidate(finding, misplaced.logit, misplaced.shift, share), exposure=1)


def margin_finding(inspection: Inspection, misplaced: Misplaced) -> tuple[Finding, float]:
    """The finding, and the side's share of text."""
    font, (glyph, side, shift, _, reason) = inspection.font, misplaced
    rtl = font.roles[glyph].rtl
    leads = (side == "right") != rtl
    partners = font.encoded_letters
    shares = inspection.audience.shares(*(([glyph], partners) if leads else (partners, [glyph]))).ravel()
    commonest = [
        partners[at] for at in np.argsort(-shares, kind="stable")[:MAX_PAIRS] if shares[at]
    ] or font.references_of(glyph)
    pairs = tuple((glyph, partner) if leads else (partner, glyph) for partner in commonest)
    current = round(font.margin(glyph, side))
    suggested = current + round(shift)
    message = f"{inspection.label(glyph)} looks {'tight' if shift > 0 else 'loose'} on its {side} {reason}"
    message += inspection.in_word(pairs[0])
    finding = Finding(
        rule=RULE.name,
        confidence=0,
        message=f"{message}: margin {current} now, about {suggested} expected",
        pairs=pairs,
        glyph=glyph,
        side=side,
        current=current,
        suggested=suggested,
        word=inspection.audience.example(*pairs[0]),
        rtl=rtl,
        companions=tuple(name for name, base in font.base_letters.items() if base == glyph),
    )
    return finding, float(shares.sum())


RULE = Rule(
    name="sidebearing",
    summary="One side of a glyph is loose or tight against nearly all its partners.",
    rationale="""
        A wrong margin spoils every pair that the glyph is in, and kerning should not be spent on it. The spacing model
        compares the area of white beside each side with that of similar sides in the same font. The rule also finds a
        side that is kerned the same way with nearly every letter, and an accented letter whose margin has drifted from
        its base letter's. Margins are measured to the outline's bounding box.
    """,
    false_alarms="A glyph with a shape of its own, or one spaced wide for a reason, such as room for its accents.",
    fix="Change the margin, with its accented forms, and then take out any kerning that made up for it.",
    check=check,
)

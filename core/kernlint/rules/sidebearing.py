import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from kernlint.analysis.evidence import Evidence, Signs, Suspect
from kernlint.analysis.inspection import Inspection
from kernlint.analysis.judged import SUREST_LOGIT
from kernlint.analysis.margins import margin_fault
from kernlint.arrays import Bools, Floats
from kernlint.findings import Change, Concern, Fault
from kernlint.font.direction import FIRST, POSITIONS, SIDES, Side, facing_side, other, position_of
from kernlint.font.roles import LETTERS, Kind
from kernlint.measure.font import MeasuredFont
from kernlint.measure.profiles import BAND_HEIGHTS
from kernlint.predict.margins import WHITE_SCALE, gather_margins, side_whites, spacing_inputs
from kernlint.rules.rule import Rule

RAREST_LETTER = 1e-6  # of running text
FEWEST_GLYPHS = 12
SMALLEST_ERROR = 0.018  # of the em
FEWEST_PARTNERS, NEIGHBOURS = 12, 20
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
    spread: float = 1
    """How far designers differ on such a side, in font units."""


def check(inspection: Inspection) -> Iterator[Evidence]:
    if inspection.font.monospaced:
        return
    kept = inspection.font.kept
    unexpected = kept.get("unexpected margins", lambda: {margin[:2]: margin for margin in _unexpected(inspection)})
    drifted = kept.get("drifted margins", lambda: list(_drifted(inspection)))
    compensated = [x for x in _compensated(inspection) if not _would_be_reported(x, unexpected.get(x[:2]))]
    explained = {margin[:2] for margin in compensated}
    yield _evidence(inspection, "compensated margin", compensated)
    yield _evidence(inspection, "margin", [x for x in unexpected.values() if x[:2] not in explained])
    yield _evidence(inspection, "drifted margin", [x for x in drifted if x[:2] not in explained])


def _would_be_reported(changed: WrongMargin, by_model: WrongMargin | None) -> bool:
    """Whether the margin suits its shape better as it is than once it has taken the place of its kerning."""
    return by_model is not None and abs(by_model.shift - changed.shift) > abs(by_model.shift)


def _evidence(inspection: Inspection, kind: str, margins: Sequence[WrongMargin]) -> Evidence:
    em = inspection.master.units_per_em
    large = [margin for margin in margins if abs(margin.shift) >= SMALLEST_ERROR * em]
    return Evidence(
        kind,
        _signs(inspection, large, with_model=kind == "margin"),
        [abs(margin.shift) / em for margin in large],
        [_share(inspection, margin) for margin in large],
        lambda at: _describe(inspection, large[at], is_kerned_for=kind == "compensated margin"),
    )


def _share(inspection: Inspection, margin: WrongMargin) -> float:
    role, usage = inspection.font.roles[margin.glyph], inspection.usage
    if role.kind is Kind.PUNCTUATION:  # one side of most marks faces a word space, where nobody sees its margin
        mark, letters = [margin.glyph], inspection.font.encoded_letters
        pairs = (mark, letters) if position_of(margin.side, role.rtl) == FIRST else (letters, mark)
        return float(usage.shares(*pairs).sum())
    # The word lists cover few languages, and every letter has readers in some.
    return max(usage.glyph_share(margin.glyph, FIRST), RAREST_LETTER * (role.encoded and role.kind in LETTERS))


def _signs(inspection: Inspection, margins: Sequence[WrongMargin], with_model: bool) -> Signs:
    roles, shifts = [inspection.font.roles[x.glyph] for x in margins], np.array([x.shift for x in margins])
    touching, kerning = _with_neighbours(inspection, margins)
    signs: dict[str, ArrayLike] = {
        "tight": shifts > 0,
        "touches": touching * (shifts > 0),
        "kerned for it": np.clip(kerning / shifts, -1, 1),
    }
    if with_model:
        signs |= {
            "model": np.clip([x.logit for x in margins], -SUREST_LOGIT, SUREST_LOGIT),
            "departure": np.log(np.abs(shifts) / [x.spread for x in margins]),
            "no letter": [role.kind not in LETTERS for role in roles],
            "alternate": [not role.encoded for role in roles],
        }
    return signs


def _with_neighbours(inspection: Inspection, margins: Sequence[WrongMargin]) -> tuple[Floats, Floats]:
    """For each side, the share of common letters that it touches, and its mean kerning with them."""
    font, touching, kerning = inspection.font, np.zeros(len(margins)), np.zeros(len(margins))
    letters = inspection.usage.commonest([name for name in font.encoded_letters if not font.roles[name].rtl])[
        :NEIGHBOURS
    ]
    for side in SIDES if letters else ():
        places = [at for at, x in enumerate(margins) if x.side == side and not font.roles[x.glyph].rtl]
        glyphs = [margins[at].glyph for at in places]
        pairs, axis = ((glyphs, letters), 1) if side == "right" else ((letters, glyphs), 0)
        values = font.master.kerning.matrix(*pairs)
        touching[places] = (font.clearance(*pairs, kerned=False) + values < 0).mean(axis=axis)
        kerning[places] = values.mean(axis=axis)
    return touching, kerning


def _unexpected(inspection: Inspection) -> Iterator[WrongMargin]:
    """What the spacing model makes of every side."""
    margins = gather_margins(inspection.font, inspection.usage)
    if len(margins.glyphs) < FEWEST_GLYPHS:
        return
    trusted = np.ones(len(margins.letters), bool)
    logits, expected, spreads = inspection.predictions.models.spacing(*spacing_inputs(margins, trusted))
    shifts = (expected - side_whites(margins.shapes)) / WHITE_SCALE * inspection.font.frame.cap_height
    spreads = spreads / WHITE_SCALE * inspection.font.frame.cap_height
    for glyph, is_left, shift, logit, spread in zip(
        margins.glyphs * 2, margins.is_left, shifts.tolist(), logits.tolist(), spreads.tolist(), strict=True
    ):
        yield WrongMargin(glyph, "left" if is_left else "right", shift, "against sides of similar shape", logit, spread)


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
    bases = [_nearest_base(font, name) for name in names]
    body = (BAND_HEIGHTS > 0.1) & (font.frame.x_height / font.frame.cap_height - 0.1 > BAND_HEIGHTS)
    for position in POSITIONS if names and body.any() else ():
        own, base = (np.minimum(font.facing(glyphs, position, False), NO_INK) for glyphs in (names, bases))
        offsets = (own - base)[:, body]
        drifts = offsets.mean(axis=1)
        has_same_body = np.ptp(offsets, axis=1) < SAME_OUTLINE
        undrifted = own - drifts[:, None]
        surplus = np.where(drifts > 0, np.maximum(drifts - _room_for_accent(undrifted, base, body), 0), drifts)
        for at in np.flatnonzero(has_same_body).tolist():
            shift, reason = -float(surplus[at]) * font.frame.cap_height, f"against {inspection.labels.glyph(bases[at])}"
            yield WrongMargin(names[at], facing_side(position, False), shift, reason)


def _nearest_base(font: MeasuredFont, name: str) -> str:
    """Ớ is spaced like Ơ rather than O."""
    role = font.roles[name]
    less_accented = unicodedata.normalize("NFC", unicodedata.normalize("NFD", role.text)[:-1])
    base = font.master.cmap.get(less_accented) if role.encoded else None
    return base if base and base in font.inked else font.base_letters[name]


def _room_for_accent(undrifted: Floats, base: Floats, body: Bools) -> Floats:
    """An accent may claim as wide a margin as its letter's; one below the baseline, only not to overhang."""
    is_accent = (np.abs(undrifted - base) > 2 * SAME_OUTLINE) & ~body
    wanted = np.where(BAND_HEIGHTS < 0, 0, base.min(axis=1, keepdims=True) + NEAR_THE_EDGE)
    return np.where(is_accent, wanted - undrifted, 0).max(axis=1, initial=0)


def _describe(inspection: Inspection, margin: WrongMargin, is_kerned_for: bool) -> Suspect:
    fault, reach = margin_fault(inspection, margin.glyph, margin.side, margin.shift)
    if is_kerned_for:
        fault = _with_kerning_taken_out(inspection, fault, margin)
    looks = "tight" if margin.shift > 0 else "loose"
    problem = f"{inspection.labels.glyph(margin.glyph)} looks {looks} on its {margin.side} {margin.reason}"
    return Suspect(fault, problem, f"margin {fault.current} now, about {fault.suggested} expected", reach)


def _with_kerning_taken_out(inspection: Inspection, fault: Fault, margin: WrongMargin) -> Fault:
    """So that the kerned pairs look as they did."""
    kerning, position = inspection.master.kerning_for(fault.rtl), position_of(margin.side, fault.rtl)
    moved, key = {margin.glyph, *fault.companions}, kerning.key(margin.glyph, position)
    if not moved.issuperset(kerning.members(key)):
        return replace(fault, by_hand="fix it by hand: other letters of its group share those kerns")
    own = {entry: value for entry, value in kerning.entries.items() if entry[position] in (key, *moved)}
    return replace(fault, changes=tuple(Change(entry, value - fault.shift) for entry, value in own.items()))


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
    fix="Change the margin, with its accented forms, and take out any kerning that made up for it.",
    check=check,
)

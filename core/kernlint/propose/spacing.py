"""Proposes sidebearings from the outlines and the designer's n, o, H and O."""

from collections.abc import Iterator

import numpy as np

from kernlint.analysis.evidence import Suspect
from kernlint.analysis.margins import margin_fault
from kernlint.arrays import Bools, Floats
from kernlint.errors import FontError
from kernlint.findings import Concern, Finding
from kernlint.measure.font import REFERENCE_LETTERS
from kernlint.predict.margins import WHITE_SCALE, Margins, font_colour, gather_margins, side_whites, spacing_inputs
from kernlint.propose.limits import scope_notes
from kernlint.propose.unfinished import Unfinished

GLYPHS_AT_ONCE = 300
CLOSE = 0.005  # of the em; the spread at which a margin counts as half sure


def margin_shifts(unfinished: Unfinished, margins: Margins, trusted: Bools, colour: Floats) -> tuple[Floats, Floats]:
    """The white to add to each side, and the spread of that, in font units."""
    # The other glyphs' margins may be anything yet, so only the references say where the middle is.
    whites, sign = side_whites(margins.shapes), np.where(margins.is_left, 1, -1)
    off_centre = float(np.median((whites * sign)[trusted].reshape(2, -1).sum(axis=0))) / 2 if trusted.any() else 0
    features, characters, _, evidence, opposites = spacing_inputs(margins, trusted, colour)
    whites = (whites - off_centre * sign).astype(np.float32)
    _, expected, spreads = unfinished.predictions.models.spacing(features, characters, whites, evidence, opposites)
    scale = unfinished.font.frame.cap_height / WHITE_SCALE
    return (expected - whites) * scale, spreads * scale


def propose_spacing(unfinished: Unfinished) -> Iterator[Finding]:
    if unfinished.font.monospaced:
        return
    font = unfinished.font
    known = set("".join(REFERENCE_LETTERS.values()))
    if not all(font.roles[name].text in known for name in font.reference_glyphs()):
        need = "proposing margins needs the font's own n, o, H and O, or their like in its own script"
        raise FontError("; ".join([need, *scope_notes(unfinished)]))
    everything = gather_margins(font, unfinished.usage, None)
    references = everything.references[: len(everything.glyphs)]
    others = np.flatnonzero(~references & [name in unfinished.scope for name in everything.glyphs])
    colour, steering = font_colour(everything), unfinished.steering
    for start in range(0, len(others), GLYPHS_AT_ONCE):
        margins = everything.take(np.concatenate([np.flatnonzero(references), others[start : start + GLYPHS_AT_ONCE]]))
        shifts, spreads = margin_shifts(unfinished, margins, margins.references, colour)
        for at in np.flatnonzero(~margins.references & (np.abs(shifts) >= max(steering.min_size, 0.5))).tolist():
            glyph = margins.glyphs[at % len(margins.glyphs)]
            fault, _ = margin_fault(unfinished, glyph, "left" if margins.is_left[at] else "right", float(shifts[at]))
            problem = f"{unfinished.labels.glyph(glyph)}, {fault.side}"
            suspect = Suspect(fault, problem, f"margin {fault.current} now, {fault.suggested} proposed")
            confidence = float(1 / (1 + spreads[at] / (CLOSE * unfinished.master.units_per_em)))
            if 100 * confidence >= steering.min_confidence:
                yield unfinished.proposal(suspect, "sidebearing", Concern.MARGIN, confidence)

"""Describes a wrong margin as a fault: the side's commonest pairs, and the glyphs that go with it."""

import numpy as np

from kernlint.analysis.evidence import Reach
from kernlint.analysis.survey import Survey
from kernlint.findings import MAX_PAIRS, Fault
from kernlint.font.direction import FIRST, Side, paired, position_of
from kernlint.measure.font import MeasuredFont


def margin_fault(survey: Survey, glyph: str, side: Side, shift: float) -> tuple[Fault, Reach]:
    """`shift` is the white to add, in font units."""
    font, partners = survey.font, survey.font.encoded_letters
    rtl = font.roles[glyph].rtl
    position = position_of(side, rtl)
    reach = Reach([glyph], partners) if position == FIRST else Reach(partners, [glyph])
    shares = survey.usage.shares(reach.firsts, reach.seconds).ravel()
    commonest = [partners[at] for at in np.argsort(-shares, kind="stable")[:MAX_PAIRS] if shares[at]]
    current = round(font.margin(glyph, side))
    fault = Fault(
        pairs=tuple(paired(glyph, position, partner) for partner in commonest or font.references_of(glyph)),
        glyph=glyph,
        side=side,
        current=current,
        suggested=current + round(shift),
        rtl=rtl,
        companions=tuple(_followers(font, glyph)),
    )
    return fault, reach


def _followers(font: MeasuredFont, glyph: str) -> list[str]:
    found = [glyph]
    for name in found:
        found += [follower for follower in font.followers.get(name, ()) if follower not in found]
    return found[1:]

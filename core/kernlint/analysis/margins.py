"""Describes a wrong margin as a fault: the side's commonest pairs, and the glyphs that go with it."""

import numpy as np

from kernlint.analysis.evidence import Reach
from kernlint.analysis.survey import Survey
from kernlint.findings import MAX_PAIRS, Fault
from kernlint.font.direction import FIRST, Pair, Side, paired, position_of
from kernlint.font.roles import COMMON
from kernlint.measure.font import MeasuredFont


def margin_pairs(survey: Survey, glyph: str, side: Side) -> tuple[tuple[Pair, ...], Reach, bool]:
    """The side's commonest pairs, all that it is in, and whether they run right to left."""
    font, role = survey.font, survey.font.roles[glyph]
    is_common = role.script == COMMON and bool(font.encoded_letters)
    rtl = all(font.roles[name].rtl for name in font.encoded_letters) if is_common else role.rtl
    partners = [name for name in font.encoded_letters if font.roles[name].rtl == rtl]
    position = position_of(side, rtl)
    reach = Reach([glyph], partners) if position == FIRST else Reach(partners, [glyph])
    shares = survey.usage.shares(reach.firsts, reach.seconds).ravel()
    commonest = [partners[at] for at in np.argsort(-shares, kind="stable")[:MAX_PAIRS] if shares[at]]
    return tuple(paired(glyph, position, partner) for partner in commonest or font.references_of(glyph)), reach, rtl


def margin_fault(survey: Survey, glyph: str, side: Side, shift: float) -> tuple[Fault, Reach]:
    """`shift` is the white to add, in font units."""
    font, (pairs, reach, rtl) = survey.font, margin_pairs(survey, glyph, side)
    current = round(font.margin(glyph, side))
    fault = Fault(
        pairs=pairs,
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

from collections.abc import Iterator

import numpy as np

from kernlint.analysis.evidence import Evidence, Suspect
from kernlint.analysis.inspection import Inspection
from kernlint.findings import Concern, Fault
from kernlint.measure.font import REFERENCE_LETTERS, TRAINED_SCRIPTS, MeasuredFont
from kernlint.rules.rule import Rule

# A least-squares fit of the space's logarithm to the training fonts. Lengths are in ems.
USUAL_SPACE, USUAL_N, USUAL_WHITE = 0.245, 0.571, 0.155
WIDTH_POWER, WHITE_SLOPE = 0.4, 1.14
SPREAD = 0.17
WORD_SPACES = " \N{NO-BREAK SPACE}"
SHARE = 0.15  # of running text


def check(inspection: Inspection) -> Iterator[Evidence]:
    font = inspection.font
    space, n = font.master.cmap.get(" "), font.reference_glyphs()[2]
    if space and not font.monospaced and font.roles[n].text in (REFERENCE_LETTERS[x][2] for x in TRAINED_SCRIPTS):
        width, expected = font.master.glyphs[space].advance, _expected_width(font, n)
        signs = {"departure": min(abs(np.log(max(width, 1) / expected)) / SPREAD, 6)}
        size = abs(expected - width) / font.master.units_per_em
        yield Evidence("word space", signs, [size], [SHARE], lambda _: _describe(inspection, space, n, expected))


def _expected_width(font: MeasuredFont, n: str) -> float:
    em = font.master.units_per_em
    width, white = font.master.glyphs[n].advance / em, font.reference_white([n])[0] * font.frame.cap_height / em
    return float(em * USUAL_SPACE * (width / USUAL_N) ** WIDTH_POWER * np.exp(WHITE_SLOPE * (white - USUAL_WHITE)))


def _describe(inspection: Inspection, space: str, n: str, expected: float) -> Suspect:
    master = inspection.master
    width, suggested = round(master.glyphs[space].advance), inspection.rounding.nearest(expected)
    others = {master.cmap.get(character, space) for character in WORD_SPACES} - {space}
    fault = Fault(
        pairs=((space, n),) if space in inspection.font.profiles.index else (),
        glyph=space,
        side="right",
        current=width,
        suggested=suggested,
        companions=tuple(name for name in others if round(master.glyphs[name].advance) == width),
    )
    problem = f"the word space looks {'narrow' if suggested > width else 'wide'} for letters of this width and fit"
    return Suspect(fault, problem, f"{width} now, about {suggested} expected", word="in a row")


RULE = Rule(
    name="word-space",
    concern=Concern.MARGIN,
    summary="The word space is far narrower or wider than other designers make it.",
    rationale="""
        Words run together, or a line falls apart. The width is compared with that in a thousand other fonts, allowing
        for the width of this font's n and for its fit. Kerning that closes a space, as in f, space, T, is found by
        `collision`.
    """,
    false_alarms="A display face that is meant to be set tight or wide.",
    fix="Change the width of the space, and of the no-break space with it.",
    check=check,
)

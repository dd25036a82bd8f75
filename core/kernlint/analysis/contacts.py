"""The pairs whose ink may meet, by their side profiles, and what brings each contact about."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kernlint.analysis.survey import Survey
from kernlint.arrays import Bools, Floats, Ints
from kernlint.font.direction import FIRST, POSITIONS, SECOND, Pair
from kernlint.font.roles import COMMON, LETTERS, Kind
from kernlint.language.words import listed_scripts
from kernlint.measure.contact import least_gaps
from kernlint.measure.font import MODELLED_SCRIPTS, MeasuredFont
from kernlint.measure.profiles import BAND_HEIGHTS

# In cap heights.
NEARLY_TOUCHING = 0.01
KERNED_CLOSE, APOSTROPHE_CLOSE = 0.025, 0.09
SERIF_REACH, CROSSBAR_REACH = 0.11, 0.25
SERIF_OVERLAP = 0.09
CLEAR_MARGIN = 0.03
DEEPEST_CONTACT = 0.25  # deeper ones look no worse
MADE_TO_TOUCH = set("_‿⁀‾¯⁄∕―—⸺⸻\N{ARABIC TATWEEL}")
QUOTES = set("'’‘“”\"ʼ")
CROSSBARRED = set("ftŧ")
NARROW_CHARACTERS = " .,’'·-"
POSITIONAL_TAGS = {"init", "medi", "fina", "isol"}
JOINING_SCRIPTS = ("Syrc", "Nkoo", "Mong", "Mand", "Adlm", "Rohg", "Ogam")
GROSS_OVERLAP = 0.06  # in cap heights
RAREST_CONTACT = 5e-8  # of running text: a contact is a fact, however seldom it is seen
TORN_OPEN = 0.14  # of the em: this much kerning between two letters reads as a space
WOULD_TEAR = "kerning them apart would tear the word open, so draw a narrower form or a contextual alternate"
ROWS_AT_ONCE = 256
MOST_CONTACTS = 8000


@dataclass(frozen=True)
class Contacts:
    """An item for each pair. Lengths are in cap heights."""

    rtl: bool
    glyphs: list[str]
    firsts: Ints
    seconds: Ints
    overlaps: Floats
    kerns: Floats
    by_kerning: Bools
    by_accent: Bools
    nearness: Floats
    """The distance at which each pair nearly touches."""
    apostrophe: Bools
    """Whether it is a quote beside an accent, which reads as one mark long before they touch."""
    shares: Floats

    def pair(self, at: int) -> Pair:
        return self.glyphs[self.firsts[at]], self.glyphs[self.seconds[at]]

    def glyphs_at(self, position: int) -> Ints:
        return self.firsts if position == FIRST else self.seconds

    @cached_property
    def sizes(self) -> Floats:
        """Kerning that closes the whole gap of two plain glyphs is a large error, however little they overlap."""
        closed = -self.kerns / 2 * (self.by_kerning & ~self.by_accent)
        return np.clip(self.overlaps + CLEAR_MARGIN + self.nearness, CLEAR_MARGIN, DEEPEST_CONTACT) + closed

    @cached_property
    def prominence(self) -> Floats:
        """How much each would be noticed, for choosing among those with one cause."""
        seen = (self.shares + RAREST_CONTACT / 50) ** 0.3 * np.where(self.shares > 0, 1, 0.05)
        return self.sizes * seen * np.where(self.overlaps > 0, 1, 0.4) * np.where(self.by_kerning, 2, 1)


def clear_gap(font: MeasuredFont) -> float:
    """The white that a mended collision is to have, in font units."""
    return min(CLEAR_MARGIN, 3 * near_distance(font)) * font.frame.cap_height


def near_distance(font: MeasuredFont) -> float:
    """How close is nearly touching; less in a font that is tight throughout."""
    return min(max(usual_gap(font) / 8, 0.001), NEARLY_TOUCHING)


def usual_gap(font: MeasuredFont) -> float:
    """Between two round letters, in cap heights."""
    return font.round_letter_gap / font.frame.cap_height


def find_contacts(survey: Survey, rtl: bool) -> Contacts:
    """Those that the design makes on purpose are left out."""
    font, glyphs, near = survey.font, collidable_glyphs(survey.font, rtl), near_distance(survey.font)
    facing = [font.facing(glyphs, position, rtl) for position in POSITIONS]
    is_quote = np.array([font.roles[name].text in QUOTES for name in glyphs], bool)
    is_accented = np.array([name in font.base_letters for name in glyphs], bool)
    kerned_close = float(np.clip(usual_gap(font) / 6, near, KERNED_CLOSE))
    apostrophe_close = float(np.clip(usual_gap(font) * 0.45, near, APOSTROPHE_CLOSE))
    watched = np.where(is_quote, 2 * apostrophe_close, kerned_close)
    firsts, seconds, kerns, shares = _nominate(survey, glyphs, facing, watched, rtl)
    gaps = facing[FIRST][firsts] + facing[SECOND][seconds] + kerns[:, None]
    overlaps = -gaps.min(axis=1, initial=np.inf)

    bare_firsts, bare_seconds = (font.facing(glyphs, position, rtl, bare=True) for position in POSITIONS)
    bare_gaps = (bare_firsts[firsts] + bare_seconds[seconds]).min(axis=1, initial=np.inf) + kerns
    by_accent = bare_gaps > -overlaps + near
    by_kerning = (kerns < 0) & (-overlaps - kerns > kerned_close)
    apostrophe = by_accent & ((is_quote[firsts] & is_accented[seconds]) | (is_accented[firsts] & is_quote[seconds]))
    nearness = np.select([apostrophe & (kerns < 0), by_kerning], [apostrophe_close, kerned_close], near)

    kinds = np.array([font.roles[name].kind for name in glyphs], int)
    both_letters = np.isin(kinds, LETTERS)[firsts] & np.isin(kinds, LETTERS)[seconds]
    meeting = gaps < nearness[:, None]
    on_serifs = ~meeting[:, ~_serif_bands(font)].any(axis=1) & (overlaps < SERIF_OVERLAP) & ~by_accent
    # A horn or a slash is no serif, even at the height of one.
    bases = [font.base_letters.get(name, name) for name in glyphs]
    base_gaps = font.facing(bases, FIRST, rtl)[firsts] + font.facing(bases, SECOND, rtl)[seconds]
    on_serifs &= base_gaps.min(axis=1, initial=np.inf) + kerns < CLEAR_MARGIN - np.minimum(overlaps, 0)
    by_design = both_letters & on_serifs & ~(by_kerning & (overlaps > CLEAR_MARGIN))
    if not _has_serifs(font):
        by_design &= ~by_kerning
    by_design |= _crossbars_merge(font, glyphs, firsts, seconds, meeting)
    if font.is_joined:
        by_design |= both_letters & ((kinds[firsts] == Kind.LOWER) | (kinds[seconds] == Kind.LOWER)) & ~by_accent
        by_kerning &= ~both_letters
    # The nearest ink may lie above or below, where profiles do not look.
    kept = (overlaps > -nearness * np.where(apostrophe, 2, 1)) & ~by_design
    columns = firsts, seconds, overlaps, kerns, by_kerning, by_accent, nearness, apostrophe, shares
    return Contacts(rtl, glyphs, *(column[kept] for column in columns))


def _crossbars_merge(font: MeasuredFont, glyphs: list[str], firsts: Ints, seconds: Ints, meeting: Bools) -> Bools:
    """As in f f and t t, where the two are drawn to make one stroke."""
    texts = [font.roles[font.base_letters.get(name, name)].text for name in glyphs]
    ends, starts = (np.array([text[at] in CROSSBARRED for text in texts], bool) for at in (-1, 0))
    below = font.frame.x_height / font.frame.cap_height - BAND_HEIGHTS
    off_the_bar = (below < -0.06) | (below > CROSSBAR_REACH)
    return ends[firsts] & starts[seconds] & ~meeting[:, off_the_bar].any(axis=1)


def _has_serifs(font: MeasuredFont) -> bool:
    stem = font.facing(font.reference_glyphs()[:1], SECOND, False)[0, (BAND_HEIGHTS >= 0) & (BAND_HEIGHTS < 0.7)]
    return bool(np.ptp(stem[np.isfinite(stem)]) > CLEAR_MARGIN) if np.isfinite(stem).any() else False


def _serif_bands(font: MeasuredFont) -> Bools:
    """Serifs meet on the lines that letters stand on and reach up to."""
    x_height = font.frame.x_height / font.frame.cap_height
    below = np.array([SERIF_REACH, x_height, 1.0])[:, None] - BAND_HEIGHTS
    return ((below > -0.03) & (below < SERIF_REACH + 0.03)).any(axis=0)


def collidable_glyphs(font: MeasuredFont, rtl: bool) -> list[str]:
    # What only a context brings in stands beside neighbours of that context's choosing.
    contextual = {x.target for x in font.master.substitutions if x.contextual}
    contextual -= {x.target for x in font.master.substitutions if not x.contextual}
    shaped = listed_scripts() - {*MODELLED_SCRIPTS}  # their pairs are met in words

    def can_collide(name: str) -> bool:
        role = font.roles[name]
        if not role.text or role.text in MADE_TO_TOUCH or role.script in JOINING_SCRIPTS or role.script in shaped:
            return False
        is_symbol_ligature = len(role.text) > 1 and not role.text.isalpha()
        if not role.encoded and (name in contextual or role.tags & POSITIONAL_TAGS or is_symbol_ligature):
            return False
        return role.rtl == rtl or role.script == COMMON

    return list(filter(can_collide, font.inked))


def _nominate(
    survey: Survey, glyphs: list[str], facing: list[Floats], watched: Floats, rtl: bool
) -> tuple[Ints, Ints, Floats, Floats]:
    """Glyphs that occur in text meet each other; the rest meet the commonest.

    A pair is nominated if it comes within the distance that is `watched` for either glyph.
    """
    font, usage, kerning = survey.font, survey.usage, survey.master.kerning_for(rtl)
    roles = [font.roles[name] for name in glyphs]
    own = np.array([role.rtl == rtl for role in roles], bool)
    plausible = [
        x.script not in (*MODELLED_SCRIPTS, COMMON) or usage.is_plausible(n) for n, x in zip(glyphs, roles, strict=True)
    ]
    used, rare = np.flatnonzero(plausible), np.flatnonzero(np.logical_not(plausible))
    common = np.flatnonzero(np.isin(glyphs, usage.commonest([glyphs[at] for at in used])))
    blocks = [(used[start : start + ROWS_AT_ONCE], used, True) for start in range(0, len(used), ROWS_AT_ONCE)]
    parts = [[np.zeros(0, int), np.zeros(0, int), np.zeros(0, np.float32), np.zeros(0, np.float32)]]
    for block_rows, block_columns, in_text in (*blocks, (rare, common, False), (common, rare, False)):
        names = [glyphs[at] for at in block_rows], [glyphs[at] for at in block_columns]
        kerns = kerning.matrix(*names) / np.float32(font.frame.cap_height)
        least = least_gaps(facing[FIRST][block_rows], facing[SECOND][block_columns]) + kerns
        close = (least < watched[block_rows, None]) | (least < watched[block_columns])
        places = np.nonzero(close & usage.can_meet(*names) & (own[block_rows, None] | own[block_columns]))
        shares = usage.likely_shares(*names, (places[0], places[1]))
        # A pair that no word list has must overlap grossly; least_gaps errs low by up to another such step.
        kept = np.flatnonzero((shares > 0) | (least[places] < (-2 * GROSS_OVERLAP if in_text else 0)))
        kept = kept[np.argsort(-shares[kept], kind="stable")[:MOST_CONTACTS]]
        rows, columns, kerns = block_rows[places[0][kept]], block_columns[places[1][kept]], kerns[places][kept]
        gaps = (facing[FIRST][rows] + facing[SECOND][columns]).min(axis=1, initial=np.inf) + kerns
        is_close = gaps < np.maximum(watched[rows], watched[columns])
        parts.append([x[is_close] for x in (rows, columns, kerns, shares[kept])])
    firsts, seconds, kerns, shares = map(np.concatenate, zip(*parts, strict=True))
    kept = np.argsort(-shares, kind="stable")[:MOST_CONTACTS]
    return firsts[kept], seconds[kept], kerns[kept], shares[kept]

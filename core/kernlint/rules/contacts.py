"""Nominates the pairs whose ink may meet, and weighs each: how likely a fault, how deep, how common."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from kernlint.analysis.inspection import Inspection
from kernlint.arrays import Bools, Floats, Ints
from kernlint.font.kerning import FIRST, SECOND
from kernlint.font.roles import COMMON, LETTERS, Kind
from kernlint.measure.contact import least_gaps
from kernlint.measure.font import MODELLED_SCRIPTS
from kernlint.measure.profiles import BAND_HEIGHTS
from kernlint.rank.ranking import worth

# In cap heights.
NEARLY_TOUCHING = 0.01
SERIF_REACH = 0.11
SERIF_OVERLAP = 0.09
CLEAR_MARGIN = 0.03
DEEPEST_CONTACT = 0.09  # deeper ones look no worse
JOINED_SHARE = 0.3  # of the pairs of plain small letters
MADE_TO_TOUCH = set("_‿⁀‾¯⁄∕―—⸺⸻\N{ARABIC TATWEEL}")
POSITIONAL_TAGS = {"init", "medi", "fina", "isol"}
JOINING_SCRIPTS = ("Arab", "Syrc", "Nkoo", "Mong", "Mand", "Adlm", "Rohg", "Deva", "Beng", "Guru", "Ogam")
# The log-odds that a contact is a fault, by what brings it about.
BY_KERNING, BY_ACCENT, BY_DRAWING = 0.6, 0.0, -1.0
NOT_QUITE_TOUCHING, IN_A_JOINED_SCRIPT, IN_NO_LANGUAGE = -1.0, -2.0, -3.0
RAREST_CONTACT = 5e-8
ROWS_AT_ONCE = 256
MOST_CONTACTS = 8000


@dataclass(frozen=True)
class Contacts:
    """An item for each pair, the most worth a look first. Lengths are in cap heights."""

    glyphs: list[str]
    firsts: Ints
    seconds: Ints
    overlaps: Floats
    sizes: Floats
    """How large the error is, in font units."""
    by_kerning: Bools
    logits: Floats
    shares: Floats
    merits: Floats


def collidable_glyphs(inspection: Inspection, rtl: bool) -> list[str]:
    font = inspection.font
    # What only a context brings in stands beside neighbours of that context's choosing.
    contextual = {x.target for x in font.master.substitutions if x.contextual}
    contextual -= {x.target for x in font.master.substitutions if not x.contextual}

    def can_collide(name: str) -> bool:
        role = font.roles[name]
        if not role.text or role.text in MADE_TO_TOUCH or role.script in JOINING_SCRIPTS:
            return False
        if not role.encoded and (
            name in contextual or role.tags & POSITIONAL_TAGS or not (len(role.text) == 1 or role.text.isalpha())
        ):
            return False
        return role.rtl == rtl or role.script == COMMON

    return list(filter(can_collide, font.inked))


def clear_gap(inspection: Inspection) -> float:
    """The white that a mended collision is to have, in font units."""
    return min(CLEAR_MARGIN, 3 * near_distance(inspection)) * inspection.font.frame.cap_height


def near_distance(inspection: Inspection) -> float:
    """How close is nearly touching; less in a font that is tight throughout."""
    round_letter = inspection.font.reference_glyphs()[3:]
    usual = inspection.font.clearance(round_letter, round_letter, kerned=False)[0, 0] / inspection.font.frame.cap_height
    return float(np.clip(usual / 8, 0.001, NEARLY_TOUCHING))


def is_joined(inspection: Inspection) -> bool:
    font = inspection.font
    for alphabet in ("acehilmnorstu", "аеиклмнопрст", "αεηικμνοπστ"):
        letters = [name for name in map(font.master.cmap.get, alphabet) if name in font.profiles.index]
        if len(letters) >= 6:
            return bool((font.clearance(letters, letters) <= 0).mean() > JOINED_SHARE)
    return False


def find_contacts(inspection: Inspection, rtl: bool) -> Contacts:
    font, glyphs = inspection.font, collidable_glyphs(inspection, rtl)
    rows, near = font.profiles.rows(glyphs), near_distance(inspection)
    facing = [font.sides[position ^ rtl][rows] for position in (FIRST, SECOND)]
    firsts, seconds, kerns, shares = _nominate(inspection, glyphs, facing, near, rtl)
    unused = shares == 0
    shares = shares + RAREST_CONTACT  # a contact is a fact, however seldom it is seen
    gaps = facing[FIRST][firsts] + facing[SECOND][seconds] + kerns[:, None]
    overlaps = -gaps.min(axis=1, initial=np.inf)

    roles = [font.roles[name] for name in glyphs]
    letters = np.array([role.kind in LETTERS for role in roles], bool)
    both_letters = letters[firsts] & letters[seconds]
    bare = [font.bare_sides[position ^ rtl][rows] for position in (FIRST, SECOND)]
    by_accent = (bare[FIRST][firsts] + bare[SECOND][seconds]).min(axis=1, initial=np.inf) + kerns > -overlaps + near
    by_kerning = (kerns < 0) & (-overlaps - kerns > near)

    # Serifs meet on the lines that letters stand on and reach up to; joins run anywhere in the body.
    x_height = font.frame.x_height / font.frame.cap_height
    below = np.array([SERIF_REACH, x_height, 1.0])[:, None] - BAND_HEIGHTS
    serif_bands = ((below > -0.03) & (below < SERIF_REACH + 0.03)).any(axis=0)
    on_serifs = ~(gaps[:, ~serif_bands] < near).any(axis=1) & (overlaps < SERIF_OVERLAP) & ~by_accent
    by_design = both_letters & on_serifs & ~(by_kerning & (overlaps > CLEAR_MARGIN))
    logits = np.where(by_kerning, BY_KERNING, np.where(by_accent, BY_ACCENT, BY_DRAWING))
    logits = logits + NOT_QUITE_TOUCHING * (overlaps <= 0) + IN_NO_LANGUAGE * unused
    if is_joined(inspection):
        small = np.array([role.kind is Kind.LOWER for role in roles], bool)
        by_design |= both_letters & (small[firsts] | small[seconds]) & ~by_accent
        by_kerning = by_kerning & ~both_letters
        logits += IN_A_JOINED_SCRIPT

    # Kerning that closes the whole gap of two plain glyphs is a large error, however little they overlap.
    sizes = np.minimum(overlaps + CLEAR_MARGIN, DEEPEST_CONTACT) - kerns / 2 * (by_kerning & ~by_accent)
    sizes = sizes * font.frame.cap_height
    merits = worth(logits, sizes / font.master.units_per_em, shares)
    kept = np.flatnonzero((overlaps > -near) & ~by_design)
    kept = kept[np.argsort(-merits[kept], kind="stable")]
    columns: tuple[Any, ...] = firsts, seconds, overlaps, sizes, by_kerning, logits, shares, merits
    return Contacts(glyphs, *(column[kept] for column in columns))


def _nominate(
    inspection: Inspection, glyphs: list[str], facing: list[Floats], near: float, rtl: bool
) -> tuple[Ints, Ints, Floats, Floats]:
    """Glyphs that occur in text meet each other; the rest meet the commonest."""
    font, usage, kerning = inspection.font, inspection.audience.general, inspection.master.kerning_for(rtl)
    roles = [font.roles[name] for name in glyphs]
    own = np.array([role.rtl == rtl for role in roles], bool)
    plausible = [
        x.script not in (*MODELLED_SCRIPTS, COMMON) or usage.is_plausible(n) for n, x in zip(glyphs, roles, strict=True)
    ]
    used, rare = np.flatnonzero(plausible), np.flatnonzero(np.logical_not(plausible))
    common = np.flatnonzero(np.isin(glyphs, inspection.commonest([glyphs[at] for at in used])))
    blocks = [(used[start : start + ROWS_AT_ONCE], used, True) for start in range(0, len(used), ROWS_AT_ONCE)]
    blocks += [] if inspection.audience.narrowed else [(rare, common, False), (common, rare, False)]
    parts = [[np.zeros(0, int), np.zeros(0, int), np.zeros(0, np.float32), np.zeros(0, np.float32)]]
    for block_rows, block_columns, in_text in blocks:
        names = [glyphs[at] for at in block_rows], [glyphs[at] for at in block_columns]
        kerns = kerning.matrix(*names) / np.float32(font.frame.cap_height)
        close = least_gaps(facing[FIRST][block_rows], facing[SECOND][block_columns]) + kerns < near
        places = np.nonzero(close & usage.can_meet(*names) & (own[block_rows, None] | own[block_columns]))
        shares = inspection.audience.likely_shares(*names, (places[0], places[1]))
        kept = np.argsort(-shares, kind="stable")[: np.count_nonzero(shares) if in_text else MOST_CONTACTS]
        rows, columns, kerns = block_rows[places[0][kept]], block_columns[places[1][kept]], kerns[places][kept]
        touching = (facing[FIRST][rows] + facing[SECOND][columns]).min(axis=1, initial=np.inf) + kerns < near
        parts.append([x[touching] for x in (rows, columns, kerns, shares[kept])])
    firsts, seconds, kerns, shares = map(np.concatenate, zip(*parts, strict=True))
    kept = np.argsort(-shares, kind="stable")[:MOST_CONTACTS]
    return firsts[kept], seconds[kept], kerns[kept], shares[kept]

"""Nominates the pairs whose ink may meet, and weighs each: how likely a fault, how deep, how common."""

from dataclasses import dataclass

import numpy as np

from kernlint.arrays import Bools, Floats, Ints
from kernlint.font.kerning import FIRST, SECOND
from kernlint.font.roles import COMMON, LETTERS, Kind
from kernlint.inspection import Inspection
from kernlint.measure.contact import least_gaps
from kernlint.measure.font import MODELLED_SCRIPTS
from kernlint.measure.profiles import BAND_HEIGHTS
from kernlint.ranking import worth

# In cap heights.
NEARLY_TOUCHING = 0.01
SERIF_REACH = 0.11
SERIF_OVERLAP = 0.09
CLEAR_MARGIN = 0.03
JOINED_SHARE = 0.3  # of the pairs of plain small letters
MADE_TO_TOUCH = set("_‿⁀‾¯⁄∕―—⸺⸻")
POSITIONAL_TAGS = {"init", "medi", "fina", "isol"}
JOINING_SCRIPTS = ("Arab", "Syrc", "Nkoo", "Mong", "Mand", "Adlm", "Rohg", "Deva", "Beng", "Guru", "Ogam")
# The log-odds that a contact is a fault, by what brings it about.
BY_KERNING, BY_ACCENT, BY_DRAWING = 0.6, 0.0, -1.0
NOT_QUITE_TOUCHING, IN_A_JOINED_SCRIPT = -1.0, -2.0
RAREST_CONTACT = 5e-8
ROWS_AT_ONCE = 512
MOST_CONTACTS = 20_000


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
    inked = np.isfinite(font.profiles.left).any(axis=1)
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
        used = role.script not in (*MODELLED_SCRIPTS, COMMON) or inspection.audience.general.is_plausible(name)
        return used and (role.rtl == rtl or role.script == COMMON)

    return [name for name, has_ink in zip(font.profiles.names, inked, strict=True) if has_ink and can_collide(name)]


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
    logits = logits + NOT_QUITE_TOUCHING * (overlaps <= 0)
    if is_joined(inspection):
        small = np.array([role.kind is Kind.LOWER for role in roles], bool)
        by_design |= both_letters & (small[firsts] | small[seconds]) & ~by_accent
        by_kerning = by_kerning & ~both_letters
        logits += IN_A_JOINED_SCRIPT

    # Kerning that closes the whole gap of two plain glyphs is a large error, however little they overlap.
    sizes = (overlaps + CLEAR_MARGIN - kerns / 2 * (by_kerning & ~by_accent)) * font.frame.cap_height
    merits = worth(logits, sizes / font.master.units_per_em, shares)
    kept = np.flatnonzero((overlaps > -near) & ~by_design)
    kept = kept[np.argsort(-merits[kept], kind="stable")]
    return Contacts(glyphs, *(x[kept] for x in (firsts, seconds, overlaps, sizes, by_kerning, logits, shares, merits)))


def _nominate(
    inspection: Inspection, glyphs: list[str], facing: list[Floats], near: float, rtl: bool
) -> tuple[Ints, Ints, Floats, Floats]:
    font, kerning = inspection.font, inspection.master.kerning_for(rtl)
    own = np.array([font.roles[name].rtl == rtl for name in glyphs], bool)
    parts = [[np.zeros(0, int), np.zeros(0, int), np.zeros(0, np.float32), np.zeros(0, np.float32)]]
    for start in range(0, len(glyphs), ROWS_AT_ONCE):
        block = slice(start, start + ROWS_AT_ONCE)
        kerns = kerning.matrix(glyphs[block], glyphs) / np.float32(font.frame.cap_height)
        shares = inspection.audience.likely_shares(glyphs[block], glyphs)
        close = (least_gaps(facing[FIRST][block], facing[SECOND]) + kerns < near) & (shares > 0)
        rows, columns = np.nonzero(close & (own[block, None] | own))
        touching = (facing[FIRST][rows + start] + facing[SECOND][columns]).min(axis=1) + kerns[rows, columns] < near
        rows, columns = rows[touching], columns[touching]
        parts.append([rows + start, columns, kerns[rows, columns], shares[rows, columns]])
    firsts, seconds, kerns, shares = map(np.concatenate, zip(*parts, strict=True))
    kept = np.argsort(-shares, kind="stable")[:MOST_CONTACTS]
    return firsts[kept], seconds[kept], kerns[kept], shares[kept]

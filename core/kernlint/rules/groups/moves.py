"""Evidence on glyphs that need another group, for the two rules on membership."""

from collections.abc import Iterator

import numpy as np

from kernlint.analysis.evidence import Evidence, Reach, Signs, Suspect
from kernlint.analysis.inspection import Inspection
from kernlint.analysis.judged import SUREST_LOGIT
from kernlint.analysis.labels import Labels
from kernlint.analysis.memberships import MisplacedGlyph, MisplacedGlyphs
from kernlint.arrays import Ints
from kernlint.findings import MAX_PAIRS, Change, Fault
from kernlint.font.direction import Regrouping, facing_side, paired
from kernlint.predict.memberships import TWIN, Memberships
from kernlint.wording import key_label, some, units


def move_evidence(inspection: Inspection, grouped: bool) -> Iterator[Evidence]:
    """For the glyphs that are in a group now, or for those that are in none."""
    moves = [move for move in inspection.misplaced_glyphs if move.is_grouped == grouped]
    signs: Signs = {
        "model": np.clip([move.lead.logit for move in moves], -SUREST_LOGIT, SUREST_LOGIT),
        "several": [bool(move.companions) for move in moves],
        "grouped": grouped,
        "accented": [move.sides.accented[move.lead.glyph] for move in moves],
    }
    sizes = [error_size(move.lead) for move in moves]
    shares = [move.lead.shares.sum() for move in moves]
    yield Evidence("group", signs, sizes, shares, lambda at: describe_move(inspection.labels, moves[at]))


def error_size(misplaced: MisplacedGlyph) -> float:
    """In ems."""
    return float(misplaced.changes[_telling_partners(misplaced)[:3]].mean())


def _telling_partners(misplaced: MisplacedGlyph) -> Ints:
    order = np.argsort(-misplaced.changes * misplaced.shares**0.2, kind="stable")
    return order[: np.count_nonzero(misplaced.changes)]


def describe_move(labels: Labels, move: MisplacedGlyphs) -> Suspect:
    sides, lead = move.sides, move.lead
    name, home = sides.glyphs[lead.glyph], sides.keys[lead.twin]
    companions = [sides.glyphs[each.glyph] for each in move.companions]
    partners = _telling_partners(lead)
    current, suggested = (round(float(values[partners[0]]), 1) for values in (lead.values, lead.wanted))
    group = home if sides.grouped[lead.twin] else None
    is_move = move.is_grouped or group is not None
    fault = Fault(
        pairs=tuple(paired(name, sides.position, sides.partners[at]) for at in partners[:MAX_PAIRS]),
        glyph=name,
        side=facing_side(sides.position, sides.rtl),
        current=current,
        suggested=suggested,
        pair_count=len(partners),
        rtl=sides.rtl,
        group=group,
        companions=tuple(companions),
        regroupings=tuple(Regrouping(x, sides.position, sides.rtl, group) for x in (name, *companions) if is_move),
        changes=() if is_move else _copied_entries(sides, home, [name, *companions]),
    )
    consequence = f"{labels.run(fault.pairs[0])} is {units(current)} where it would be {units(suggested)}"
    others = f"{'likewise' if move.is_grouped else 'also left out:'} {some(list(map(labels.glyph, companions)))}"
    changed = sides.by_glyph(np.stack([each.changes for each in (lead, *move.companions)])) > 0
    return Suspect(
        fault,
        f"{_mismatch(labels, move)}; {consequence}",
        also=others if companions else "",
        reach=Reach(*sides.with_partners([name, *companions]), changed),
        family_topic=f"{fault.side} {sides.keys[lead.glyph] if move.is_grouped else ''} {home}",
    )


def _mismatch(labels: Labels, move: MisplacedGlyphs) -> str:
    sides, glyph, twin = move.sides, move.lead.glyph, move.lead.twin
    label, side = labels.glyph(sides.glyphs[glyph]), facing_side(sides.position, sides.rtl)
    verb = "matches" if sides.distances_apart(glyph, twin) < TWIN else "is like"
    likeness = f"{verb} {labels.glyph(sides.glyphs[twin])}"
    if sides.grouped[twin]:
        likeness += f" in {key_label(sides.keys[twin])}"
    if move.is_grouped:
        return f"{label} is in {key_label(sides.keys[glyph])}, but its {side} side {likeness}"
    if sides.grouped[twin]:
        return f"{label} is in no {side} group, but that side {likeness}"
    return f"{label} is unkerned on its {side}, but that side {likeness}, which is kerned"


def _copied_entries(sides: Memberships, twin: str, names: list[str]) -> tuple[Change, ...]:
    """A twin that is in no group has none to join."""
    entries = sides.kerning.partners[sides.position][twin].items()
    return tuple(Change(paired(name, sides.position, partner), value) for name in names for partner, value in entries)

"""Turns the group model's verdicts into findings, for the two rules on membership."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from kernlint.analysis.inspection import Inspection, once
from kernlint.arrays import chances
from kernlint.findings import MAX_PAIRS, Change, Finding, Side
from kernlint.font.kerning import FIRST, SECOND
from kernlint.predict.memberships import TWIN, Memberships
from kernlint.predict.moves import NOTICEABLE, Moves, find_moves
from kernlint.rank.ranking import LEAST_CONFIDENCE, MOST_SLIP_BONUS, WORTH_LISTING, Candidate, with_habit, worth
from kernlint.wording import key_label, some, units

WRONG_GROUP, MISSING_GROUP = "wrong-group", "missing-group"
OTHERS_TOO = {WRONG_GROUP: "likewise", MISSING_GROUP: "also left out:"}
MOST_WEIGHED = 200
# A font that has left out many sets of glyphs has not slipped; it has not grouped them yet. A few findings say so.
LONE_HABIT_WEIGHT, SET_HABIT_WEIGHT = 0.9, 1.8


def side_name(position: int, rtl: bool) -> Side:
    return "right" if (position == FIRST) != rtl else "left"


def membership_findings(inspection: Inspection, rule: str) -> list[Candidate]:
    found = [candidate for candidate in _all_findings(inspection) if candidate.finding.rule == rule]
    lone, sets = ([x for x in found if bool(x.finding.companions) == several] for several in (False, True))
    return with_habit(lone, LONE_HABIT_WEIGHT) + with_habit(sets, SET_HABIT_WEIGHT)


@once
def _all_findings(inspection: Inspection) -> list[Candidate]:
    found: list[Candidate] = []
    for rtl in () if inspection.monospaced else inspection.directions:
        kerning = inspection.master.kerning_for(rtl)
        for position in (FIRST, SECOND) if kerning.entries else ():
            sides = Memberships(inspection.font, inspection.audience.general, kerning, position, rtl)
            if moves := find_moves(inspection.models, sides):
                found += _by_move(inspection, _misplaced(inspection, sides, moves))
    return found


def _misplaced(inspection: Inspection, sides: Memberships, moves: Moves) -> Iterator[tuple[object, Candidate]]:
    """Each suspect glyph's finding, and what it has in common with others that need the same move."""
    (choices,) = inspection.models.groups(*moves.inputs)
    logits, best = np.logaddexp.reduce(choices, axis=1), (np.arange(len(choices)), choices.argmax(axis=1))
    names, wanted = [sides.glyphs[glyph] for glyph in moves.glyphs], moves.wanted[best]
    shares = sides.by_glyph(inspection.audience.likely_shares(*sides.with_partners(names)))
    changes = np.abs(wanted - moves.values) / inspection.master.units_per_em
    changes *= (changes >= NOTICEABLE) & (shares > 0)
    shares *= changes > 0
    merits = worth(logits, changes.max(axis=1), shares.sum(axis=1))
    telling_rows = changes.any(axis=1)
    if inspection.options.top is None:  # one too weak for a finding of its own may still join another's
        telling_rows &= (merits > WORTH_LISTING - MOST_SLIP_BONUS) & (chances(logits) > LEAST_CONFIDENCE / 2)
    order = np.argsort(-merits, kind="stable")
    for row in order[telling_rows[order]][:MOST_WEIGHED].tolist():
        count = np.count_nonzero(changes[row])
        telling = np.argsort(-changes[row] * shares[row] ** 0.2, kind="stable")[: min(count, MAX_PAIRS)]
        pairs = tuple((names[row], sides.partners[at])[:: 1 if sides.position == FIRST else -1] for at in telling)
        current, suggested = (round(float(x[row, telling[0]]), 1) for x in (moves.values, wanted))
        glyph, twin = moves.glyphs[row], moves.twins[best][row]
        finding = _diagnosis(inspection, sides, glyph, twin)
        consequence = f"{inspection.labels(pairs[0])} is {units(current)} where it would be {units(suggested)}"
        finding = replace(
            finding,
            message=f"{finding.message}; {consequence}{inspection.in_word(pairs[0])}",
            pairs=pairs,
            current=current,
            suggested=suggested,
            pair_count=int(count),
            word=inspection.audience.example(*pairs[0]),
        )
        size = float(changes[row, telling[:3]].mean()) * inspection.master.units_per_em
        move = sides.grouped[glyph] and sides.keys[glyph], sides.keys[twin]
        yield move, inspection.candidate(finding, float(logits[row]), size, float(shares[row].sum()))


def _diagnosis(inspection: Inspection, sides: Memberships, glyph: int, twin: int) -> Finding:
    name, home, side = sides.glyphs[glyph], sides.keys[twin], side_name(sides.position, sides.rtl)
    label, group = inspection.label(name), home if sides.grouped[twin] else None
    verb = "matches" if sides.distances_apart(glyph, twin) < TWIN else "is like"
    likeness = f"{verb} {inspection.label(sides.glyphs[twin])}" + (f" in {key_label(home)}" if group else "")
    changes: tuple[Change, ...] = ()
    if sides.grouped[glyph]:
        rule, message = WRONG_GROUP, f"{label} is in {key_label(sides.keys[glyph])}, but its {side} side {likeness}"
    elif group:
        rule, message = MISSING_GROUP, f"{label} is in no {side} group, but that side {likeness}"
    else:
        rule, message = MISSING_GROUP, f"{label} is unkerned on its {side}, but that side {likeness}, which is kerned"
        copies = sides.kerning.partners[sides.position][home].items()
        changes = tuple(Change((other, name) if sides.position else (name, other), value) for other, value in copies)
    return Finding(
        rule=rule, confidence=0, message=message, glyph=name, side=side, group=group, rtl=sides.rtl, changes=changes
    )


def _by_move(inspection: Inspection, candidates: Iterable[tuple[object, Candidate]]) -> Iterator[Candidate]:
    """One finding for the glyphs that need the same move; the one most worth a look stands for the others."""
    together: dict[object, list[Candidate]] = {}
    for move, candidate in candidates:
        together.setdefault(move, []).append(candidate)
    for members in together.values():
        lead, *others = sorted(members, key=lambda candidate: -candidate.worth)
        likely = [x.finding for x in others if x.finding.confidence > min(lead.finding.confidence / 2, 0.3)]
        names, message = tuple(finding.glyph or "" for finding in likely), lead.finding.message
        if names:
            message += f"; {OTHERS_TOO[lead.finding.rule]} {some(list(map(inspection.label, names)))}"
        changes = tuple(change for finding in (lead.finding, *likely) for change in finding.changes)
        finding = replace(lead.finding, message=message, companions=names, changes=changes)
        yield replace(lead, finding=finding, exposure=float(not names))

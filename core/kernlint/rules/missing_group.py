from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from kernlint.findings import Change
from kernlint.inspection import Inspection
from kernlint.ranking import Candidate, with_habit
from kernlint.rules.memberships import TWIN, Memberships, all_memberships, by_group, side_name
from kernlint.rules.rule import Rule
from kernlint.wording import key_label

# The log-odds of a fault, by what the glyph has in common with its twin, and what speaks against one.
SAME_LETTER, SAME_SHAPE, SIMILAR_SHAPE = 1.5, 0.0, -1.5
OTHER_SCRIPT, KERNED_BY_ITSELF, UNENCODED, PROTRUDING_ACCENT = -0.7, -2.5, -1.0, -3.0
GAIN_WEIGHT = 2.5
SAME_LETTER_DISTANCE, SIMILAR_DISTANCE = 0.05, 0.1
HABIT_WEIGHT = 1.6  # a font that has left out many glyphs has not slipped; it has not grouped them yet


def check(inspection: Inspection) -> list[Candidate]:
    found = [
        x for sides in all_memberships(inspection) for x in by_group(inspection, _left_out(sides), "also left out:")
    ]
    return with_habit(found, HABIT_WEIGHT)


def _left_out(sides: Memberships) -> Iterator[tuple[str, Candidate]]:
    inspection, glyphs = sides.inspection, np.flatnonzero(~sides.grouped & sides.used)
    distances, same_letter = sides.distances[glyphs], sides.letters[glyphs, None] == sides.letters
    same_letter &= distances < SAME_LETTER_DISTANCE
    logits = np.select([same_letter, distances < TWIN], [SAME_LETTER, SAME_SHAPE], SIMILAR_SHAPE) - 10 * distances
    logits += OTHER_SCRIPT * (sides.scripts[glyphs, None] != sides.scripts) + PROTRUDING_ACCENT * sides.protrudes
    # A glyph that has kerning of its own can only lack its twins' group; one that has none may lack any kerning.
    unkerned = ~sides.kerned[glyphs, None]
    fitting = sides.kerned & (sides.kinds[glyphs, None] == sides.kinds) & (distances < SIMILAR_DISTANCE)
    fitting &= unkerned | (sides.grouped & (logits > SIMILAR_SHAPE))
    twins = np.where(fitting, logits - 0.5 * ~sides.grouped - np.arange(len(sides.glyphs)) * 1e-4, -np.inf).argmax(
        axis=1
    )
    rows = np.flatnonzero(fitting.any(axis=1))
    glyphs, twins, logits = glyphs[rows], twins[rows], logits[rows, twins[rows]]
    wanted = sides.values_of(sides.keys[twins].tolist())
    logits += GAIN_WEIGHT * sides.gains(glyphs, wanted) + KERNED_BY_ITSELF * sides.kerned[glyphs]
    logits += PROTRUDING_ACCENT * sides.protrudes[glyphs]
    for glyph, twin, logit, values in zip(glyphs.tolist(), twins.tolist(), logits.tolist(), wanted, strict=True):
        effect = sides.effect(glyph, values)
        if effect is None:
            continue
        name, key, side = sides.glyphs[glyph], str(sides.keys[twin]), side_name(sides.position, sides.rtl)
        likeness = f"that side {sides.likeness(glyph, twin)} {inspection.label(sides.glyphs[twin])}"
        if sides.grouped[twin]:
            problem = f"{inspection.label(name)} is in no {side} group, but {likeness} in {key_label(key)}"
        else:
            problem = f"{inspection.label(name)} is unkerned on its {side}, but {likeness}, which is kerned"
        finding = sides.finding(RULE.name, glyph, problem, key if sides.grouped[twin] else None, effect)
        if not sides.grouped[twin]:
            copies = sides.kerning.partners[sides.position][key].items()
            changes = (
                Change((partner, name) if sides.position else (name, partner), value) for partner, value in copies
            )
            finding = replace(finding, changes=tuple(changes))
        logit += UNENCODED * (not inspection.font.roles[name].encoded)
        yield key, inspection.candidate(finding, logit, effect.size, effect.share)


RULE = Rule(
    name="missing-group",
    summary="A glyph is left out of the group of its twins.",
    rationale="""
        Y goes unkerned while Ý is kerned, or Ą was added after the groups were made. The glyph's side, accents aside,
        matches that of a grouped glyph, and readers meet pairs that the group's kerning would change. The glyphs that
        are missing from one group make one finding.
    """,
    false_alarms="A glyph kept out because its accent or tail needs room, or one that is kerned through entries of its own.",
    fix="Put the glyph in the named group.",
    check=check,
)

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from kernlint.findings import Change
from kernlint.inspection import Inspection
from kernlint.ranking import Candidate, with_habit
from kernlint.rules.memberships import (
    MOST_SUSPECTS,
    TWIN,
    Memberships,
    all_memberships,
    best_of_each,
    by_group,
    side_name,
)
from kernlint.rules.rule import Rule
from kernlint.wording import key_label

# The log-odds of a fault, by what the glyph has in common with its twin, and what speaks against one.
SAME_LETTER, SAME_SHAPE, SIMILAR_SHAPE = 2.4, 0.9, -0.6
OTHER_SCRIPT, KERNED_BY_ITSELF, UNENCODED, PROTRUDING_ACCENT = -0.7, -2.5, -1.0, -3.0
GAIN_WEIGHT = 2.5
SAME_LETTER_DISTANCE, SIMILAR_DISTANCE = 0.05, 0.1
HABIT_WEIGHT = 1.1  # a font that has left out many glyphs has not slipped; it has not grouped them yet


def check(inspection: Inspection) -> list[Candidate]:
    found = [
        x for sides in all_memberships(inspection) for x in by_group(inspection, _left_out(sides), "also left out:")
    ]
    return with_habit(found, HABIT_WEIGHT)


def _left_out(sides: Memberships) -> Iterator[tuple[str, Candidate]]:
    inspection, models = sides.inspection, sides.models
    glyphs = np.flatnonzero(~sides.grouped & sides.used)
    glyphs = glyphs[np.argsort(sides.kerned[glyphs], kind="stable")][:MOST_SUSPECTS]
    distances = sides.distances(glyphs, models)
    rows, columns = np.nonzero((distances < SIMILAR_DISTANCE) & (sides.kinds[glyphs, None] == sides.kinds[models]))
    glyphs, twins, distances = glyphs[rows], models[columns], distances[rows, columns]
    same_letter = (sides.letters[glyphs] == sides.letters[twins]) & (distances < SAME_LETTER_DISTANCE)
    logits = np.select([same_letter, distances < TWIN], [SAME_LETTER, SAME_SHAPE], SIMILAR_SHAPE) - 10 * distances
    logits += (
        OTHER_SCRIPT * (sides.scripts[glyphs] != sides.scripts[twins]) + PROTRUDING_ACCENT * sides.protrudes[twins]
    )
    # A glyph that has kerning of its own can only lack its twins' group; one that has none may lack any kerning.
    fitting = ~sides.kerned[glyphs] | (sides.grouped[twins] & (logits > SIMILAR_SHAPE))
    best = best_of_each(glyphs, logits - 0.5 * ~sides.grouped[twins] - twins * 1e-4, fitting)
    logits += KERNED_BY_ITSELF * sides.kerned[glyphs] + PROTRUDING_ACCENT * sides.protrudes[glyphs]
    for glyph, twin, logit, effect in sides.weigh(glyphs[best], twins[best], logits[best], GAIN_WEIGHT):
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
    false_alarms="A glyph kept out because its accent or tail needs room, or one that has entries of its own.",
    fix="Put the glyph in the named group.",
    check=check,
)

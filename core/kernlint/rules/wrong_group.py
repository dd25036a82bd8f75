from collections.abc import Iterator

import numpy as np

from kernlint.inspection import Inspection
from kernlint.ranking import Candidate, with_habit
from kernlint.rules.memberships import TWIN, Memberships, all_memberships, by_group, side_name
from kernlint.rules.rule import Rule
from kernlint.wording import key_label

UNLIKE = 0.045  # in cap heights, from the nearest other shape in the group
# The log-odds of a fault, by what speaks for another group, and what speaks against a move.
SAME_LETTER_ELSEWHERE, TWIN_ELSEWHERE, NEARER_ELSEWHERE = 1.0, -0.7, -1.5
HAS_EXCEPTIONS, TWIN_IN_GROUP, PROTRUDING_ACCENT, OTHER_SCRIPT = -1.0, -2.0, -3.0, -0.7
CONTRAST_WEIGHT, GAIN_WEIGHT = 1.2, 4.0


def check(inspection: Inspection) -> list[Candidate]:
    return with_habit(
        [x for sides in all_memberships(inspection) for x in by_group(inspection, _misfits(sides), "likewise")]
    )


def _misfits(sides: Memberships) -> Iterator[tuple[str, Candidate]]:
    inspection, groups = sides.inspection, np.unique(sides.keys, return_inverse=True)[1]
    mates = (groups[:, None] == groups) & ~np.eye(len(groups), dtype=bool)
    twin_mates = mates & (sides.distances < TWIN)
    nearest = np.where(mates & ~twin_mates, sides.distances, np.inf).min(axis=1)
    outnumbered = 2 * (twin_mates.sum(axis=1) + 1) <= mates.sum(axis=1) + 1
    glyphs = np.flatnonzero(sides.grouped & sides.used & (nearest > UNLIKE) & outnumbered)
    distances, own = sides.distances[glyphs], nearest[glyphs, None]
    same_letter = (sides.letters[glyphs, None] == sides.letters) & (distances < UNLIKE)
    logits = np.select([same_letter, distances < TWIN], [SAME_LETTER_ELSEWHERE, TWIN_ELSEWHERE], NEARER_ELSEWHERE)
    logits += CONTRAST_WEIGHT * np.log(own / (distances + UNLIKE) / 1.5) + PROTRUDING_ACCENT * sides.protrudes
    logits += OTHER_SCRIPT * (sides.scripts[glyphs, None] != sides.scripts)
    fitting = (groups[glyphs, None] != groups) & (sides.kinds[glyphs, None] == sides.kinds) & sides.grouped
    fitting &= distances < own / 1.3
    twins = np.where(fitting, logits - np.arange(len(groups)) * 1e-4, -np.inf).argmax(axis=1)
    rows = np.flatnonzero(fitting.any(axis=1))
    glyphs, twins, logits = glyphs[rows], twins[rows], logits[rows, twins[rows]]
    wanted = sides.values_of(sides.keys[twins].tolist())
    logits += GAIN_WEIGHT * sides.gains(glyphs, wanted) + PROTRUDING_ACCENT * sides.protrudes[glyphs]
    logits += TWIN_IN_GROUP * twin_mates[glyphs].any(axis=1)
    for glyph, twin, logit, values in zip(glyphs.tolist(), twins.tolist(), logits.tolist(), wanted, strict=True):
        effect = sides.effect(glyph, values)
        if effect is None:
            continue
        name, (old, new) = sides.glyphs[glyph], sides.keys[[glyph, twin]].tolist()
        problem = (
            f"{inspection.label(name)} is in {key_label(old)}, but its {side_name(sides.position, sides.rtl)} side "
        )
        problem += f"{sides.likeness(glyph, twin)} {inspection.label(sides.glyphs[twin])} in {key_label(new)}"
        logit += HAS_EXCEPTIONS * (name in sides.kerning.partners[sides.position])
        finding = sides.finding(RULE.name, glyph, problem, new, effect)
        yield f"{old} {new}", inspection.candidate(finding, logit, effect.size, effect.share)


RULE = Rule(
    name="wrong-group",
    summary="A group member's side does not match its group.",
    rationale="""
        A copied glyph keeps its source's groups, and left and right are easily swapped. The member's side, accents
        aside, is unlike every other in its group and much nearer to a side in another group, whose kerning differs on
        pairs that readers meet.
    """,
    false_alarms="Unlike shapes that share a group to keep the kerning small, and that need nearly the same values.",
    fix="Move the glyph to the named group.",
    check=check,
)

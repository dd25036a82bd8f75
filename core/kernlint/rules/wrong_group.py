from collections.abc import Iterator

import numpy as np

from kernlint.arrays import Bools, Floats, Ints
from kernlint.inspection import Inspection
from kernlint.ranking import Candidate, with_habit
from kernlint.rules.memberships import TWIN, Memberships, all_memberships, best_of_each, by_group, side_name
from kernlint.rules.rule import Rule
from kernlint.wording import key_label

UNLIKE = 0.045  # in cap heights, from the nearest other shape in the group
# The log-odds of a fault, by what speaks for another group, and what speaks against a move.
SAME_LETTER_ELSEWHERE, TWIN_ELSEWHERE, NEARER_ELSEWHERE = 1.4, -0.3, -1.1
HAS_EXCEPTIONS, TWIN_IN_GROUP, PROTRUDING_ACCENT, OTHER_SCRIPT = -1.0, -2.0, -3.0, -0.7
SCRIPTS_KEPT_APART = -3.0
HABIT_WEIGHT = 1.1
CONTRAST_WEIGHT, GAIN_WEIGHT = 1.2, 4.0


def check(inspection: Inspection) -> list[Candidate]:
    return with_habit(
        [x for sides in all_memberships(inspection) for x in by_group(inspection, _misfits(sides), "likewise")],
        HABIT_WEIGHT,
    )


def _odd_members(sides: Memberships) -> tuple[Floats, Bools]:
    """For each glyph outnumbered in its group, how far the nearest other shape is, and whether it has a twin there."""
    nearest, has_twin = np.zeros(len(sides.glyphs)), np.zeros(len(sides.glyphs), bool)
    grouped = np.flatnonzero(sides.grouped)
    grouped = grouped[np.argsort(sides.keys[grouped], kind="stable")]
    for members in np.split(grouped, np.flatnonzero(sides.keys[grouped][1:] != sides.keys[grouped][:-1]) + 1):
        if len(members) > 1:
            distances = sides.distances(members, members)
            alike = (distances < TWIN).sum(axis=1)
            nearest[members] = np.where(
                2 * alike <= len(members), np.where(distances < TWIN, np.inf, distances).min(axis=1), 0
            )
            has_twin[members] = alike > 1
    return nearest, has_twin


def _would_mix_scripts(sides: Memberships, glyphs: Ints, twins: Ints) -> Bools:
    """Whether each glyph would leave a group of only its script for one without it. Many designers part them so."""
    groups, scripts = (np.unique(x, return_inverse=True)[1] for x in (sides.keys, sides.scripts))
    holds = np.zeros((groups.max() + 1, scripts.max() + 1), bool)
    holds[groups, scripts] = True
    return (holds[groups[glyphs]].sum(axis=1) == 1) & ~holds[groups[twins], scripts[glyphs]]


def _misfits(sides: Memberships) -> Iterator[tuple[str, Candidate]]:
    inspection, (nearest, has_twin) = sides.inspection, _odd_members(sides)
    glyphs, models = np.flatnonzero(sides.used & (nearest > UNLIKE)), sides.models[sides.grouped[sides.models]]
    distances = sides.distances(glyphs, models)
    rows, columns = np.nonzero(
        (distances < nearest[glyphs, None] / 1.3) & (sides.kinds[glyphs, None] == sides.kinds[models])
    )
    glyphs, twins, distances = glyphs[rows], models[columns], distances[rows, columns]
    same_letter = (sides.letters[glyphs] == sides.letters[twins]) & (distances < UNLIKE)
    logits = np.select([same_letter, distances < TWIN], [SAME_LETTER_ELSEWHERE, TWIN_ELSEWHERE], NEARER_ELSEWHERE)
    logits += (
        CONTRAST_WEIGHT * np.log(nearest[glyphs] / (distances + UNLIKE) / 1.5)
        + PROTRUDING_ACCENT * sides.protrudes[twins]
    )
    logits += OTHER_SCRIPT * (sides.scripts[glyphs] != sides.scripts[twins])
    logits += SCRIPTS_KEPT_APART * _would_mix_scripts(sides, glyphs, twins)
    best = best_of_each(glyphs, logits - twins * 1e-4, sides.keys[glyphs] != sides.keys[twins])
    logits += PROTRUDING_ACCENT * sides.protrudes[glyphs] + TWIN_IN_GROUP * has_twin[glyphs]
    for glyph, twin, logit, effect in sides.weigh(glyphs[best], twins[best], logits[best], GAIN_WEIGHT):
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

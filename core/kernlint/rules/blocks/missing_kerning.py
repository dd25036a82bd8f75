from collections.abc import Iterator

import numpy as np
from fontTools.unicodedata import script_name

from kernlint.analysis.blocks import block_suspect, missing_entries
from kernlint.analysis.evidence import Evidence, Signs, Suspect
from kernlint.analysis.inspection import Inspection
from kernlint.analysis.plain_pairs import PlainPairs
from kernlint.arrays import Bools, Floats
from kernlint.findings import Concern, Fault
from kernlint.font.direction import FIRST, POSITIONS, SECOND, other
from kernlint.font.roles import LETTERS, Kind
from kernlint.measure.fit import side_distances
from kernlint.measure.font import MODELLED_SCRIPTS
from kernlint.rules.blocks.sides import SidesAt
from kernlint.rules.rule import Rule

HARDLY_KERNED = 0.25  # of what the shapes call for
FEWEST_PAIRS, FEWEST_IN_A_CLASS = 3, 6
TWIN = 0.04  # in cap heights, between two side shapes


def check(inspection: Inspection) -> Iterator[Evidence]:
    for plain in inspection.plain_pairs:
        family = inspection.other_masters[plain.judged.grid]
        elsewhere = plain.of(family.expected) < 0 if family else np.zeros_like(plain.kerned)
        yield from (_unkerned_sides(SidesAt(plain, position), elsewhere) for position in POSITIONS)
        yield _unkerned_classes(plain, elsewhere)


def _unkerned_sides(sides: SidesAt, elsewhere: Bools) -> Evidence:
    plain, needs = sides.plain, sides.plain.needs
    kerned, need = sides.mean(plain.kerned, needs), sides.total(needs)
    places = np.flatnonzero((kerned < HARDLY_KERNED) & (sides.total(needs > 0) >= FEWEST_PAIRS))
    shapes, has_any = sides.shapes(), sides.total(plain.kerned) > 0
    twins = side_distances(shapes[places, None], shapes) < TWIN
    signs: Signs = {
        "need": np.log(need[places]),
        "no entries": ~has_any[places],
        "rest of the font": _thoroughness(plain, need[places]),
        "model": sides.mean(plain.logits, needs)[places],
        "twin kerned": (twins * kerned).max(axis=1, initial=0),
        "other side kerned": [plain.judged.kerning.is_kerned(sides.leads[at], other(sides.position)) for at in places],
        "other masters": sides.mean(elsewhere, needs)[places],
    }

    def describe(at: int) -> Suspect:
        side = places[at]
        problem = f"{sides.name(side)} has {'hardly any' if has_any[side] else 'no'} kerning"
        return _suspect(plain, sides.block(side), sides.fault(side), problem)

    sizes = sides.mean(-plain.expected, needs)[places] / plain.survey.master.units_per_em
    return Evidence("unkerned side", signs, sizes, sides.total(plain.shares * (needs > 0))[places], describe)


def _unkerned_classes(plain: PlainPairs, elsewhere: Bools) -> Evidence:
    def mean(pairs: Floats | Bools, block: Bools) -> float:
        return float(np.average(pairs[block], weights=plain.needs[block]))

    classes = [
        (name, verb, block)
        for name, verb, block in _classes(plain)
        if np.count_nonzero(plain.needs[block]) >= FEWEST_IN_A_CLASS and mean(plain.kerned, block) < HARDLY_KERNED
    ]
    blocks = [block for *_, block in classes]
    need = np.array([plain.needs[block].sum() for block in blocks])
    signs: Signs = {
        "need": np.log(need),
        "kerned": [mean(plain.kerned, block) / HARDLY_KERNED for block in blocks],
        "rest of the font": _thoroughness(plain, need),
        "other masters": [mean(elsewhere, block) for block in blocks],
    }

    def describe(at: int) -> Suspect:
        name, verb, block = classes[at]
        problem = (
            f"{name} {verb} {'hardly kerned' if plain.kerned[block].any() else 'unkerned'}, unlike other glyphs here"
        )
        return _suspect(plain, block, Fault(subject=name), problem)

    sizes = [mean(-plain.expected, block) / plain.survey.master.units_per_em for block in blocks]
    return Evidence(
        "unkerned class", signs, sizes, [plain.shares[x & (plain.needs > 0)].sum() for x in blocks], describe
    )


def _classes(plain: PlainPairs) -> Iterator[tuple[str, str, Bools]]:
    """The parts of a font that designers kern as separate jobs: the name, its verb, and the pairs."""
    kinds = [np.array([role.kind for role in plain.roles(position)], int) for position in POSITIONS]
    scripts = [np.array([role.script for role in plain.roles(position)], str) for position in POSITIONS]

    def between(first: Kind, second: Kind) -> Bools:
        return np.logical_and.outer(kinds[FIRST] == first, kinds[SECOND] == second)

    def with_any(kind: Kind) -> Bools:
        return np.logical_or.outer(kinds[FIRST] == kind, kinds[SECOND] == kind)

    for script in MODELLED_SCRIPTS:
        yield script_name(script), "is", np.logical_or.outer(*(each == script for each in scripts))
    small_letters = np.logical_or.outer(*(np.isin(each, LETTERS) & (each != Kind.UPPER) for each in kinds))
    yield "punctuation", "is", with_any(Kind.PUNCTUATION)
    yield "punctuation with small letters", "is", with_any(Kind.PUNCTUATION) & small_letters
    yield "small capitals", "are", between(Kind.SMALL_CAP, Kind.SMALL_CAP) | between(Kind.UPPER, Kind.SMALL_CAP)
    yield "capitals before small letters", "are", between(Kind.UPPER, Kind.LOWER)
    yield "capitals with capitals", "are", between(Kind.UPPER, Kind.UPPER)


def _thoroughness(plain: PlainPairs, own_need: Floats) -> Floats:
    """The log-odds that a pair outside a block is kerned where the shapes call for it."""
    kerned = (plain.needs * plain.kerned).sum()
    unkerned = np.maximum(plain.needs.sum() - kerned - own_need, 0)
    return np.log((kerned + 0.1) / (unkerned + 0.1)).clip(-3, 3)


def _suspect(plain: PlainPairs, block: Bools, fault: Fault, problem: str) -> Suspect:
    prominence = plain.needs * plain.shares**0.15
    return block_suspect(plain, block & ~plain.kerned, prominence, fault, problem, missing_entries)


RULE = Rule(
    name="missing-kerning",
    concern=Concern.ENTRY,
    summary="A glyph's side, a kind of pair or a whole script has no kerning, though its shapes call for it.",
    rationale="""
        When the right side of T has lost its kerning, or Cyrillic or the small capitals were never kerned, no pair
        looks odd beside its neighbours. So the rule asks how other designers kern such shapes, and how thoroughly this
        font is kerned elsewhere: in the same shapes of another script or case, and in its other masters. One finding
        holds all the pairs, with values in the manner of the rest of the font.
    """,
    false_alarms="A font that is kerned sparingly on purpose, or a script that is not finished yet.",
    fix="Add the suggested entries, or put the glyphs in the groups of their kerned twins.",
    check=check,
    uses_verdicts=True,
    says_why=1,
)

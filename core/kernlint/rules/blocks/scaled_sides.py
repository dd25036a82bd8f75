"""Evidence on a side whose kerning is all too strong, too weak or the wrong way round."""

import numpy as np

from kernlint.analysis.blocks import SMALLEST_CHANGE, block_suspect, decided_afresh
from kernlint.analysis.evidence import Evidence, Signs, Suspect
from kernlint.analysis.plain_pairs import PlainPairs
from kernlint.arrays import Bools, Floats
from kernlint.font.direction import Pair
from kernlint.rules.blocks.sides import SidesAt

TOO_STRONG, TOO_WEAK = 1.3, 0.6  # times what the shapes call for
FEWEST_PARTNERS = 3  # one or two wrong entries are slips of their own


def scaled_sides(sides: SidesAt, too_strong: bool) -> Evidence:
    plain = sides.plain
    weights = plain.needs * plain.kerned
    ratios = sides.total(plain.values * weights) / (sides.total(plain.expected * weights) - 1e-9)

    def is_off(ratio: Floats) -> Bools:
        return ratio > TOO_STRONG if too_strong else ratio < TOO_WEAK

    off_pairs = (weights > 0) & is_off(plain.values / np.minimum(plain.expected, -1))
    places = np.flatnonzero(is_off(ratios) & (sides.partners(off_pairs) >= FEWEST_PARTNERS))
    signs: Signs = {
        "ratio": np.abs(np.log(np.maximum(ratios[places], 0.2))),
        "model": sides.mean(plain.logits, weights)[places],
        "need": np.log(sides.total(weights)[places]),
        "too strong": too_strong,
    }

    def describe(at: int) -> Suspect | None:
        side = places[at]
        how = "much more than" if too_strong else "much less than" if ratios[side] > 0 else "the other way from"
        problem = f"{sides.name(side)} is kerned {how} sides of similar shape"
        errors = (plain.expected - plain.values) * (1 if too_strong else -1)
        prominence = np.maximum(errors, 0) * weights * plain.shares**0.15
        block, key = sides.block(side) & plain.kerned, str(sides.keys[side])
        if not prominence[block].any():
            return None
        return block_suspect(
            plain,
            block,
            prominence,
            sides.fault(side),
            problem,
            lambda *_: _rescaled(plain, block, key, sides.position),
        )

    sizes = sides.mean(np.abs(plain.expected - plain.values), weights)[places] / plain.survey.master.units_per_em
    return Evidence("scaled side", signs, sizes, sides.total(plain.shares * plain.kerned)[places], describe)


def _rescaled(plain: PlainPairs, block: Bools, key: str, position: int) -> dict[Pair, float]:
    """The designer's proportions stay, with the members' exceptions."""
    kerning, survey, decided = plain.judged.kerning, plain.survey, decided_afresh(plain, block)
    telling = block & (decided != 0)
    if not telling.any():
        return {}
    weights = np.abs(plain.values[telling]) * plain.weights[telling]
    factor = np.quantile(decided[telling] / plain.values[telling], 0.5, weights=weights, method="inverted_cdf")
    keys = {key, *kerning.members(key)}
    return {
        entry: survey.rounding.nearest(value * factor)
        for entry, value in kerning.entries.items()
        if entry[position] in keys and abs(value * (factor - 1)) >= SMALLEST_CHANGE * survey.master.units_per_em
    }

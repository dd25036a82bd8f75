"""Evidence on a run of pairs that look alike and are wrong alike, as when a value was copied along."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from kernlint.analysis.blocks import block_suspect, entries_afresh
from kernlint.analysis.evidence import Evidence, Signs, Suspect
from kernlint.analysis.plain_pairs import PlainPairs
from kernlint.arrays import Bools, Floats, sigmoid
from kernlint.findings import Fault
from kernlint.font.direction import POSITIONS
from kernlint.measure.fit import SHAPE_DEPTH, limit_depth, side_distances
from kernlint.wording import entry_label

SMALLEST_ERROR = 0.025  # of the em
ALIKE = 0.1  # in cap heights, between two side shapes
SAME_ERROR, SAME_VALUE = 0.6, 0.4  # of the leading pair's error
MOST_SEEDS = 12


class Run(NamedTuple):
    lead: tuple[int, int]
    block: Bools
    entries: int
    unanimity: float
    """Its share of the pairs that look like the leading one."""


def like_pairs(plain: PlainPairs, direction: int) -> Evidence:
    """`direction` is the way that the pairs need to move."""
    em = plain.survey.master.units_per_em
    errors = direction * (plain.expected - plain.values) * np.where(plain.kerned, 1, plain.chances) * (plain.shares > 0)
    doubts = np.where(errors > SMALLEST_ERROR * em, errors * plain.weights * (0.1 + sigmoid(plain.logits)), 0)
    runs = list(_runs(plain, errors, doubts))
    signs: Signs = {
        "entries": np.log([run.entries for run in runs]),
        "unanimity": [run.unanimity for run in runs],
        "model": [plain.logits[run.block].mean() for run in runs],
        "model on the worst": [plain.logits[run.lead] for run in runs],
        "kerned apart": [direction < 0 < plain.values[run.lead] for run in runs],
        "unkerned": [not plain.kerned[run.lead] for run in runs],
    }

    def describe(at: int) -> Suspect:
        run, labels = runs[at], plain.survey.labels
        pair = plain.pair(*run.lead)
        fault = Fault(subject=f"like {entry_label(plain.judged.kerning.group_entry(*pair))}")
        problem = f"pairs like {labels.run(pair)} look {'tight' if direction > 0 else 'loose'}"
        return block_suspect(plain, run.block, doubts, fault, problem, entries_afresh)

    sizes, shares = [errors[run.block].mean() / em for run in runs], [plain.shares[run.block].sum() for run in runs]
    return Evidence("like pairs", signs, sizes, shares, describe)


def _runs(plain: PlainPairs, errors: Floats, doubts: Floats) -> Iterator[Run]:
    font, rtl, waiting = plain.survey.font, plain.judged.grid.rtl, doubts.copy()
    shapes = [limit_depth(font.facing(plain.glyphs[p], p, rtl), SHAPE_DEPTH)[1] for p in POSITIONS]
    kinds = [np.array([role.kind for role in plain.roles(p)], int) for p in POSITIONS]
    for _ in range(MOST_SEEDS):
        if not waiting.any():
            return
        lead = divmod(int(waiting.argmax()), waiting.shape[1])
        rows, columns = (
            (side_distances(shapes[p], shapes[p][lead[p]]) < ALIKE) & (kinds[p] == kinds[p][lead[p]]) for p in POSITIONS
        )
        alike = np.outer(rows, columns) & (plain.shares > 0)
        has_same_value = np.abs(plain.values - plain.values[lead]) <= SAME_VALUE * errors[lead]
        block = alike & (waiting > 0) & has_same_value & (errors >= SAME_ERROR * errors[lead])
        waiting[block] = 0
        entries = {plain.judged.kerning.entry_to_edit(*plain.pair(*at)) for at in np.argwhere(block).tolist()}
        if len(entries) > 1:
            yield Run(lead, block, len(entries), float(block.sum() / alike.sum()))

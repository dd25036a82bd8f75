"""Describes many like pairs as one fault, with values that the rest of the font suggests for them."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from kernlint.analysis.evidence import Reach, Suspect
from kernlint.analysis.plain_pairs import PlainPairs
from kernlint.arrays import Bools, Floats
from kernlint.findings import MAX_PAIRS, Change, Fault
from kernlint.font.direction import FIRST, POSITIONS, SECOND, Pair
from kernlint.font.kerning import Kerning
from kernlint.predict.verdicts import run_models
from kernlint.wording import count, units

WITNESS_SIDES = 96  # the leading ones in each position
SMALLEST_CHANGE, TELLING_CHANGE = 0.008, 0.02  # of the em
Mending = Callable[[PlainPairs, Bools], dict[Pair, float]]


def block_suspect(
    plain: PlainPairs, block: Bools, prominence: Floats, fault: Fault, problem: str, mend: Mending
) -> Suspect:
    """`fault` says what the block is. Its entries are worked out only if it comes to be listed."""
    order = np.argsort(-(prominence * block), axis=None, kind="stable")[: np.count_nonzero(prominence * block)]
    pairs = [plain.pair(*divmod(at, block.shape[1])) for at in order.tolist()]
    lead = np.unravel_index(order[0], block.shape)
    current, suggested = float(plain.values[lead]), plain.survey.rounding.nearest(float(plain.expected[lead]))
    fault = replace(
        fault, pairs=tuple(pairs[:MAX_PAIRS]), current=current, suggested=suggested, rtl=plain.judged.grid.rtl
    )
    draft = Suspect(
        fault,
        problem,
        reach=Reach(plain.glyphs[FIRST], plain.glyphs[SECOND], block & (plain.shares > 0)),
        is_block=True,
    )
    return replace(draft, completed=lambda: _completed(plain, draft, pairs, mend(plain, block)))


def _completed(plain: PlainPairs, draft: Suspect, pairs: list[Pair], changes: dict[Pair, float]) -> Suspect | None:
    before, labels = plain.judged.kerning, plain.survey.labels
    after = before.edited(changes)
    way, telling = np.sign(draft.fault.shift), TELLING_CHANGE * plain.survey.master.units_per_em
    moved = [pair for pair in pairs if (after.value(*pair) - before.value(*pair)) * way >= telling]
    if not moved:
        return None
    shown = _varied(moved, after)
    lead, entry = shown[0], after.entry_to_edit(*shown[0])
    fault = replace(
        draft.fault,
        pairs=tuple(dict.fromkeys([*shown, *moved]))[:MAX_PAIRS],
        entry=entry,
        current=before.value(*lead),
        suggested=after.value(*lead),
        pair_count=int(np.count_nonzero((after.matrix(*plain.glyphs) != plain.values) & (plain.shares > 0))),
        changes=tuple(Change(*change) for change in {entry: changes[entry], **changes}.items()),
    )
    detail = f"{labels.run(lead)} is {units(fault.current or 0)} now, about {units(fault.suggested or 0)} expected"
    others = [labels.run(pair) for pair in fault.pairs[1:3]]
    rest = fault.pair_count - 1 - len(others)
    also = f"likewise {', '.join(others)}" + (f" and {count(rest, 'more pair')}" if rest > 0 else "") if others else ""
    return replace(draft, fault=fault, detail=detail, also=also, completed=None)


def _varied(pairs: list[Pair], kerning: Kerning) -> list[Pair]:
    """The most prominent pair of each first side comes before a second pair of any, to show how far a block goes."""
    by_entry: dict[Pair, Pair] = {}
    by_first: dict[str, Pair] = {}
    for pair in pairs:
        by_entry.setdefault(kerning.group_entry(*pair), pair)
        by_first.setdefault(kerning.key(pair[FIRST], FIRST), pair)
    return list(dict.fromkeys([*by_first.values(), *by_entry.values()]))


def decided_afresh(plain: PlainPairs, block: Bools) -> Floats:
    """What the models expect of the block's pairs when none of them may vouch for another."""
    grid, survey = plain.judged.grid, plain.survey
    rows, columns = np.nonzero(block & (plain.shares > 0))
    cells = grid.firsts.mains[plain.sides[FIRST][rows]], grid.seconds.mains[plain.sides[SECOND][columns]]
    asked = np.zeros_like(grid.cells.known)
    asked[cells] = True
    hidden = asked[grid.firsts.mains][:, grid.seconds.mains]
    kept = [np.union1d(np.arange(min(WITNESS_SIDES, asked.shape[p])), cells[p]) for p in POSITIONS]
    matrix = grid.matrix.without(hidden).take(*kept)
    verdicts = run_models(survey.predictions.models, matrix, asked[np.ix_(*kept)], unfinished=True)
    values, chances = np.zeros((2, *asked.shape), np.float32)
    places = kept[FIRST][verdicts.rows], kept[SECOND][verdicts.columns]
    values[places], chances[places] = verdicts.kerned_values * survey.font.frame.cap_height, verdicts.kerned_chances
    decided = np.zeros_like(plain.values)
    is_kerned = (chances[cells] > 0.5) | (plain.needs[rows, columns] > 0)
    decided[rows, columns] = values[cells] * is_kerned
    return decided


def entries_afresh(plain: PlainPairs, block: Bools) -> dict[Pair, float]:
    """For pairs whose entries are wrong."""
    return _entries(plain, block, decided_afresh(plain, block))


def missing_entries(plain: PlainPairs, block: Bools) -> dict[Pair, float]:
    """Where a group has members outside the block, such as a Cyrillic letter's Latin twin, those have decided."""
    kerning, wanted = plain.judged.kerning, decided_afresh(plain, block)
    entries, outside = plain.group_pairs, ~block & (plain.shares > 0)
    decided = np.full(entries.size, np.nan, np.float32)
    decided[entries[outside][::-1]] = plain.values[outside][::-1]  # the commonest pair of an entry has the last word
    wanted = np.where(np.isnan(decided[entries]), wanted, decided[entries])
    return {entry: value for entry, value in _entries(plain, block, wanted).items() if entry not in kerning.entries}


def _entries(plain: PlainPairs, block: Bools, wanted: Floats) -> dict[Pair, float]:
    survey, changes = plain.survey, dict[Pair, float]()
    differs = np.abs(wanted - plain.values) >= SMALLEST_CHANGE * survey.master.units_per_em
    met = block & (plain.shares > 0)
    # A group may hold unlike glyphs, and its commonest pair decides whether the entry changes.
    entries, commonest = np.unique(plain.group_pairs[met], return_index=True)
    changing = np.isin(plain.group_pairs, entries[differs[met][commonest]])
    for row, column in np.argwhere(met & differs & changing).tolist():
        entry = plain.judged.kerning.entry_to_edit(*plain.pair(row, column))
        changes.setdefault(entry, float(survey.rounding.nearest(wanted[row, column])))
    return changes

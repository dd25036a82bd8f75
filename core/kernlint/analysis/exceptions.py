"""Finds few entries that loosen many pairs."""

from collections.abc import Mapping

from kernlint.analysis.survey import Survey
from kernlint.font.direction import FIRST, POSITIONS, SECOND, Pair
from kernlint.font.kerning import Kerning, is_group

FEWEST_COVERED = 3
MOST_OF_ITS_TEXT = 0.7
SLACK = 0.03  # of the em: how much more room than it needs a pair may get
KINDS = ((True, True), (False, True), (True, False))  # whether each key is a group, the most general first


def covering_entries(survey: Survey, kerning: Kerning, floors: Mapping[Pair, float]) -> dict[Pair, float]:
    """Entries that bring each pair up to its floor: a group's where most of its use needs it, else the pair's own."""
    changes: dict[Pair, float] = {}
    waiting = dict(floors)
    for grouped in KINDS:
        by_entry: dict[Pair, list[Pair]] = {}
        for pair in waiting:
            first, second = (kerning.key(pair[p], p) if grouped[p] else pair[p] for p in POSITIONS)
            by_entry.setdefault((first, second), []).append(pair)
        for entry, pairs in by_entry.items():
            if len(pairs) < FEWEST_COVERED or tuple(map(is_group, entry)) != grouped:
                continue
            least = min(map(waiting.__getitem__, pairs))
            alike = [pair for pair in pairs if waiting[pair] <= least + SLACK * survey.master.units_per_em]
            value = max(map(waiting.__getitem__, alike))
            loosens = value > kerning.entries.get(entry, kerning.entries.get(kerning.group_entry(*entry), 0))
            if loosens and _are_most_of(survey, kerning, entry, pairs) and not _would_clash(kerning, entry):
                changes[entry], kerning = value, kerning.edited({entry: value})
        waiting = {pair: floor for pair, floor in waiting.items() if kerning.value(*pair) < floor}
    return changes | waiting


def _are_most_of(survey: Survey, kerning: Kerning, entry: Pair, pairs: list[Pair]) -> bool:
    firsts, seconds = ([name for name in kerning.members(key) if name in survey.font.inked] for key in entry)
    whole = survey.usage.likely_shares(firsts, seconds).sum()
    return bool(0 < MOST_OF_ITS_TEXT * whole <= survey.usage.shares_of(pairs, guess=True).sum())


def _would_clash(kerning: Kerning, entry: Pair) -> bool:
    """A glyph-to-group and a group-to-glyph exception must not both claim a pair."""
    if all(map(is_group, entry)):
        return False
    own = FIRST if is_group(entry[SECOND]) else SECOND
    rivals = kerning.partners[own].get(kerning.key(entry[own], own), {})
    return any(member in rivals for member in kerning.members(entry[1 - own]))

"""Proposes the group kerning that a font lacks, in the manner of what it has."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from kernlint.analysis.inspection import Inspection
from kernlint.config.ignoring import ignores_pair
from kernlint.findings import Change, Finding, Pair, Severity
from kernlint.font.family import Family, Member
from kernlint.font.kerning import FIRST, GROUP_PREFIXES, Kerning
from kernlint.font.roles import Kind
from kernlint.predict.grid import Grid, build_grids, glyphs_of_direction
from kernlint.predict.verdicts import run_models
from kernlint.propose.groups import lifted, propose_groups
from kernlint.propose.safety import with_safe_exceptions
from kernlint.rules.memberships import side_name
from kernlint.wording import count, key_label, some, units

LIKELY_ENOUGH = 0.18  # the chance that this designer would kern the pair; low, since designers overlook many
SMALLEST_VALUE = 0.005  # of the em
RAREST_SHARE = 1e-8
CLOSE = 0.015  # of the em; the spread at which a value counts as half sure
PAIRS_SHOWN = 6


class Guess(NamedTuple):
    value: int
    chance: float
    """That this designer would kern the pair at all."""
    precision: float


def propose_kerning(masters: Sequence[Inspection]) -> list[list[Finding]]:
    """The masters of a family get the same groups, and decide together which pairs to kern."""
    found: dict[Inspection, list[Finding]] = {master: [] for master in masters}
    for rtl in (False, True):
        fitting = [master for master in masters if rtl in master.directions and not master.monospaced]
        if not fitting:
            continue
        model = fitting[0]
        groups = propose_groups(model.font, model.audience.general, rtl, model.master.kerning_for(rtl))
        drafts = [_Draft(master, groups, rtl) for master in fitting]
        guessed = set().union(*(draft.guesses for draft in drafts))
        wanted = {x for x in guessed if sum(draft.chance(x) for draft in drafts) > LIKELY_ENOUGH * len(drafts)}
        for draft in drafts:
            found[draft.inspection] += draft.findings(wanted)
    return list(found.values())


class _Draft:
    """One master in one direction with the proposed groups, and a guess for each entry that it lacks."""

    def __init__(self, inspection: Inspection, groups: dict[str, list[str]], rtl: bool) -> None:
        self.inspection, self.rtl = inspection, rtl
        self.before = before = inspection.master.kerning_for(rtl)
        added = {
            name: [x for x in members if x in inspection.font.profiles.index and x not in before.groups.get(name, ())]
            for name, members in groups.items()
        }
        self.groups = {name: members for name, members in added.items() if members}
        self.grouped = lifted(before, self.groups)
        master = replace(inspection.master, **{"rtl_kerning" if rtl else "kerning": self.grouped})  # type: ignore[arg-type]
        member = Member(master.name, lambda: master)
        trial = Inspection(Family([member]), member, inspection.options, inspection.font)
        usage = trial.audience.general
        in_use = set(filter(usage.is_plausible, trial.font.profiles.names))
        grid = next((grid for grid in build_grids(trial.font, usage, in_use) if grid.rtl == rtl), None)
        self.guesses = _guess(trial, grid, self.grouped) if grid else {}

    def chance(self, entry: Pair) -> float:
        """An entry that exists, even as a zero, is the designer's decision."""
        return self.guesses[entry].chance if entry in self.guesses else bool(self.grouped.entries.get(entry))

    def findings(self, wanted: set[Pair]) -> Iterator[Finding]:
        inspection, before, rtl = self.inspection, self.before, self.rtl
        guesses = {
            entry: guess
            for entry, guess in self.guesses.items()
            if entry in wanted and guess.value and not ignores_pair(inspection.options, self.grouped, entry)
        }
        values = {entry: guess.value for entry, guess in guesses.items()}
        proposed = Kerning({**self.grouped.entries, **values}, self.grouped.groups)
        safe = with_safe_exceptions(inspection, before, proposed, glyphs_of_direction(inspection.font, rtl), rtl)
        yield from (_group_finding(inspection, name, members, rtl) for name, members in self.groups.items())
        changes: dict[Pair, list[Change]] = {}
        for entry, value in sorted(safe.entries.items(), key=lambda item: item[0] != safe.group_entry(*item[0])):
            if entry not in before.entries:
                changes.setdefault(safe.group_entry(*entry), []).append(Change(entry, value))
        for entry, own in changes.items():
            if any(change.value for change in own) or entry in before.entries:
                confidence = guesses[entry].chance * guesses[entry].precision if entry in guesses else 1
                yield from _entry_finding(inspection, safe, own, confidence, rtl)


def _guess(trial: Inspection, grid: Grid, kerning: Kerning) -> dict[Pair, Guess]:
    cells, em = grid.cells, grid.style.em
    spaces = np.logical_or.outer(*(sides.shapes.kinds == Kind.SPACE for sides in (grid.firsts, grid.seconds)))
    met = (trial.shares_of(grid) > RAREST_SHARE) | (grid.matrix.of_common_letters & (not trial.audience.narrowed))
    asked = cells.judged & ~grid.matrix.variant & met & (cells.values == 0) & ~spaces
    verdicts = run_models(trial.models, grid.matrix, asked, unfinished=True)
    # With no entries to follow, the two models know the same, and their mean is nearer than either.
    values = verdicts.kerned_values if grid.is_kerned else (verdicts.kerned_values + verdicts.by_shape) / 2
    kept, values = np.abs(values) > SMALLEST_VALUE * em, values * trial.font.frame.cap_height
    precisions = 1 / (1 + (verdicts.spreads / (CLOSE * em)) ** 2 / 4)
    columns = (x[kept].tolist() for x in (verdicts.rows, verdicts.columns, values, verdicts.kerned_chances, precisions))
    return {
        entry: Guess(trial.rounded(value), chance, precision)
        for row, column, value, chance, precision in zip(*columns, strict=True)
        if (entry := (grid.firsts.keys[row], grid.seconds.keys[column])) not in kerning.entries
    }


def _group_finding(inspection: Inspection, group: str, members: list[str], rtl: bool) -> Finding:
    side = side_name(FIRST if group.startswith(GROUP_PREFIXES[FIRST]) else 1 - FIRST, rtl)
    return Finding(
        rule="proposed-group",
        severity=Severity.NOTE,
        confidence=1,
        message=f"{key_label(group)}: the {side} sides of {some(list(map(inspection.label, members)), 10)}",
        glyph=members[0],
        side=side,
        group=group,
        companions=tuple(members[1:]),
        rtl=rtl,
    )


def _entry_finding(
    inspection: Inspection, kerning: Kerning, changes: list[Change], confidence: float, rtl: bool
) -> Iterator[Finding]:
    (entry, value), font = changes[0], inspection.font
    firsts, seconds = ([name for name in kerning.members(key) if name in font.profiles.index] for key in entry)
    shares = inspection.audience.shares(firsts, seconds)
    plain_firsts, plain_seconds = ([name not in font.base_letters for name in names] for names in (firsts, seconds))
    plain = np.outer(plain_firsts, plain_seconds)
    order = np.argsort(-shares * (plain + 0.01), axis=None, kind="stable")[: 4 * PAIRS_SHOWN].tolist()
    pairs = [(firsts[at // len(seconds)], seconds[at % len(seconds)]) for at in order]
    pairs = [pair for pair in pairs if kerning.entry(*pair) == entry][:PAIRS_SHOWN] or pairs[:1]
    if pairs:
        exceptions = f", with {count(len(changes) - 1, 'exception')} against collisions" if len(changes) > 1 else ""
        yield Finding(
            rule="proposed-kerning",
            severity=Severity.NOTE,
            confidence=confidence,
            message=f"{inspection.labels(pairs[0])}{inspection.in_word(pairs[0])}: {units(value)}{exceptions}",
            pairs=tuple(pairs),
            entry=entry,
            current=inspection.master.kerning_for(rtl).value(*pairs[0]),
            suggested=value,
            pair_count=shares.size,
            word=inspection.audience.example(*pairs[0]),
            rtl=rtl,
            changes=tuple(changes),
        )

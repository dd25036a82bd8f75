"""Proposes the group kerning that a font lacks, in the manner of what it has."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from kernlint.analysis.evidence import Reach, Suspect
from kernlint.config.ignoring import ignores_pair
from kernlint.findings import Change, Concern, Fault, Finding
from kernlint.font.direction import FIRST, SECOND, Pair, Regrouping, facing_side
from kernlint.font.family import Family
from kernlint.font.kerning import GROUP_PREFIXES, Kerning
from kernlint.font.roles import Kind
from kernlint.predict.grid import Grid, build_grids, glyphs_of_direction
from kernlint.predict.verdicts import run_models
from kernlint.propose.groups import lifted, propose_groups
from kernlint.propose.safety import with_safe_exceptions
from kernlint.propose.unfinished import Unfinished
from kernlint.wording import count, entry_label, key_label, units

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


class KerningProposals:
    """The masters of a family get the same groups, and decide together which pairs to kern."""

    def __init__(self, family: Family, masters: Mapping[Unfinished, Sequence[Unfinished]]) -> None:
        """`masters` has those to propose for, each with the others that use the same table of kerning."""
        self._masters = list(masters)
        self._drafts: list[_Draft] = []
        self.withheld: set[str] = set()
        """Glyphs that belong in an existing group, where they would change the kerning of masters not looked at."""
        for rtl in (False, True):
            if fitting := {x: masters[x] for x in masters if rtl in x.font.directions and not x.font.monospaced}:
                self._drafts += self._draft(family, fitting, rtl)
        self._found = {draft: list(draft.findings(draft.groups, draft.cells)) for draft in self._drafts}

    def listed(self, top: int | None = None) -> list[list[Finding]]:
        """For each master, the `top` least certain with what they need: a list that is safe to write as it stands."""
        everything = self._by_master(self._found)
        if top is None or all(len(found) <= top for found in everything):
            return everything
        least_certain = {master: found[:top] for master, found in zip(self._masters, everything, strict=True)}
        picked = {draft: [x for x in least_certain[draft.unfinished] if x.rtl == draft.rtl] for draft in self._drafts}
        groups = {(draft.rtl, name) for draft, own in picked.items() for x in own for name in draft.groups_for(x)}
        # Exceptions are worked out anew, since what is left out may be what kept a pair apart.
        return self._by_master(
            {
                draft: list(draft.findings({name for rtl, name in groups if rtl == draft.rtl}, draft.cells_of(own)))
                for draft, own in picked.items()
            }
        )

    def _by_master(self, found: Mapping["_Draft", list[Finding]]) -> list[list[Finding]]:
        own = ([x for draft in found if draft.unfinished is master for x in found[draft]] for master in self._masters)
        return [sorted(findings, key=lambda x: (x.confidence, not x.group)) for findings in own]

    def _draft(self, family: Family, masters: Mapping[Unfinished, Sequence[Unfinished]], rtl: bool) -> list["_Draft"]:
        model = next(iter(masters))
        groups = propose_groups(model.font, model.usage, rtl, [x.kernings for x in family.members])
        if sum(1 + len(sharers) for sharers in masters.values()) < len(family.members):
            for name in groups.keys() & model.master.kerning_for(rtl).groups.keys():
                self.withheld.update(groups.pop(name))
        drafts = [_Draft(master, sharers, groups, rtl) for master, sharers in masters.items()]
        guessed = set().union(*(draft.guesses for draft in drafts))
        wanted = {x for x in guessed if sum(draft.chance(x) for draft in drafts) > LIKELY_ENOUGH * len(drafts)}
        for draft in drafts:
            draft.keep(wanted)
        return drafts


class _Draft:
    """One master in one direction with the proposed groups, and a guess for each entry that it lacks."""

    def __init__(
        self, unfinished: Unfinished, sharers: Sequence[Unfinished], groups: dict[str, list[str]], rtl: bool
    ) -> None:
        self.unfinished, self.sharers, self.rtl = unfinished, sharers, rtl
        self.before = before = unfinished.master.kerning_for(rtl)
        added = {
            name: [x for x in members if x in unfinished.font.profiles.index and x not in before.groups.get(name, ())]
            for name, members in groups.items()
        }
        self.groups = {name: members for name, members in added.items() if members}
        self.grouped = lifted(before, self.groups)
        master = replace(unfinished.master, **{"rtl_kerning" if rtl else "kerning": self.grouped})  # type: ignore[arg-type]
        trial = Unfinished(master, unfinished.options, unfinished.font)
        usage = trial.usage
        in_use = set(filter(usage.is_plausible, trial.font.profiles.names))
        grid = next((grid for grid in build_grids(trial.font, usage, in_use) if grid.rtl == rtl), None)
        self.guesses = _guess(trial, grid, self.grouped) if grid else {}

    def chance(self, entry: Pair) -> float:
        """An entry that exists, even as a zero, is the designer's decision."""
        return self.guesses[entry].chance if entry in self.guesses else bool(self.grouped.entries.get(entry))

    def keep(self, wanted: set[Pair]) -> None:
        self.guesses = {
            entry: guess
            for entry, guess in self.guesses.items()
            if entry in wanted and guess.value and not ignores_pair(self.unfinished.options, self.grouped, entry)
        }

    @property
    def cells(self) -> set[Pair]:
        """The most general keys of each proposed entry."""
        return {self.grouped.group_entry(*entry) for entry in self._values()}

    def cells_of(self, findings: Sequence[Finding]) -> set[Pair]:
        return {self.grouped.group_entry(*finding.entry) for finding in findings if finding.entry}

    def groups_for(self, finding: Finding) -> list[str]:
        """The group that a proposal is, or the new groups that its entry names."""
        if finding.group:
            return [finding.group]
        return [key for cell in self.cells_of([finding]) for key in cell if key not in self.before.groups]

    def findings(self, groups: Collection[str], cells: set[Pair]) -> Iterator[Finding]:
        """The proposals for only these groups and cells, and every exception that they make necessary."""
        unfinished, before, rtl = self.unfinished, self.before, self.rtl
        added = {name: members for name, members in self.groups.items() if name in groups}
        regrouped = Kerning(before.entries, lifted(before, added).groups)
        values = {entry: x for entry, x in self._values().items() if self.grouped.group_entry(*entry) in cells}
        safe = Kerning({**values, **before.entries}, regrouped.groups)
        for master in (unfinished, *self.sharers):
            safe = with_safe_exceptions(master, before, safe, _reached(master, safe, rtl), rtl)
        yield from (_group_finding(unfinished, name, members, rtl) for name, members in added.items())
        changes: dict[Pair, list[Change]] = {}
        for entry, value in sorted(safe.entries.items(), key=lambda item: item[0] != safe.group_entry(*item[0])):
            if entry not in before.entries:
                changes.setdefault(safe.group_entry(*entry), []).append(Change(entry, value))
        for cell, own in changes.items():
            cancels = (regrouped.value(*pair) for entry, _ in own for pair in safe.pairs_of(entry))
            if any(change.value for change in own) or any(cancels):
                guess = self.guesses.get(cell)
                yield from _entry_finding(unfinished, safe, own, guess.chance * guess.precision if guess else 1, rtl)

    def _values(self) -> dict[Pair, float]:
        """The entries that new groups take over from their first members, and the guesses."""
        taken_over = {entry: x for entry, x in self.grouped.entries.items() if entry not in self.before.entries}
        return taken_over | {entry: guess.value for entry, guess in self.guesses.items()}


def _reached(unfinished: Unfinished, kerning: Kerning, rtl: bool) -> list[str]:
    """A group's entry also kerns its members in scripts that the models do not know."""
    font = unfinished.font
    grouped = (name for groups in kerning.group_of for name in groups if name in font.profiles.index)
    return sorted({*glyphs_of_direction(font, rtl), *(name for name in grouped if font.roles[name].rtl == rtl)})


def _guess(trial: Unfinished, grid: Grid, kerning: Kerning) -> dict[Pair, Guess]:
    cells, em = grid.cells, grid.style.em
    spaces = np.logical_or.outer(*(sides.shapes.kinds == Kind.SPACE for sides in (grid.firsts, grid.seconds)))
    shares = (
        cells.shares
        if trial.audience.is_general
        else trial.audience.set_shares(grid.firsts.members, grid.seconds.members)
    )
    met = (shares > RAREST_SHARE) | (grid.matrix.of_common_letters & (not trial.audience.narrowed))
    asked = cells.judged & ~grid.matrix.variant & met & (cells.values == 0) & ~spaces
    verdicts = run_models(trial.predictions.models, grid.matrix, asked, unfinished=True)
    # With no entries to follow, the two models know the same, and their mean is nearer than either.
    values = verdicts.kerned_values if grid.is_kerned else (verdicts.kerned_values + verdicts.by_shape) / 2
    kept, values = np.abs(values) > SMALLEST_VALUE * em, values * trial.font.frame.cap_height
    precisions = 1 / (1 + (verdicts.spreads / (CLOSE * em)) ** 2 / 4)
    columns = (x[kept].tolist() for x in (verdicts.rows, verdicts.columns, values, verdicts.kerned_chances, precisions))
    return {
        entry: Guess(trial.rounding.nearest(value), chance, precision)
        for row, column, value, chance, precision in zip(*columns, strict=True)
        if (entry := (grid.firsts.keys[row], grid.seconds.keys[column])) not in kerning.entries
    }


def _group_finding(unfinished: Unfinished, group: str, members: list[str], rtl: bool) -> Finding:
    position = FIRST if group.startswith(GROUP_PREFIXES[FIRST]) else SECOND
    side, moves = facing_side(position, rtl), tuple(Regrouping(name, position, rtl, group) for name in members)
    entries = sum(len(partners.get(group, ())) for partners in unfinished.master.kerning_for(rtl).partners)
    inherited = f", to be kerned by its {count(entries, 'entry', 'entries')}" if entries else ""
    fault = Fault(glyph=members[0], side=side, group=group, companions=tuple(members[1:]), regroupings=moves, rtl=rtl)
    detail = f"the {side} sides of {', '.join(map(unfinished.labels.glyph, members))}{inherited}"
    return unfinished.proposal(Suspect(fault, key_label(group), detail), "proposed-group", Concern.GROUP, 1)


def _entry_finding(
    unfinished: Unfinished, kerning: Kerning, changes: list[Change], confidence: float, rtl: bool
) -> Iterator[Finding]:
    (entry, value), font = changes[0], unfinished.font
    firsts, seconds = ([name for name in kerning.members(key) if name in font.profiles.index] for key in entry)
    shares = unfinished.audience.shares(firsts, seconds)
    plain_firsts, plain_seconds = ([name not in font.base_letters for name in names] for names in (firsts, seconds))
    plain = np.outer(plain_firsts, plain_seconds)
    order = np.argsort(-shares * (plain + 0.01), axis=None, kind="stable")[: 4 * PAIRS_SHOWN].tolist()
    pairs = [(firsts[at // len(seconds)], seconds[at % len(seconds)]) for at in order]
    pairs = [pair for pair in pairs if kerning.entry(*pair) == entry][:PAIRS_SHOWN] or pairs[:1]
    if pairs:
        others = ", ".join(f"{entry_label(change.entry)} {units(change.value)}" for change in changes[1:])
        exceptions = f", with {count(len(changes) - 1, 'exception')} ({others})" if others else ""
        fault = Fault(
            pairs=tuple(pairs),
            entry=entry,
            current=unfinished.master.kerning_for(rtl).value(*pairs[0]),
            suggested=value,
            pair_count=shares.size,
            rtl=rtl,
            changes=tuple(changes),
        )
        suspect = Suspect(fault, unfinished.labels.run(pairs[0]), f"{units(value)}{exceptions}", Reach(firsts, seconds))
        yield unfinished.proposal(suspect, "proposed-kerning", Concern.ENTRY, confidence)

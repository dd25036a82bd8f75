"""One master in one direction, with the groups and the values that are proposed for it."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from kernlint.config.ignoring import ignores_pair
from kernlint.findings import Change, Finding
from kernlint.font.direction import Pair
from kernlint.font.kerning import Kerning
from kernlint.predict.grid import glyphs_of_direction
from kernlint.propose.describing import entry_finding, group_finding
from kernlint.propose.groups import lifted
from kernlint.propose.guessing import Guess, guess_entries
from kernlint.propose.safety import with_safe_exceptions
from kernlint.propose.unfinished import Unfinished


class Draft:
    """A cell is the most general entry of two sides. It stands for the exceptions that go with it too."""

    def __init__(
        self, master: Unfinished, sharers: Sequence[Unfinished], groups: Mapping[str, list[str]], rtl: bool
    ) -> None:
        """The `sharers` use the same table of kerning."""
        self.master, self.sharers, self.rtl = master, sharers, rtl
        self.before = before = master.master.kerning_for(rtl)
        added = {
            name: [x for x in members if x in master.font.profiles.index and x not in before.groups.get(name, ())]
            for name, members in groups.items()
        }
        self.groups = {name: members for name, members in added.items() if members}
        self.grouped = lifted(before, self.groups)
        self.guesses: dict[Pair, Guess] = guess_entries(master.with_kerning(self.grouped, rtl), rtl)
        self.values = {entry: x for entry, x in self.grouped.entries.items() if entry not in before.entries}
        """At first, the entries that new groups take over from their first members."""
        self._last_written: tuple[object, Kerning] | None = None

    @property
    def cells(self) -> set[Pair]:
        return {self.grouped.group_entry(*entry) for entry in self.values}

    def vote(self, cell: Pair) -> float:
        """1 is just enough for proposing it. An entry that the designer has made counts double."""
        guess = self.guesses.get(cell)
        return guess.chance / guess.bar if guess else 2 * bool(self.grouped.entries.get(cell))

    def propose(self, wanted: Collection[Pair]) -> None:
        master, steering = self.master, self.master.steering
        for cell, guess in self.guesses.items():
            passes = abs(guess.value) >= max(steering.min_size, 1) and 100 * guess.confidence >= steering.min_confidence
            if cell in wanted and passes and not ignores_pair(master.options, self.grouped, cell):
                self.values |= dict.fromkeys(master.scope.entries_for(cell, self.grouped), guess.value)

    def keep_groups(self, names: Collection[str]) -> None:
        self.groups = {name: members for name, members in self.groups.items() if name in names}
        self.grouped = lifted(self.before, self.groups)

    def absorb(self, later: "Draft") -> None:
        """Takes in what would be proposed once this draft is written."""
        for name, members in later.groups.items():
            self.groups[name] = [*self.groups.get(name, ()), *members]
        self.grouped = Kerning(self.grouped.entries, lifted(self.before, self.groups).groups)
        self.values |= later.values
        self.guesses |= {cell: later.guesses[cell] for cell in later.cells & later.guesses.keys()}

    def new_groups_in(self, cells: Collection[Pair]) -> set[str]:
        return {key for cell in cells for key in cell if key in self.groups and key not in self.before.groups}

    def written(self, groups: Collection[str], cells: Collection[Pair]) -> Kerning:
        """With only these groups and cells, and every exception that they make necessary."""
        added = {name: members for name, members in self.groups.items() if name in groups}
        values = {entry: x for entry, x in self.values.items() if self.grouped.group_entry(*entry) in cells}
        if self._last_written and self._last_written[0] == (added, values):
            return self._last_written[1]
        safe = Kerning({**values, **self.before.entries}, lifted(self.before, added).groups, self.before.stored_names)
        for master in (self.master, *self.sharers) if added or values else ():
            safe = with_safe_exceptions(master, self.before, safe, _reached(master, safe, self.rtl), self.rtl)
        self._last_written = (added, values), (safe := self._without_idle_cells(safe))
        return safe

    def findings(self, groups: Collection[str], cells: Collection[Pair]) -> Iterator[Finding]:
        safe = self.written(groups, cells)
        yield from (group_finding(self.master, x, self.groups[x], self.rtl) for x in self.groups if x in groups)
        for cell, changes in self._changes(safe).items():
            confidence = self.guesses[cell].confidence if cell in self.guesses else 1
            yield from entry_finding(self.master, safe, changes, confidence, self.rtl)

    def _changes(self, kerning: Kerning) -> dict[Pair, list[Change]]:
        """The new entries of each cell, starting with the most general."""
        changes: dict[Pair, list[Change]] = {}
        new = [Change(*item) for item in kerning.entries.items() if item[0] not in self.before.entries]
        for change in sorted(new, key=lambda change: change.entry != kerning.group_entry(*change.entry)):
            changes.setdefault(kerning.group_entry(*change.entry), []).append(change)
        return changes

    def _without_idle_cells(self, safe: Kerning) -> Kerning:
        """Keeping ink apart may leave nothing of a proposal but zeros. A zero of the designer's own choosing stays."""
        regrouped, entries = Kerning(self.before.entries, safe.groups), dict(self.before.entries)
        for cell, changes in self._changes(safe).items():
            cancels = (regrouped.value(*pair) for entry, _ in changes for pair in safe.pairs_of(entry))
            if any(change.value for change in changes) or any(cancels) or self.values.get(cell) == 0:
                entries.update(changes)
        return Kerning(entries, safe.groups, safe.stored_names)


def _reached(master: Unfinished, kerning: Kerning, rtl: bool) -> list[str]:
    """A group's entry also kerns its members in scripts that the models do not know."""
    font = master.font
    grouped = (name for groups in kerning.group_of for name in groups if name in font.profiles.index)
    return sorted({*glyphs_of_direction(font, rtl), *(name for name in grouped if font.roles[name].rtl == rtl)})

"""What a rule hands to the ranker: signs for every suspect, and a way to describe the few that are wanted."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from kernlint.arrays import Bools
from kernlint.findings import Fault, Severity
from kernlint.font.direction import POSITIONS, Pair

CERTAIN = "certain"
Signs = Mapping[str, ArrayLike]
"""Each has an item for each suspect, or one value for them all."""


class Reach(NamedTuple):
    """All the pairs that a fault affects."""

    firsts: Sequence[str]
    seconds: Sequence[str]
    affected: Bools | bool = True
    """A row for each first glyph."""

    @classmethod
    def of(cls, pairs: Sequence[Pair]) -> "Reach":
        rows, columns = (
            {name: place for place, name in enumerate(dict.fromkeys(pair[position] for pair in pairs))}
            for position in POSITIONS
        )
        affected = np.zeros((len(rows), len(columns)), bool)
        affected[[rows[first] for first, _ in pairs], [columns[second] for _, second in pairs]] = True
        return cls(list(rows), list(columns), affected)

    def has(self, pair: Pair) -> bool:
        if pair[0] not in self.firsts or pair[1] not in self.seconds:
            return False
        places = self.firsts.index(pair[0]), self.seconds.index(pair[1])
        return bool(np.broadcast_to(self.affected, (len(self.firsts), len(self.seconds)))[places])


@dataclass(frozen=True)
class Suspect:
    """Its message reads `problem, in WORD: detail; also`."""

    fault: Fault
    problem: str
    detail: str = ""
    reach: Reach | None = None
    """None for a fault that matters whatever the text."""
    severity: Severity | None = None
    """Where it is not its rule's."""
    is_pressing: bool = False
    """To be listed whatever its confidence."""
    is_block: bool = False
    """One cause of many faults, which need no findings of their own."""
    completed: "Callable[[], Suspect | None] | None" = None
    """Works out a fix that is too slow to give every suspect."""
    also: str = ""
    word: str | None = None
    """An example, where a word with its first pair would not do."""
    shares: Mapping[str, float] | None = None
    """In place of `reach`, for a fault in shaped words: its part of each language's text."""
    reworded: "Callable[[Collection[str]], Suspect] | None" = None
    """The same fault and fix, with examples from these languages."""
    family_topic: str | None = None
    """What it has in common with the same fault in another master, where that is not its topic."""


@dataclass(frozen=True)
class Evidence:
    """Suspects of one kind. Each array has an item for each."""

    kind: str
    """Picks the ranker's weights."""
    signs: Signs
    sizes: ArrayLike
    """How large the error is, in ems."""
    shares: ArrayLike
    """Its pairs' part of running text."""
    describe: Callable[[int], Suspect | None]
    """None for one that comes to nothing on a closer look."""
    may_be_pressing: Bools | bool = False

    @classmethod
    def certain(cls, suspects: Sequence[Suspect]) -> "Evidence":
        """For facts, which need no weighing."""
        return cls(CERTAIN, {}, np.ones(len(suspects)), np.ones(len(suspects)), suspects.__getitem__)

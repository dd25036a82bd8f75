"""Glyphs that changed their group. A group is known by its members, so a new name is no change."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from kernlint.compare.cause import Cause, kerning_cause
from kernlint.compare.changed_pairs import ChangedPairs
from kernlint.differences import Changed
from kernlint.font.direction import FIRST, POSITIONS, facing_side, other
from kernlint.wording import key_label, some


class Move(NamedTuple):
    position: int
    left: str | None
    """The group that the glyphs would be in if they had stayed, by its new name."""
    joined: str | None


class GroupMoves:
    def __init__(self, changed: ChangedPairs) -> None:
        self._changed = changed
        self.without_effect: list[str] = []
        """Glyphs that moved, and kept every pair's value."""

    def causes(self) -> Iterator[Cause]:
        changed, versions = self._changed, self._changed.versions
        if versions.old.master.compiled or versions.new.master.compiled:  # a build makes up its own classes
            return
        for move, glyphs in self._moves().items():
            due = self._due_to(move, glyphs)
            self.without_effect += [] if due.any() else glyphs
            if not len(places := changed.explain(due)):
                continue
            glyphs = list(dict.fromkeys([changed.pair(places[0])[move.position], *glyphs]))
            side = facing_side(move.position, changed.rtl)
            steps = [f"{verb} {key_label(x)}" for verb, x in (("left", move.left), ("joined", move.joined)) if x]
            problem = f"the {side} side of {some(list(map(versions.new.labels.glyph, glyphs)))} {' and '.join(steps)}"
            yield kerning_cause(changed, places, Changed.GROUP, problem, glyphs, side)

    def _moves(self) -> dict[Move, list[str]]:
        changed, moves = self._changed, dict[Move, list[str]]()
        for position in POSITIONS:
            old, new = changed.old_kerning.group_of[position], changed.new_kerning.group_of[position]
            groups = {x: (old.get(changed.versions.old_names[x]), new.get(x)) for x in changed.glyphs}
            successors = _successors(Counter(groups.values()))
            for glyph, (was, now) in groups.items():
                if successors.get(was) != now or (was and not now):
                    moves.setdefault(Move(position, successors.get(was, was), now), []).append(glyph)
        return moves

    def _due_to(self, move: Move, glyphs: list[str]) -> np.ndarray:
        """Their pairs, but for those that changed just as they did for the group that was left."""
        changed, kerning = self._changed, self._changed.new_kerning
        own = changed.with_glyphs(glyphs, move.position)
        if move.left not in kerning.groups or not move.left or not own.any():
            return own
        sides = [move.left], changed.glyphs
        staying = kerning.matrix(*(sides if move.position == FIRST else sides[::-1])).ravel()
        return own & (changed.after != staying[changed.glyphs_at(other(move.position))])


def _successors(sharing: Counter[tuple[str | None, str | None]]) -> dict[str | None, str | None]:
    """Each old group goes on as the new one that has most of its members; among equals, as its namesake."""
    successors: dict[str | None, str | None] = {}
    taken: set[str | None] = {None}
    for was, now in sorted(sharing, key=lambda both: (-sharing[both], both[0] != both[1])):
        if was and was not in successors and now not in taken:
            successors[was] = now
            taken.add(now)
    return successors

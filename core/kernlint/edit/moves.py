"""Works out which glyphs go along with a change of margin, and what that does to each drawing."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from kernlint.edit.edits import Respacing
from kernlint.font.direction import Side
from kernlint.font.master import Master

Parts = Sequence[tuple[str, Sequence[float]]]
"""A drawing's components: each one's base glyph and transformation."""


class Move(NamedTuple):
    """The change to one drawing."""

    width: float = 0
    shift: float = 0
    """Of its contours, anchors and guidelines."""
    components: Mapping[int, tuple[float, float]] = {}
    """The change to each component's offset, by its place among the components."""


@dataclass(frozen=True)
class Shifts:
    """The white that each glyph gains on either side."""

    left: Mapping[str, float]
    right: Mapping[str, float]

    @property
    def glyphs(self) -> list[str]:
        return list({**self.left, **self.right})

    def width(self, glyph: str) -> float:
        return self.left.get(glyph, 0) + self.right.get(glyph, 0)

    def move(self, glyph: str, parts: Parts) -> Move:
        """Each component is placed so that the drawing keeps its look, however far its base moves."""
        shift, offsets = self.left.get(glyph, 0), {}
        for place, (base, (xx, xy, *_)) in enumerate(parts):
            inner = self.left.get(base, 0)
            if shift - inner * xx or inner * xy:
                offsets[place] = shift - inner * xx, -inner * xy
        return Move(self.width(glyph), shift, offsets)


class Composites:
    """How the glyphs of a master are built from one another."""

    def __init__(self, master: Master, parts: Mapping[str, Parts]) -> None:
        self._parts = parts
        self._followers: dict[str, list[str]] = {}
        for name, own in parts.items():
            if base := master.width_giver(name, own):
                self._followers.setdefault(base, []).append(name)

    def shifts(self, respacings: Sequence[Respacing], held: Container[str]) -> Shifts:
        """Accented forms, and composites that have a glyph's width, go with it unless they are `held`."""
        return Shifts(self._amounts(respacings, "left", held), self._amounts(respacings, "right", held))

    def moves(self, shifts: Shifts) -> dict[str, Move]:
        return {name: move for name, parts in self._parts.items() if (move := shifts.move(name, parts)) != Move()}

    def built_on(self, shifts: Shifts, names: Iterable[str]) -> list[str]:
        """Those of the glyphs that have a component whose margins change."""
        shifted = set(shifts.glyphs)
        return sorted(name for name in names if any(base in shifted for base, _ in self._parts.get(name, ())))

    def _amounts(self, respacings: Sequence[Respacing], side: Side, held: Container[str]) -> dict[str, float]:
        own = [x for x in respacings if x.side == side]
        amounts = {name: x.amount for x in own for name in x.companions if name not in held}
        amounts |= {x.glyph: x.amount for x in own}
        waiting = list(amounts)
        while waiting:
            base = waiting.pop()
            for name in self._followers.get(base, ()):
                if name not in amounts and name not in held:
                    amounts[name] = amounts[base]
                    waiting.append(name)
        return {name: amount for name, amount in amounts.items() if amount}

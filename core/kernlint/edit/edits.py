"""What to change in one master, free of any file format."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from kernlint.findings import Pair, Side
from kernlint.font.master import Master
from kernlint.measure.outlines import MAX_COMPONENT_DEPTH, SegmentPen


class Regrouping(NamedTuple):
    glyph: str
    position: int
    rtl: bool
    group: str | None
    """By its UFO 3 name; None takes the glyph out of its group."""


class Respacing(NamedTuple):
    glyph: str
    side: Side
    amount: float
    companions: tuple[str, ...] = ()


class Move(NamedTuple):
    """The change to one glyph's drawing."""

    width: float = 0
    shift: float = 0
    """Of its contours, anchors and guidelines."""
    components: Mapping[int, tuple[float, float]] = {}
    """The change to each component's offset, by its place among the components."""


@dataclass
class Edits:
    entries: dict[tuple[bool, Pair], float | None] = field(default_factory=dict)
    """By direction and UFO 3 keys; None removes the entry."""
    regroupings: list[Regrouping] = field(default_factory=list)
    removed_groups: set[str] = field(default_factory=set)
    respacings: list[Respacing] = field(default_factory=list)

    def __bool__(self) -> bool:
        return any(vars(self).values())


Components = Mapping[str, Sequence[tuple[str, Sequence[float]]]]


def all_components(master: Master) -> Components:
    found = {}
    for name, glyph in master.glyphs.items():
        glyph.draw(pen := SegmentPen())
        found[name] = pen.components
    return found


def plan_moves(master: Master, components: Components, respacings: Sequence[Respacing]) -> dict[str, Move]:
    """Accented forms, and composites that have a glyph's width, go with it. Other composites keep their look."""
    amounts: dict[Side, dict[str, float]] = {"left": {}, "right": {}}
    for _, side, amount, companions in respacings:
        amounts[side] |= dict.fromkeys(companions, amount)
    for glyph, side, amount, _ in respacings:
        amounts[side][glyph] = amount

    def amount_of(name: str, side: Side, depth: int = 0) -> float:
        if name in amounts[side]:
            return amounts[side][name]
        base, transformation = next(iter(components.get(name, ())), ("", ()))
        follows = base in master.glyphs and tuple(transformation[:5]) == (1, 0, 0, 1, 0)
        follows = follows and master.glyphs[base].advance == master.glyphs[name].advance
        return amount_of(base, side, depth + 1) if follows and depth < MAX_COMPONENT_DEPTH else 0

    moves = {}
    for name, parts in components.items():
        shift, offsets = amount_of(name, "left"), {}
        for place, (base, (xx, xy, *_)) in enumerate(parts):
            inner = amount_of(base, "left")
            if shift - inner * xx or inner * xy:
                offsets[place] = shift - inner * xx, -inner * xy
        if (move := Move(shift + amount_of(name, "right"), shift, offsets)) != Move():
            moves[name] = move
    return moves

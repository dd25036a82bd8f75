"""What to change in one master, free of any file format."""

from dataclasses import dataclass, field
from typing import NamedTuple

from kernlint.font.direction import Pair, Regrouping, Side


class Respacing(NamedTuple):
    glyph: str
    side: Side
    amount: float
    companions: tuple[str, ...] = ()


@dataclass
class Edits:
    entries: dict[tuple[bool, Pair], float | None] = field(default_factory=dict)
    """By direction and UFO 3 keys; None removes the entry."""
    regroupings: list[Regrouping] = field(default_factory=list)
    removed_groups: set[str] = field(default_factory=set)
    respacings: list[Respacing] = field(default_factory=list)
    anchors: dict[tuple[str, str], tuple[float, float]] = field(default_factory=dict)
    """How far each moves, by its glyph and its name."""
    held: set[str] = field(default_factory=set)
    """Glyphs that keep their width and their look, even where a respaced glyph is their base."""

    def __bool__(self) -> bool:
        return any(vars(self).values())

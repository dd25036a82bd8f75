"""How a glyph's place in a pair, the direction of writing and the side that faces its partner go together."""

from typing import Literal, NamedTuple

Pair = tuple[str, str]
"""In logical order: in right-to-left text the first glyph stands on the right."""
Side = Literal["left", "right"]
FIRST, SECOND = 0, 1
POSITIONS = (FIRST, SECOND)
SIDES: tuple[Side, Side] = ("right", "left")
"""Those that face each other from the left and the right glyph of a pair, as drawn."""


class Regrouping(NamedTuple):
    glyph: str
    position: int
    rtl: bool
    group: str | None
    """By its UFO 3 name; None takes the glyph out of its group."""


def drawn_position(position: int, rtl: bool) -> int:
    """FIRST for the glyph that is drawn on the left. The same call turns a drawn position into a logical one."""
    return position ^ rtl


def facing_side(position: int, rtl: bool) -> Side:
    return SIDES[drawn_position(position, rtl)]


def position_of(side: Side, rtl: bool) -> int:
    return drawn_position(SIDES.index(side), rtl)


def other(position: int) -> int:
    return SECOND - position


def paired(name: str, position: int, partner: str) -> Pair:
    return (name, partner) if position == FIRST else (partner, name)

"""What a master offers for setting text, whatever its format."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from kernlint.arrays import Bools, Ints
from kernlint.kept import Kept


class Passage(NamedTuple):
    text: str
    script: str
    language: str


class Line(NamedTuple):
    """An item for each glyph, in reading order. Lengths are in font units."""

    glyphs: Ints
    clusters: Ints
    """The place in the text of the first character that the glyph stands for."""
    x: Ints
    y: Ints
    advances: Ints
    is_moved: Bools
    """Whether it is off the pen's own place, as an attached mark is."""
    is_mark: Bools


class Typesetter(Protocol):
    @property
    def names(self) -> Sequence[str]:
        """Of the glyphs, by their numbers. The first is the one for missing characters."""

    def glyphs_of(self, text: str) -> list[str]:
        """In reading order."""

    def set(self, passages: Sequence[Passage], kept: Kept | None = None) -> list[Line]:
        """Where the kerning is added after shaping, the lines without it are `kept`."""

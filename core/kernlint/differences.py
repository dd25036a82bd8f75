"""What `kernlint diff` returns, as plain data."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from kernlint.findings import Failure
from kernlint.font.direction import Pair, Side


class Changed(StrEnum):
    KERNING = "kerning"
    LOST_KERNING = "lost-kerning"
    GROUP = "group"
    MARGIN = "margin"
    CONTACT = "contact"
    NEW_GLYPHS = "new-glyphs"
    LOST_GLYPHS = "lost-glyphs"


class Heading(StrEnum):
    """Where a change goes, seen from the value that kernlint expects."""

    TOWARDS = "towards"
    AWAY = "away"


@dataclass(frozen=True, kw_only=True)
class Difference:
    """One cause in one master. Names and units are the new font's."""

    kind: Changed
    message: str
    pairs: tuple[Pair, ...] = ()
    """Up to ten, in logical order, the most noticed first."""
    pair_count: int = 0
    glyph: str | None = None
    side: Side | None = None
    companions: tuple[str, ...] = ()
    """Other glyphs that changed in the same way."""
    before: float | None = None
    after: float | None = None
    """The kerning of the first pair, or the margin."""
    expected: float | None = None
    heading: Heading | None = None
    contacts: tuple[Pair, ...] = ()
    """Up to ten pairs that it makes touch."""
    compensated: bool = False
    """Whether kerning takes a margin's move back."""
    rtl: bool = False
    word: str | None = None
    weight: float = 0
    """Its size and use together, for ranking."""

    @property
    def is_loss(self) -> bool:
        return self.kind is Changed.LOST_KERNING or bool(self.contacts)

    @property
    def rank(self) -> tuple[bool, float]:
        return not self.is_loss, -self.weight


@dataclass(frozen=True, kw_only=True)
class MasterDifferences:
    path: str
    master: str
    old_path: str
    old_master: str
    units_per_em: int
    changes: tuple[Difference, ...]
    """In rank order."""
    notes: tuple[str, ...] = ()
    old_names: Mapping[str, str] = field(default_factory=dict)
    """Of the glyphs that had another name."""


@dataclass
class Comparison:
    fonts: list[MasterDifferences] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def changes(self) -> list[Difference]:
        return [change for font in self.fonts for change in font.changes]

"""What a check returns, as plain data."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal, NamedTuple

Pair = tuple[str, str]
Side = Literal["left", "right"]
MAX_PAIRS = 10


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    NOTE = "note"


class Evidence(NamedTuple):
    """A similar pair in the same font, and its kerning."""

    first: str
    second: str
    value: float


class Change(NamedTuple):
    entry: Pair
    value: float


@dataclass(frozen=True, kw_only=True)
class Finding:
    """One cause. Values are in font units, and glyphs go by their names in the file."""

    id: str = ""
    rule: str
    severity: Severity = Severity.WARNING
    confidence: float
    message: str
    pairs: tuple[Pair, ...] = ()
    """Up to ten glyph pairs that the cause affects, in logical order, the most telling first."""
    entry: Pair | None = None
    """The kerning entry to edit or add."""
    glyph: str | None = None
    side: Side | None = None
    current: float | None = None
    suggested: float | None = None
    pair_count: int = 0
    word: str | None = None
    evidence: tuple[Evidence, ...] = ()
    rtl: bool = False
    group: str | None = None
    """The group that `glyph` should be in."""
    companions: tuple[str, ...] = ()
    """Other glyphs that need the same as `glyph`."""
    changes: tuple[Change, ...] = ()
    """Every entry to set, starting with `entry`."""
    subject: str | None = None
    """What the finding is about, where that is neither one entry nor one glyph's side."""

    @property
    def shift(self) -> float:
        return (self.suggested or 0) - (self.current or 0)

    @property
    def cause(self) -> str:
        """The same in every master and run, whatever the example or the suggestion."""
        place = self.subject or ((self.glyph, self.side) if self.glyph else self.entry)
        return repr((self.rule, place, self.rtl))

    def identify(self, master: str) -> str:
        return hashlib.sha256(f"{master} {self.cause}".encode()).hexdigest()[:8]


@dataclass(frozen=True)
class FontReport:
    """The findings of one master, in rank order."""

    path: str
    master: str
    units_per_em: int
    pairs_checked: int
    findings: tuple[Finding, ...]
    notes: tuple[str, ...] = ()
    """What was skipped or not checked."""
    source: str | None = None
    """The UFO or Glyphs file that holds the master."""
    unlisted: Mapping[str, int] = field(default_factory=dict)
    """How many housekeeping notes each rule has that was not selected by name."""


class Failure(NamedTuple):
    path: str
    message: str


@dataclass
class Result:
    fonts: list[FontReport] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    device: str = "cpu"

    @property
    def findings(self) -> list[Finding]:
        return [finding for font in self.fonts for finding in font.findings]

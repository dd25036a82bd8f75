"""What a check returns, as plain data."""

import hashlib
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

    @property
    def cause(self) -> str:
        """The same in every master and run, whatever the example or the suggestion."""
        place = (self.glyph, self.side) if self.glyph else self.entry or self.pairs[:1] or self.message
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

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
    def paste(self) -> str | None:
        """The first pair, or the glyph, as editors' text views take it."""
        return "".join(f"/{name}" for name in (self.pairs[0] if self.pairs else filter(None, [self.glyph]))) or None

    @property
    def is_fixable(self) -> bool:
        """Whether `kernlint fix` can apply it with no more than its id."""
        return bool(self.changes or (self.glyph and self.rule != "two-groups"))

    @property
    def position(self) -> int:
        """0 if `side` faces from the first place in a pair, and 1 if from the second."""
        return int((self.side == "right") == self.rtl)

    @property
    def topic(self) -> str:
        """What the finding is about, whichever rule words it."""
        if self.subject:
            return f"{self.rule} {self.subject}"
        if self.glyph:
            return f"{self.glyph} {self.side} {'margin' if self.rule == 'sidebearing' else 'group'}"
        return " ".join(self.entry or ()) + " rtl" * self.rtl

    @property
    def cause(self) -> str:
        """The same in every master and run, whatever the example or the suggestion."""
        return f"{self.rule} {self.topic} {self.rtl}"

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
    accepted: int = 0
    lapsed: int = 0
    """Accepted findings whose pair has changed since."""
    older: int = 0
    """Findings that `--since` left out."""
    fail_on: str = "error"
    device: str = "cpu"

    @property
    def fails(self) -> bool:
        levels = {"error": {Severity.ERROR}, "warning": {Severity.ERROR, Severity.WARNING}}.get(self.fail_on, set())
        return any(finding.severity in levels for finding in self.findings)


class Failure(NamedTuple):
    path: str
    message: str


@dataclass
class Result:
    fonts: list[FontReport] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    proposals: bool = False
    """Whether the findings are those of `suggest`."""

    @property
    def device(self) -> str:
        """Where the models really ran."""
        return max((font.device for font in self.fonts), default="cpu")

    @property
    def findings(self) -> list[Finding]:
        return [finding for font in self.fonts for finding in font.findings]

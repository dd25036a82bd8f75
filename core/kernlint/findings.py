"""What a check returns, as plain data."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from kernlint.font.direction import Pair, Regrouping, Side, position_of

MAX_PAIRS = 10


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    NOTE = "note"


class Concern(StrEnum):
    """The part of a font that a rule is about."""

    ENTRY = "entry"
    CONTACT = "contact"
    GROUP = "group"
    MARGIN = "margin"
    BUILD = "build"
    WORD = "word"


class SimilarPair(NamedTuple):
    """Another pair in the same font, and its kerning."""

    first: str
    second: str
    value: float


class Change(NamedTuple):
    entry: Pair
    value: float


class AnchorMove(NamedTuple):
    name: str
    x: int
    y: int
    is_own: bool
    """Whether the glyph itself has it in the source. Otherwise its name is only the usual one."""


@dataclass(frozen=True, kw_only=True)
class Fault:
    """What is wrong, and what would put it right. Values are in font units."""

    pairs: tuple[Pair, ...] = ()
    """Up to ten glyph pairs that the cause affects, in logical order, the most telling first."""
    run: tuple[str, ...] = ()
    """The three glyphs, where the first meets the last across a narrow one."""
    entry: Pair | None = None
    """The kerning entry to edit or add."""
    glyph: str | None = None
    side: Side | None = None
    current: float | None = None
    suggested: float | None = None
    pair_count: int = 0
    evidence: tuple[SimilarPair, ...] = ()
    rtl: bool = False
    group: str | None = None
    """The group that `glyph` should be in."""
    companions: tuple[str, ...] = ()
    """Other glyphs that need the same as `glyph`."""
    changes: tuple[Change, ...] = ()
    """Every entry to set, starting with `entry`."""
    regroupings: tuple[Regrouping, ...] = ()
    """Every change of group."""
    anchor: AnchorMove | None = None
    """How far to move an anchor of `glyph`."""
    language: str | None = None
    """That of the word in which it was found, where that was shaped."""
    location: Mapping[str, float] | None = None
    """Where it shows only between masters."""
    subject: str | None = None
    """What the fault is about, where that is neither one entry nor one glyph's side."""
    by_hand: str | None = None
    """What the designer has to do, where `kernlint fix` cannot."""

    @property
    def shift(self) -> float:
        return (self.suggested or 0) - (self.current or 0)

    @property
    def position(self) -> int:
        """The place in a pair from which `side` faces its partner."""
        return position_of(self.side or "left", self.rtl)


@dataclass(frozen=True, kw_only=True)
class Finding(Fault):
    """One cause in one master."""

    id: str
    """For this master alone."""
    shared_id: str
    """For all the masters that are listed with this cause; `id` if there is no other."""
    family_cause: str
    """The same in every master and run, whatever the example or the suggestion."""
    rule: str
    concern: Concern
    severity: Severity
    confidence: float
    message: str
    word: str | None

    @property
    def fixable(self) -> bool:
        """Whether `kernlint fix` can apply it with no more than its id."""
        return self.by_hand is None

    @property
    def paste(self) -> str | None:
        """The first pair, or the glyph, as editors' text views take it."""
        return "".join(f"/{name}" for name in (self.pairs[0] if self.pairs else filter(None, [self.glyph]))) or None

    @property
    def topic(self) -> str:
        return topic_of(self, self.rule, self.concern)


def topic_of(fault: Fault, rule: str, concern: Concern) -> str:
    """What a fault is about, whichever rule words it. Accepted findings are stored by this."""
    if fault.subject:
        return f"{rule} {fault.subject}"
    if fault.glyph:
        return f"{fault.glyph} {fault.side} {concern}"
    return " ".join(fault.entry or ()) + " rtl" * fault.rtl


class Table(NamedTuple):
    """A master's kerning with the listed proposals."""

    new_entries: int
    entries: int
    size: int
    """About this many bytes once compiled."""


@dataclass(frozen=True, kw_only=True)
class FontReport:
    """The findings of one master, in rank order. Groups go by their names in the file."""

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
    more: int = 0
    """Findings worth a look that were cut from the end of the list."""
    hidden: int = 0
    """Findings that kernlint.toml left out."""
    rules_off: tuple[str, ...] = ()
    """Rules that kernlint.toml kept from running."""
    fail_on: str = "error"
    fails: bool = False
    """Whether a finding worth a look is at that level, listed or not."""
    table: Table | None = None
    device: str = "cpu"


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
    questions: bool = False
    """Whether they are the pairs that it asks the designer to set."""

    @property
    def device(self) -> str:
        """Where the models really ran."""
        return max((font.device for font in self.fonts), default="cpu")

    @property
    def findings(self) -> list[Finding]:
        return [finding for font in self.fonts for finding in font.findings]

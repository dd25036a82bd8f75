"""What the designer asked of `suggest`."""

from collections.abc import Mapping
from dataclasses import dataclass

from kernlint.errors import KernlintError

HANDS = {"tighter": 1.2, "looser": 0.8}
"""What each does to a value that brings two glyphs closer."""


@dataclass(frozen=True)
class Steering:
    spacing: bool = False
    scripts: tuple[str, ...] = ()
    glyphs: tuple[str, ...] = ()
    """Patterns of names."""
    min_confidence: float = 0
    """In per cent."""
    min_size: float = 0
    """In font units."""
    max_entries: int | None = None
    hand: str | None = None
    ask: int | None = None
    taken: Mapping[str, str] | None = None
    """Only the proposals with these ids, each with a value of the designer's own or with none."""

    def __post_init__(self) -> None:
        if self.hand not in (None, *HANDS):
            raise KernlintError(f"the hand must be one of {', '.join(HANDS)}")
        if any(number is not None and number < 1 for number in (self.max_entries, self.ask)):
            raise KernlintError("the number of entries or of pairs to ask must be at least 1")
        if self.spacing and (self.max_entries or self.hand or self.ask):
            raise KernlintError("--max-entries, --hand and --ask are for kerning, not for --spacing")

"""What the user asked of a check."""

from dataclasses import dataclass

DEVICES = ("auto", "cpu", "gpu")
FAIL_LEVELS = ("error", "warning", "never")


@dataclass(frozen=True)
class Options:
    top: int | None = None
    """List this many of the most suspect findings, however weak, instead of those worth a designer's time."""
    select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    languages: tuple[str, ...] = ()
    text: str | None = None
    """The designer's own proof text."""
    master: str | None = None
    built: tuple[str, ...] = ()
    """Compiled fonts to compare the source with."""
    device: str = "auto"
    since: str | None = None
    fail_on: str | None = None
    ignore_glyphs: tuple[str, ...] = ()
    ignore_groups: tuple[str, ...] = ()
    ignore_pairs: tuple[str, ...] = ()
    min_size: float | None = None
    from_settings: frozenset[str] = frozenset()
    """The names of the options that kernlint.toml has set."""

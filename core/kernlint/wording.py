"""Small pieces of the sentences that kernlint writes."""

import re
from collections.abc import Collection, Mapping

GROUP_PREFIX = re.compile(r"^(public\.kern[12]\.|@MMK_[LR]_)")
PART_OF_WORDS = "\N{NO-BREAK SPACE}\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def some(names: Collection[str], most: int = 4) -> str:
    """The first few names, and how many others there are."""
    shown = ", ".join(list(names)[:most])
    return f"{shown} and {len(names) - most:,} more" if len(names) > most else shown


def key_label(key: str) -> str:
    """A group is written as editors show it."""
    return GROUP_PREFIX.sub("@", key)


def entry_label(entry: tuple[str, str]) -> str:
    return " ".join(map(key_label, entry))


def units(value: float) -> str:
    return f"{round(value, 1) + 0:g}"


def location_label(location: Mapping[str, float]) -> str:
    return ",".join(f"{tag}={value:.5g}" for tag, value in location.items())


def printable(text: str) -> str:
    """Text from a font with its control characters spelled out, so that it cannot drive a terminal."""
    return "".join(c if c.isprintable() or c in PART_OF_WORDS else ascii(c)[1:-1] for c in text)

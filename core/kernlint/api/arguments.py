"""The forms in which a script may give fonts, names and findings."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TypeGuard

from kernlint.findings import Finding
from kernlint.font.family import Family
from kernlint.formats.opening import open_family

Chosen = Finding | str | Iterable[Finding | str] | Mapping[str, float | str | None]
"""Findings or their ids, or ids each with a value of one's own."""


def is_path(font: Any) -> TypeGuard[str | os.PathLike[str]]:
    return isinstance(font, str | os.PathLike)


def family_of(font: Any) -> Family:
    if is_path(font):
        return open_family(Path(font))
    from kernlint.formats.live import open_object

    return open_object(font)


def names(given: str | Iterable[str]) -> tuple[str, ...]:
    return tuple(given.split(",") if isinstance(given, str) else given)


def requests(chosen: Chosen) -> dict[str, str]:
    """Each id's value, which is empty for the suggestion."""
    if isinstance(chosen, Mapping):
        return {identifier.lower(): "" if value is None else str(value) for identifier, value in chosen.items()}
    several = [chosen] if isinstance(chosen, Finding | str) else chosen
    return dict.fromkeys((each.lower() if isinstance(each, str) else each.id for each in several), "")

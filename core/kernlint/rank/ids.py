"""The ids of findings."""

import hashlib
from collections.abc import Collection, Sequence

CAUSE_DIGITS = 6


def master_id(master: str, cause: str) -> str:
    return _digest(f"{master} {cause}")[:8]


def shared_id(cause: str, sharing: Collection[str], masters: Sequence[str]) -> str:
    """For a cause in some of a family's `masters`. It ends in a bit for each, so that it fixes only those shown."""
    bits = sum(1 << place for place, master in enumerate(masters) if master in sharing)
    return f"{_family_digest(cause, masters)}{bits:02x}"


def is_shared_id(identifier: str, cause: str, masters: Sequence[str]) -> bool:
    return identifier.startswith(_family_digest(cause, masters))


def masters_named(identifier: str, masters: Sequence[str]) -> list[str]:
    """Those that the id would stand for, if it is a shared one."""
    try:
        bits = int(identifier[CAUSE_DIGITS:], 16)
    except ValueError:
        return []
    is_shared = 0 < bits < 1 << len(masters) and bits.bit_count() > 1
    return [master for place, master in enumerate(masters) if is_shared and bits >> place & 1]


def _family_digest(cause: str, masters: Sequence[str]) -> str:
    return _digest("\n".join([*masters, cause]))[:CAUSE_DIGITS]


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()

"""Work that a kerning edit does not undo, kept from one check of an open font to the next."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")


class Kept:
    """Results that follow from the glyphs, the features and their own key. Callers must not change them.

    Only what the last check used is handed on, so a day of editing takes no more memory than two checks. A result must
    not refer to its font, which would keep that alive too.
    """

    def __init__(self, earlier: "Kept | None" = None) -> None:
        self._used: dict[Hashable, Any] = {}
        self._inherited: dict[Hashable, Any] = dict(earlier._used) if earlier else {}

    def get(self, key: Hashable, work: Callable[[], T]) -> T:
        if key not in self._used:
            self._used[key] = self._inherited.pop(key) if key in self._inherited else work()
        return self._used[key]

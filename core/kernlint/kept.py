"""Work that a kerning edit does not undo, kept from one check of an open font to the next."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")


class Kept:
    """Results that follow from the glyphs, the features and their own key. Callers must not change them.

    Only what the last check used is handed on, so a day of editing takes no more memory than two checks.
    """

    def __init__(self, earlier: "Kept | None" = None) -> None:
        self._used: dict[Hashable, Any] = {}
        self._inherited: dict[Hashable, Any] = {}
        if earlier:
            # Moved, since a result may refer to its font, and through that to every earlier one.
            self._inherited, earlier._used, earlier._inherited = earlier._used, {}, {}

    def get(self, key: Hashable, work: Callable[[], T]) -> T:
        if key not in self._used:
            self._used[key] = self._inherited.pop(key) if key in self._inherited else work()
        return self._used[key]

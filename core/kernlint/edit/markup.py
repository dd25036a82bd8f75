"""Edits nested dictionaries in a file's text, leaving every other byte as it is."""

from abc import ABC, abstractmethod
from bisect import bisect
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple


class Span(NamedTuple):
    start: int
    end: int


class Item(NamedTuple):
    """A key with its value."""

    whole: Span
    value: Span


class Text:
    """Bytes, and replacements in them that are all placed by the original offsets."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        self.newline = b"\r\n" if b"\r\n" in data[:2000] else b"\n"
        self._replacements: list[tuple[Span, bytes]] = []

    def replace(self, span: Span, text: bytes) -> None:
        self._replacements.append((span, text))

    def remove(self, span: Span) -> None:
        """Takes the line break and indent before it too, if it starts a line."""
        self.replace(Span(span.start - len(self.lead_in(span.start)), span.end), b"")

    def lead_in(self, offset: int) -> bytes:
        """The line break and indent before an offset; empty if other text comes first on its line."""
        indent = self.data[self.data.rfind(b"\n", 0, offset) + 1 : offset]
        return b"" if indent.strip() else self.newline + indent

    def line_of(self, offset: int) -> int:
        return self.data.count(b"\n", 0, offset) + 1

    def result(self) -> bytes:
        parts, done = [], 0
        for span, text in sorted(self._replacements, key=lambda replacement: replacement[0]):
            parts += [self.data[done : span.start], text]
            done = max(done, span.end)
        return b"".join([*parts, self.data[done:]])


class Markup(Text, ABC):
    root: Span

    @abstractmethod
    def items(self, dictionary: Span) -> dict[str, Item]: ...

    @abstractmethod
    def spell(self, value: Any, lead_in: bytes) -> bytes:
        """A value's text, where `lead_in` comes before the line that it starts on."""

    @abstractmethod
    def spell_item(self, key: str, value: Any, lead_in: bytes) -> bytes: ...

    def update(self, dictionary: Span, changes: Mapping[str, Any]) -> bool:
        """A nested mapping is merged, and None removes its key. Returns whether the dictionary is left empty."""
        items = self.items(dictionary)
        added = {key: value for key, raw in changes.items() if key not in items and (value := _pruned(raw)) is not None}
        if not items:
            if added:
                self.replace(dictionary, self.spell(added, self._line_lead_in(dictionary.start)))
            return not added
        removed = 0
        for key in changes.keys() & items.keys():
            value, item, mark = changes[key], items[key], len(self._replacements)
            if value is None or (isinstance(value, Mapping) and self.update(item.value, value)):
                del self._replacements[mark:]
                self.remove(item.whole)
                removed += 1
            elif not isinstance(value, Mapping):
                self.replace(item.value, self.spell(value, self.lead_in(item.whole.start)))
        keys = list(items)
        is_sorted = keys == sorted(keys)
        for key in sorted(added):
            place = bisect(keys, key) if is_sorted else len(keys)
            neighbour = items[keys[max(place - 1, 0)]].whole
            lead_in = self.lead_in(neighbour.start)
            offset = neighbour.end if place else neighbour.start - len(lead_in)
            self.replace(Span(offset, offset), lead_in + self.spell_item(key, added[key], lead_in))
        return removed == len(items) and not added

    def deepest(self, keys: Sequence[str], start: Span | None = None) -> int:
        """The line of the item at this path of keys, or of the last one on the way that exists."""
        span = start or self.root
        offset = span.start
        for key in keys:
            if (item := self.items(span).get(key)) is None:
                break
            offset, span = item.whole.start, item.value
        return self.line_of(offset)

    def _line_lead_in(self, offset: int) -> bytes:
        line = self.data[self.data.rfind(b"\n", 0, offset) + 1 : offset]
        return self.newline + line[: len(line) - len(line.lstrip())]


def _pruned(value: Any) -> Any:
    """What is left to add of a change, once removals of things that do not exist are dropped."""
    if not isinstance(value, Mapping):
        return value
    return {key: kept for key, inner in value.items() if (kept := _pruned(inner)) is not None} or None


def number_text(value: float) -> str:
    return f"{value:.5f}".rstrip("0").rstrip(".") if round(value, 5) else "0"

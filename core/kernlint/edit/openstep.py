"""The property lists of Glyphs files, with the place of every value."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

import openstep_plist

from kernlint.edit.markup import Item, Markup, Span, number_text

QUOTED = rb'"(?:\\.|[^"\\])*"'
BRACKET = re.compile(QUOTED + rb"|[(){}]", re.DOTALL)
TOKEN = re.compile(QUOTED + rb"|[({;]|<[^>]*>|[^\s,;=(){}]+", re.DOTALL)
BARE = re.compile(r"[A-Za-z_.][A-Za-z0-9_.]*")


class OpenStepPlist(Markup):
    def __init__(self, data: bytes) -> None:
        super().__init__(data)
        self._ends: dict[int, int] = {}
        opened = []
        for found in BRACKET.finditer(data):
            if found[0] in (b"(", b"{"):
                opened.append(found.start())
            elif found[0] in (b")", b"}"):
                self._ends[opened.pop()] = found.end()
        self.root = Span(min(self._ends), self._ends[min(self._ends)])

    def values(self, container: Span) -> Iterator[Span]:
        """An array's values; or a dictionary's keys, values and semicolons."""
        offset = container.start + 1
        while found := TOKEN.search(self.data, offset, container.end - 1):
            offset = self._ends.get(found.start(), found.end())
            yield Span(found.start(), offset)

    def items(self, dictionary: Span) -> dict[str, Item]:
        spans = self.values(dictionary)
        return {
            self.read(key): Item(Span(key.start, end.end), value)
            for key, value, end in zip(spans, spans, spans, strict=True)
        }

    def read(self, span: Span) -> Any:
        text = self.data[slice(*span)].decode()
        return openstep_plist.loads(text) if text[0] in '"({' else text

    def spell(self, value: Any, lead_in: bytes) -> bytes:
        if isinstance(value, str):
            return (
                value if BARE.fullmatch(value) else '"' + value.replace("\\", "\\\\").replace('"', '\\"') + '"'
            ).encode()
        if isinstance(value, Mapping):
            return b"{%s%s}" % (
                b"".join(lead_in + self.spell_item(*item, lead_in) for item in sorted(value.items())),
                lead_in,
            )
        if isinstance(value, tuple):
            return b"(%s)" % b",".join(self.spell(member, lead_in) for member in value)
        return number_text(value).encode()

    def spell_item(self, key: str, value: Any, lead_in: bytes) -> bytes:
        return b"%s = %s;" % (self.spell(key, lead_in), self.spell(value, lead_in))

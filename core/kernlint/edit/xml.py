"""XML with the place of every element, and property lists on top of that."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Any
from xml.parsers import expat

from kernlint.edit.markup import Item, Markup, Span, Text, number_text

TAG = re.compile(rb"""<(?:"[^"]*"|'[^']*'|[^'">])*>""")
EMPTY_PLIST = b"""<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
  <dict/>
</plist>
"""


@dataclass(slots=True)
class Element:
    tag: str
    attributes: dict[str, str]
    opening: Span
    end: int = 0
    text: str = ""
    children: list["Element"] = field(default_factory=list)

    @property
    def span(self) -> Span:
        return Span(self.opening.start, self.end)

    def walk(self) -> Iterator["Element"]:
        yield self
        for child in self.children:
            yield from child.walk()


def parse_elements(data: bytes) -> Element:
    parser, stack = expat.ParserCreate(), [Element("", {}, Span(0, 0))]

    def tag_here() -> Span:
        found = TAG.match(data, parser.CurrentByteIndex)
        if found is None:
            raise ValueError("only files in UTF-8 can be edited")
        return Span(*found.span())

    def start(tag: str, attributes: dict[str, str]) -> None:
        stack.append(Element(tag, attributes, tag_here()))
        stack[-2].children.append(stack[-1])

    def end(_tag: str) -> None:
        element = stack.pop()
        element.end = element.opening.end if data[element.opening.end - 2] == ord("/") else tag_here().end

    def text(part: str) -> None:
        if not stack[-1].children:
            stack[-1].text += part

    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = start, end, text
    parser.Parse(data, True)
    return stack[0].children[0]


def add_to_attributes(text: Text, element: Element, amounts: Mapping[str, float]) -> None:
    """An absent attribute counts as zero."""
    for name, amount in amounts.items():
        if not amount:
            continue
        value = number_text(float(element.attributes.get(name, 0)) + amount).encode()
        if found := re.compile(rb"""\s%s\s*=\s*["']([^"']*)""" % name.encode()).search(text.data, *element.opening):
            text.replace(Span(*found.span(1)), value)
        else:
            offset = element.opening.start + len(text.data[slice(*element.opening)].rstrip(b"/> \t"))
            text.replace(Span(offset, offset), b' %s="%s"' % (name.encode(), value))


class XmlPlist(Markup):
    def __init__(self, data: bytes | None) -> None:
        super().__init__(data or EMPTY_PLIST)
        top = parse_elements(self.data).children[0]
        self.root = top.span
        self._containers = {element.span: element for element in top.walk() if element.tag in ("dict", "array")}
        inner = self.lead_in(top.children[0].opening.start) if top.children else b""
        self._indent = inner[len(self.lead_in(top.opening.start)) :] if inner else b"  "

    def items(self, dictionary: Span) -> dict[str, Item]:
        children = self._containers[dictionary].children
        return {
            key.text: Item(Span(key.opening.start, value.end), value.span)
            for key, value in zip(children[::2], children[1::2], strict=True)
        }

    def members(self, array: Span) -> list[Element]:
        return self._containers[array].children

    def edit_array(self, array: Span, without: Sequence[str], added: Sequence[str], lead_in: bytes) -> None:
        members = self.members(array)
        if not members:
            self.replace(array, self.spell(list(added), lead_in) if added else self.data[slice(*array)])
            return
        for member in members:
            if member.text in without:
                self.remove(member.span)
        lead_in = self.lead_in(members[-1].opening.start)
        self.replace(Span(members[-1].end, members[-1].end), b"".join(lead_in + self.spell(x, lead_in) for x in added))

    def spell(self, value: Any, lead_in: bytes) -> bytes:
        inner = lead_in and lead_in + self._indent
        if isinstance(value, str):
            return b"<string>%s</string>" % escape(value, quote=False).encode()
        if isinstance(value, Mapping):
            return b"<dict>%s%s</dict>" % (
                b"".join(inner + self.spell_item(*item, inner) for item in sorted(value.items())),
                lead_in,
            )
        if isinstance(value, list):
            return b"<array>%s%s</array>" % (b"".join(inner + self.spell(member, inner) for member in value), lead_in)
        tag = b"integer" if value == int(value) else b"real"
        return b"<%s>%s</%s>" % (tag, number_text(value).encode(), tag)

    def spell_item(self, key: str, value: Any, lead_in: bytes) -> bytes:
        return b"<key>%s</key>%s%s" % (escape(key, quote=False).encode(), lead_in, self.spell(value, lead_in))

"""What each glyph stands for in text: its characters, script and kind, also when it has no code point."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cache

from fontTools import agl, unicodedata

from kernlint.font.master import Glyph, Substitution

COMMON = "Zyyy"


class Kind(IntEnum):
    UPPER = 0
    LOWER = 1
    SMALL_CAP = 2
    CASELESS = 3
    FIGURE = 4
    PUNCTUATION = 5
    SYMBOL = 6
    MINOR = 7  # superiors, inferiors, numerators, modifier letters
    SPACE = 8
    UNKNOWN = 9
    MARK = 10


LETTERS = (Kind.UPPER, Kind.LOWER, Kind.SMALL_CAP, Kind.CASELESS)
KIND_OF_CATEGORY = {
    "Lu": Kind.UPPER, "Lt": Kind.UPPER, "Ll": Kind.LOWER, "Lo": Kind.CASELESS, "Lm": Kind.MINOR,
    "Nd": Kind.FIGURE, "No": Kind.MINOR, "Nl": Kind.SYMBOL, "Sk": Kind.MARK, "Co": Kind.UNKNOWN, "Cn": Kind.UNKNOWN,
    "P": Kind.PUNCTUATION, "S": Kind.SYMBOL, "Z": Kind.SPACE, "M": Kind.MARK, "C": Kind.MARK,
}  # fmt: skip
# Feature tags, and the glyph name suffixes that mean the same.
SMALL_CAP_TAGS = frozenset({"smcp", "c2sc", "sc", "pcap", "c2pc", "pc", "small"})
MINOR_TAGS = frozenset({"sups", "subs", "sinf", "numr", "dnom", "ordn", "frac", "superior", "inferior", "sup", "inf"})
CASE_TAGS = frozenset({"case", "cap", "uc"})
TABULAR_TAGS = frozenset({"tnum", "tf", "tosf", "tab", "tlf", "tabular"})
EAST_ASIAN_RANGE = range(0x2E80, 0x1F300)  # wide characters outside it are emoji
GLYPHS_SCRIPTS = {"-ar": "Arab", "-farsi": "Arab", "-hb": "Hebr", "-cy": "Cyrl", "-deva": "Deva", "-thai": "Thai"}
GLYPHS_SCRIPT_SUFFIX = re.compile(r"-[a-z]+$")


@dataclass(frozen=True, slots=True)
class Role:
    text: str
    """Empty when unknown; several characters for a ligature."""
    script: str
    kind: Kind
    tags: frozenset[str] = frozenset()
    """The features or name suffixes that lead to this glyph."""
    encoded: bool = False

    @property
    def rtl(self) -> bool:
        return is_rtl(self.script)


UNKNOWN = Role("", COMMON, Kind.UNKNOWN)


@cache
def is_rtl(script: str) -> bool:
    return unicodedata.script_horizontal_direction(script, "LTR") == "RTL"


@cache
def role_of_character(character: str) -> Role:
    category = unicodedata.category(character)
    kind = KIND_OF_CATEGORY.get(category, KIND_OF_CATEGORY.get(category[0], Kind.UNKNOWN))
    if kind is Kind.UNKNOWN:
        return UNKNOWN
    if character in "ªº":
        kind = Kind.MINOR
    elif character == "^":
        kind = Kind.SYMBOL
    script = unicodedata.script(character)
    if script in (COMMON, "Zinh"):
        wide = unicodedata.east_asian_width(character) in "WFH" and ord(character) in EAST_ASIAN_RANGE
        script = "Hani" if wide else COMMON
    return Role(character, script, kind, encoded=True)


def assign_roles(glyphs: Mapping[str, Glyph], substitutions: Sequence[Substitution]) -> dict[str, Role]:
    """A role for every exported glyph: from its code point, else its name, else the feature that reaches it."""
    roles = {name: _encoded_role(glyph.unicodes) for name, glyph in glyphs.items()}
    for name, role in roles.items():
        if role is UNKNOWN:
            roles[name] = _named_role(name, roles)
    for _ in range(2):  # an alternate of an alternate
        for feature, sources, target, _ in substitutions:
            parts = [roles.get(source, UNKNOWN) for source in sources]
            if roles.get(target) is UNKNOWN or (target in roles and not roles[target].encoded and len(parts) == 1):
                known = roles[target]
                roles[target] = _derive(parts if known is UNKNOWN else [known], {feature})
    for name, role in roles.items():
        if role is UNKNOWN and (suffix := GLYPHS_SCRIPT_SUFFIX.search(name.split(".")[0])):
            roles[name] = replace(role, script=GLYPHS_SCRIPTS.get(suffix[0], COMMON))
    return {
        name: replace(roles[name], kind=Kind.MARK) if glyph.is_mark or glyph.advance <= 0 else roles[name]
        for name, glyph in glyphs.items()
        if glyph.exported and name != ".notdef"
    }


def _encoded_role(unicodes: Sequence[int]) -> Role:
    roles = [role_of_character(chr(code)) for code in sorted(unicodes)]
    return next((role for role in roles if role.kind < Kind.UNKNOWN), roles[0] if roles else UNKNOWN)


def _named_role(name: str, roles: Mapping[str, Role]) -> Role:
    stem, *suffixes = name.split(".")
    script_suffix = "".join(GLYPHS_SCRIPT_SUFFIX.findall(stem))

    def part_role(part: str) -> Role:
        for candidate in (part + script_suffix, part):
            if roles.get(candidate, UNKNOWN) is not UNKNOWN:
                return roles[candidate]
        text = agl.toUnicode(part)
        return replace(role_of_character(text[0]), text=text) if text else UNKNOWN

    whole = part_role(stem) if stem in roles else UNKNOWN
    parts = [whole] if whole is not UNKNOWN else [part_role(part) for part in stem.split("_")]
    return _derive(parts, set(suffixes))


def _derive(parts: Sequence[Role], new_tags: set[str]) -> Role:
    if not all(part.text for part in parts):
        return UNKNOWN
    lead = next((part for part in parts if part.script != COMMON), parts[0])
    text, kind, tags = "".join(part.text for part in parts), lead.kind, lead.tags | new_tags
    if kind is not Kind.MARK and tags & MINOR_TAGS:
        kind = Kind.MINOR
    elif kind in LETTERS and tags & SMALL_CAP_TAGS:
        text, kind = text.lower()[: len(text)], Kind.SMALL_CAP
    return Role(text, lead.script, kind, tags)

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
# Other scripts have letters that attach to a neighbour, such as Hangul's jamo and Malayalam's dot reph.
SCRIPTS_WITH_ADVANCES = frozenset({
    "Latn", "Grek", "Cyrl", "Armn", "Geor", "Copt", "Cher", "Cans", "Ethi", "Tfng", "Hebr", "Arab", "Syrc", "Thaa",
    "Deva", "Beng", "Guru", "Gujr", "Taml", "Telu", "Knda", "Thai", "Hani", "Hira", "Kana",
})  # fmt: skip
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
    """A role for every exported glyph: from its code point, else the features that reach it, else its name."""
    roles = {name: _encoded_role(glyph.unicodes) for name, glyph in glyphs.items()}
    unencoded = [name for name, role in roles.items() if role is UNKNOWN]
    changes = [change for change in substitutions if roles.get(change.target) is UNKNOWN]
    _follow_features(roles, changes)
    scripts = _scripts_reaching(roles, changes)
    for name in unencoded:
        # A name tells more than a feature, which may show a ligature in place of its last letter. But it may mislead.
        named = _named_role(name, roles)
        if named.text and (not roles[name].text or named.script in scripts[name]):
            roles[name] = named
        elif roles[name].text:
            roles[name] = _derive([roles[name]], set(name.split(".")[1:]))
    _follow_features(roles, changes)
    for feature, sources, target, _ in changes:
        tells_use = len(sources) == 1 or feature in MINOR_TAGS or feature in SMALL_CAP_TAGS
        if tells_use and roles[target].text and feature not in roles[target].tags:
            roles[target] = _derive([roles[target]], {feature})
    for name in unencoded:
        if roles[name] is UNKNOWN:
            roles[name] = replace(UNKNOWN, script=_script_of_unknown(name, scripts.get(name, set())))
    return {
        name: replace(roles[name], kind=Kind.MARK) if glyph.is_mark or glyph.advance <= 0 else roles[name]
        for name, glyph in glyphs.items()
        if glyph.exported and name != ".notdef"
    }


def needs_advance(glyph: Glyph) -> bool:
    """Whether the glyph is an encoded letter, which text cannot show without a width."""
    role = _encoded_role(glyph.unicodes)
    if glyph.is_mark or role.kind not in LETTERS or role.script not in SCRIPTS_WITH_ADVANCES:
        return False
    # Unicode counts the presentation forms of Arabic vowel signs as letters.
    return not unicodedata.normalize("NFKD", role.text).startswith((" ", "\N{ARABIC TATWEEL}"))


def _follow_features(roles: dict[str, Role], changes: Sequence[Substitution]) -> None:
    """Gives unknown glyphs the role of what they replace, through any number of steps."""
    progress = True
    while progress:
        changes, progress = [change for change in changes if roles[change.target] is UNKNOWN], False
        for feature, sources, target, _ in changes:
            if roles[target] is UNKNOWN:
                roles[target] = _derive([roles.get(source, UNKNOWN) for source in sources], {feature})
                progress |= roles[target] is not UNKNOWN


def _scripts_reaching(roles: Mapping[str, Role], changes: Sequence[Substitution]) -> dict[str, set[str]]:
    """For each substitute, the scripts of the glyphs that it replaces."""
    scripts: dict[str, set[str]] = {}
    for _, sources, target, _ in changes:
        scripts.setdefault(target, set()).update(roles.get(source, UNKNOWN).script for source in sources)
    return scripts


def _script_of_unknown(name: str, scripts_replaced: set[str]) -> str:
    suffix = "".join(GLYPHS_SCRIPT_SUFFIX.findall(name.split(".")[0]))
    return min(scripts_replaced - {COMMON}, default=GLYPHS_SCRIPTS.get(suffix, COMMON))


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
        text = "" if "_" in part else agl.toUnicode(part)  # of a ligature it would drop the parts that it does not know
        role = role_of_character(text[0]) if text else UNKNOWN
        return UNKNOWN if role is UNKNOWN else replace(role, text=text)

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

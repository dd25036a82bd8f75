"""Makes a master of a source's data in UFO terms, whichever file or editor it came from."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from kernlint.errors import FontError
from kernlint.font.kerning import Kerning, Pair, is_group
from kernlint.font.master import Glyph, Master
from kernlint.formats.features.code import FeatureCode, apply_features
from kernlint.formats.limits import UNITS_PER_EM
from kernlint.wording import some

DEFAULT_UNITS_PER_EM = 1000
SKIP_EXPORT, CATEGORIES = "public.skipExportGlyphs", "public.openTypeCategories"
INFO_KEYS = ("unitsPerEm", "capHeight", "italicAngle")


@dataclass
class Source:
    name: str
    glyphs: dict[str, Glyph]
    kerning: Kerning
    info: Mapping[str, Any]
    lib: Mapping[str, Any] = field(default_factory=dict)
    features: FeatureCode = field(default_factory=FeatureCode)
    notes: list[str] = field(default_factory=list)
    rtl_kerning: Kerning | None = None


def build_master(source: Source) -> Master:
    notes = list(source.notes)
    em, cap_height, italic_angle = (_number(source.info.get(key)) for key in INFO_KEYS)
    if em is None or round(em) not in UNITS_PER_EM:
        em = DEFAULT_UNITS_PER_EM
        notes.append(f"the font states no usable units per em; {em} was assumed")
    master = Master(
        source.name,
        round(em),
        _glyphs(source, notes),
        source.kerning,
        source.rtl_kerning,
        cap_height=cap_height,
        italic_angle=italic_angle or 0,
        feature_code=source.features.text,
        notes=notes,
    )
    return apply_features(master, source.features)


def build_kerning(entries: Mapping[Pair, Any], groups: Mapping[str, Sequence[str]]) -> Kerning:
    for (first, second), value in entries.items():
        if _number(value) is None:
            raise FontError(f"the kerning of {first} {second} is not a number: {value!r}")
    return Kerning(dict(entries), {name: list(members) for name, members in groups.items() if is_group(name)})


def _number(value: Any) -> float | None:
    return value if isinstance(value, int | float) and not isinstance(value, bool) and math.isfinite(value) else None


def _glyphs(source: Source, notes: list[str]) -> dict[str, Glyph]:
    glyphs = dict(source.glyphs)
    for name in glyphs.keys() & set(source.lib.get(SKIP_EXPORT, ())):
        glyphs[name] = replace(glyphs[name], exported=False)
    for name, category in source.lib.get(CATEGORIES, {}).items():
        if category == "mark" and name in glyphs:
            glyphs[name] = replace(glyphs[name], is_mark=True)
    owners: dict[int, str] = {}
    shared = []
    for name, glyph in glyphs.items():
        if _number(glyph.advance) is None or not all(0 <= code <= 0x10FFFF for code in glyph.unicodes):
            raise FontError(f"glyph {name} has an impossible width or code point")
        for code in glyph.unicodes if glyph.exported else ():
            if owners.setdefault(code, name) != name:
                shared.append(f"U+{code:04X} ({owners[code]} and {name})")
    if shared:
        notes.append(f"two glyphs have one code point, and both were checked: {some(shared)}")
    return glyphs

"""Makes a master of a source's data in UFO terms, whichever file or editor it came from."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from kernlint.errors import FontError
from kernlint.font.direction import Pair
from kernlint.font.kerning import Kerning, is_group
from kernlint.font.master import MAX_COORDINATE, Glyph, Master
from kernlint.formats.features.applying import apply_features
from kernlint.formats.features.code import FeatureCode
from kernlint.formats.limits import UNITS_PER_EM
from kernlint.wording import some

DEFAULT_UNITS_PER_EM = 1000
SKIP_EXPORT, CATEGORIES = "public.skipExportGlyphs", "public.openTypeCategories"
FEATURE_WRITERS, FILTERS = "com.github.googlei18n.ufo2ft.featureWriters", "com.github.googlei18n.ufo2ft.filters"
VARIATION_SEQUENCES = "public.unicodeVariationSequences"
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
    switched_in: frozenset[str] = frozenset()
    """Glyphs that a designspace's rules or an instance's settings bring in."""
    is_from_glyphs: bool = False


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
        family_name=str(source.info.get("familyName") or ""),
        feature_code=source.features.text,
        erases_open_corners=source.is_from_glyphs or _has_filter(source.lib, "eraseopencorners"),
        propagates_anchors=source.is_from_glyphs or _has_filter(source.lib, "propagateanchors"),
        notes=notes,
    )
    code = replace(source.features, adds_to_kerning=source.features.adds_to_kerning or _appends_kerning(source.lib))
    return apply_features(master, code, _switched_in(source), source.is_from_glyphs)


def build_kerning(entries: Mapping[Pair, Any], groups: Mapping[str, Sequence[str]]) -> Kerning:
    for (first, second), value in entries.items():
        if _number(value) is None:
            raise FontError(f"the kerning of {first} {second} is not a number: {value!r}")
    for name, members in groups.items():
        if is_group(name) and not all(isinstance(member, str) for member in members):
            raise FontError(f"the group {name} holds something that is not a glyph name")
    return Kerning(dict(entries), {name: list(members) for name, members in groups.items() if is_group(name)})


def _appends_kerning(lib: Mapping[str, Any]) -> bool:
    writers = [writer for writer in lib.get(FEATURE_WRITERS, ()) if writer.get("class") == "KernFeatureWriter"]
    return any(writer.get("options", {}).get("mode") == "append" for writer in writers)


def _has_filter(lib: Mapping[str, Any], name: str) -> bool:
    return any(str(each.get("name")).replace(" ", "").lower() == name for each in lib.get(FILTERS, ()))


def _switched_in(source: Source) -> frozenset[str]:
    variants = (name for glyphs in source.lib.get(VARIATION_SEQUENCES, {}).values() for name in glyphs.values())
    # In a UFO made from a Glyphs file, these wait for the rules of its designspace.
    bracket_glyphs = (name for name in source.glyphs if ".BRACKET." in name)
    return source.switched_in.union(variants, bracket_glyphs)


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
        if _number(glyph.advance) is None or abs(glyph.advance) > MAX_COORDINATE:
            raise FontError(f"glyph {name} has an impossible width: {glyph.advance!r}")
        if not all(0 <= code <= 0x10FFFF for code in glyph.unicodes):
            raise FontError(f"glyph {name} has an impossible code point")
        for code in glyph.unicodes if glyph.exported else ():
            if owners.setdefault(code, name) != name:
                shared.append(f"U+{code:04X} ({owners[code]} and {name})")
    if shared:
        notes.append(f"two glyphs have one code point, and both were checked: {some(shared)}")
    return glyphs

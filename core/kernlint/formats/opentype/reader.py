"""Reads TTF, OTF and web fonts. HarfBuzz draws the glyphs, at any location of a variable font."""

import io
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property, partial
from typing import Any

import uharfbuzz as hb
from fontTools.ttLib import TTFont

from kernlint.arrays import Floats
from kernlint.errors import FontError, reading
from kernlint.font.family import Family, Member, distinct_names
from kernlint.font.master import Glyph, Master, Substitution
from kernlint.font.roles import assign_roles
from kernlint.formats.limits import check_unpacked_size
from kernlint.formats.locations import completed, read_location
from kernlint.formats.opentype.layout import CompiledKerning, read_substitutes, read_substitutions
from kernlint.shaping.harfbuzz import TableFont
from kernlint.shaping.pairs import PairShaper
from kernlint.shaping.typesetter import HarfBuzzTypesetter
from kernlint.wording import location_label

REQUIRED_TABLES = ("head", "maxp", "cmap", "hhea", "hmtx")
UNREAD_SUBSTITUTIONS = ("morx", "mort", "Silf")  # Apple's and Graphite's
OUTLINE_TABLES = ("glyf", "CFF ", "CFF2")
FAMILY_NAME_IDS = (hb.OTNameIdPredefined.TYPOGRAPHIC_FAMILY, hb.OTNameIdPredefined.FONT_FAMILY)


class CompiledFont:
    def __init__(self, data: bytes, number: int = 0) -> None:
        """`number` picks a font in a collection."""
        self._font = font = TTFont(io.BytesIO(data), fontNumber=number, lazy=True)
        if font.flavor != "woff2" and any(t.offset + t.length > len(data) for t in font.reader.tables.values()):
            raise FontError("the file is truncated: a table runs past its end")
        if missing := [tag for tag in REQUIRED_TABLES if tag not in font]:
            raise FontError(f"the font has no {missing[0]} table")
        if not any(tag in font for tag in OUTLINE_TABLES):
            raise FontError("the font has no outlines")
        self._tables = TableFont({str(tag): font.reader[tag] for tag in font.reader.tables})
        self._face = self._tables.face

    @property
    def family_name(self) -> str:
        return (self._font["name"].getBestFamilyName() if "name" in self._font else None) or "Unnamed"

    @cached_property
    def axes(self) -> dict[str, tuple[float, float, float]]:
        """The minimum, default and maximum of each axis."""
        axes = self._font["fvar"].axes if "fvar" in self._font else []
        return {axis.axisTag: (axis.minValue, axis.defaultValue, axis.maxValue) for axis in axes}

    @cached_property
    def instances(self) -> dict[str, dict[str, float]]:
        instances = self._font["fvar"].instances if "fvar" in self._font else []
        return {self._font["name"].getDebugName(x.subfamilyNameID) or "Unnamed": x.coordinates for x in instances}

    @cached_property
    def _substitutions(self) -> tuple[Substitution, ...]:
        return read_substitutions(self._font)

    @cached_property
    def _substitutes(self) -> frozenset[str] | None:
        if any(tag in self._font for tag in UNREAD_SUBSTITUTIONS):
            return None
        face, shaper, names = self._face, hb.Font(self._face), self._font.getGlyphOrder()
        variants = (
            shaper.get_variation_glyph(code, selector)
            for selector in face.variation_selectors
            for code in face.variation_unicodes(selector)
        )
        return frozenset(read_substitutes(self._font)).union(names[x] for x in variants if x and x < len(names))

    def members(self) -> list[Member]:
        if not self.axes:
            return [self._member({})]
        from kernlint.formats.opentype.variations import master_locations  # slow to import

        return list(map(self._member, master_locations(self._font, self._normalised)))

    def instance(self, wanted: str) -> Member:
        """A named instance, or a location such as wght=700,wdth=75."""
        for name, location in self.instances.items():
            if name.casefold() == wanted.casefold():
                return replace(self._member(location), name=name)
        names = [*(member.name for member in self.members()), *self.instances]
        return self._member(completed(read_location(wanted, names), self.axes))

    def user_location(self, location: Mapping[str, float]) -> dict[str, float]:
        from kernlint.formats.opentype.variations import unmapped_location

        return unmapped_location(self._font, list(location.values()))

    def _member(self, location: Mapping[str, float]) -> Member:
        def load() -> Master:
            with reading():
                return self.master(location)

        normalised = dict(zip(self.axes, self._normalised(location), strict=False))
        return Member(self._name(location), load, dict.fromkeys(self.axes, 0) | normalised)

    def _normalised(self, location: Mapping[str, float]) -> list[float]:
        shaper = hb.Font(self._face)
        shaper.set_variations(dict(location))
        return shaper.get_var_coords_normalized()

    def master(self, location: Mapping[str, float] | None = None) -> Master:
        """The font at a location in user coordinates; axes that are not given stay at their default."""
        font, place = self._font, completed(location or {}, self.axes)
        shaper = hb.Font(self._face)
        shaper.set_variations(place)
        unicodes: dict[int, list[int]] = {}
        for code in self._face.unicodes:
            unicodes.setdefault(shaper.get_nominal_glyph(code), []).append(code)
        glyphs = {
            name: Glyph(
                shaper.get_glyph_h_advance(number),
                tuple(unicodes.get(number, ())),
                partial(self._draw, shaper, number),
                is_mark=self._face.get_layout_glyph_class(number) == hb.OTLayoutGlyphClass.MARK,
            )
            for number, name in enumerate(font.getGlyphOrder())
        }
        roles = assign_roles(glyphs, self._substitutions)
        tables = CompiledKerning(font, dict(zip(self.axes, shaper.get_var_coords_normalized(), strict=False)))
        pair_shaper = cache(partial(PairShaper, self._tables.tables, font.getGlyphOrder(), place))

        def shape_pairs(firsts: Sequence[str], seconds: Sequence[str], script: str) -> Floats:
            return pair_shaper().kerning(firsts, seconds, script)

        return Master(
            self._name(place),
            font["head"].unitsPerEm,
            glyphs,
            tables.read(roles, rtl=False),
            tables.read(roles, rtl=True) if any(role.rtl for role in roles.values()) else None,
            self._substitutions,
            shaper.get_metric_position(hb.OTMetricsTag.CAP_HEIGHT),
            shaper.get_style_value(hb.StyleTag.SLANT_ANGLE),
            compiled=True,
            family_name=next(filter(None, map(self._face.get_name, FAMILY_NAME_IDS)), ""),
            open_typesetter=lambda _: HarfBuzzTypesetter(shaper, font.getGlyphOrder(), self._tables),
            shape_pairs=shape_pairs,
            substitutes=self._substitutes,
            browser_kernings=tables.read_as_browsers(roles),
            unkerned_languages=tables.unkerned_languages(),
            notes=tables.notes,
        )

    # This is a method so that a master keeps the font, and with it the tables that HarfBuzz borrows.
    def _draw(self, shaper: Any, number: int, pen: Any) -> None:
        shaper.draw_glyph_with_pen(number, pen)

    def _name(self, place: Mapping[str, float]) -> str:
        if not place:
            return (self._font["name"].getBestSubFamilyName() if "name" in self._font else None) or "Regular"
        named = (name for name, at in self.instances.items() if all(abs(at[t] - place[t]) < 0.1 for t in place))
        return next(named, location_label(place))


def open_compiled(data: bytes) -> Family:
    if data.startswith(b"wOF"):
        check_unpacked_size(int.from_bytes(data[16:20]))
    if data.startswith(b"ttcf"):
        fonts = [CompiledFont(data, number) for number in range(int.from_bytes(data[8:12]))]
        members = [
            replace(member, name=f"{font.family_name} {member.name}", branch=(number,))
            for number, font in enumerate(fonts)
            for member in font.members()
        ]
        names = distinct_names([member.name for member in members])
        return Family([replace(member, name=name) for member, name in zip(members, names, strict=True)])
    font = CompiledFont(data)
    return Family(font.members(), design_space=font if font.axes else None)

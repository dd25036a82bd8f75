"""Reads TTF, OTF and web fonts. HarfBuzz draws the glyphs, at any location of a variable font."""

import io
from collections.abc import Mapping
from functools import cached_property, partial

import uharfbuzz as hb
from fontTools.ttLib import TTFont

from kernlint.errors import FontError
from kernlint.font.master import Glyph, Master, Substitution
from kernlint.font.roles import assign_roles
from kernlint.formats.layout import CompiledKerning, read_substitutions

REQUIRED_TABLES = ("head", "maxp", "cmap", "hhea", "hmtx")
OUTLINE_TABLES = ("glyf", "CFF ", "CFF2")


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
        # HarfBuzz borrows these bytes, so they must outlive the face.
        self._tables = tables = {str(tag): font.reader[tag] for tag in font.reader.tables}
        self._face = hb.Face.create_for_tables(lambda _face, tag, _: tables.get(tag, b""), None)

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

    def master(self, location: Mapping[str, float] | None = None) -> Master:
        """The font at a location in user coordinates; axes that are not given stay at their default."""
        font, place = self._font, self._complete(location or {})
        shaper = hb.Font(self._face)
        shaper.set_variations(place)
        unicodes: dict[int, list[int]] = {}
        for code in self._face.unicodes:
            unicodes.setdefault(shaper.get_nominal_glyph(code), []).append(code)
        glyphs = {
            name: Glyph(
                shaper.get_glyph_h_advance(number),
                tuple(unicodes.get(number, ())),
                partial(shaper.draw_glyph_with_pen, number),
                is_mark=self._face.get_layout_glyph_class(number) == hb.OTLayoutGlyphClass.MARK,
            )
            for number, name in enumerate(font.getGlyphOrder())
        }
        roles = assign_roles(glyphs, self._substitutions)
        tables = CompiledKerning(font, dict(zip(self.axes, shaper.get_var_coords_normalized(), strict=False)))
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
            notes=tables.notes,
        )

    def _complete(self, location: Mapping[str, float]) -> dict[str, float]:
        for tag, value in location.items():
            if tag not in self.axes:
                raise FontError(f"the font has no axis {tag}; its axes are: {', '.join(self.axes) or 'none'}")
            low, _, high = self.axes[tag]
            if not low <= value <= high:
                raise FontError(f"{tag}={value:g} is outside the axis, which runs from {low:g} to {high:g}")
        return {tag: location.get(tag, default) for tag, (_, default, _) in self.axes.items()}

    def _name(self, place: Mapping[str, float]) -> str:
        if not place:
            return (self._font["name"].getBestSubFamilyName() if "name" in self._font else None) or "Regular"
        named = (name for name, at in self.instances.items() if all(abs(at[t] - place[t]) < 0.1 for t in place))
        return next(named, ",".join(f"{tag}={value:.5g}" for tag, value in place.items()))


def read_compiled(data: bytes, wanted: str | None) -> list[Master]:
    font = CompiledFont(data)
    if wanted is None:
        return [font.master()]
    if wanted in font.instances:
        return [font.master(font.instances[wanted])]
    return [font.master({tag.strip(): float(value) for tag, value in (part.split("=") for part in wanted.split(","))})]

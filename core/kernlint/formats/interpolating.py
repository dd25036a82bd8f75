"""Makes a source's instances. A glyph is interpolated only when it is drawn."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np
from fontTools.designspaceLib import evaluateRule
from fontTools.varLib.models import VariationModel, VariationModelError, normalizeLocation

from kernlint.errors import FontError, reading
from kernlint.font.family import Member
from kernlint.font.kerning import Kerning
from kernlint.font.master import Glyph, Master
from kernlint.formats.locations import completed, read_location
from kernlint.formats.mixing import mixed_glyph, mixed_kerning
from kernlint.wording import location_label

Location = Mapping[str, float]
"""In design coordinates, by the axes' names."""


class Pole(NamedTuple):
    """A place where some glyphs are drawn."""

    location: Location
    glyphs: Mapping[str, Glyph]
    master: Master | None = None
    """None for a sparse source or a brace layer, which has no kerning."""


class Interpolator:
    def __init__(self, document: Any, poles_for: Callable[[Location], Sequence[Pole]]) -> None:
        """`document` is a designspace. Which drawings ship may depend on the location."""
        self._document, self._poles_for = document, poles_for
        self._discrete = [axis.name for axis in document.axes if hasattr(axis, "values")]

    def instance(self, wanted: str) -> Member:
        """A named instance, or a location such as wght=700,wdth=75."""
        document = self._document
        named = {x.styleName or x.name or "Unnamed": x for x in reversed(document.instances)}
        for name, instance in named.items():
            if name.casefold() == wanted.casefold():
                return self._member(name, instance.getFullDesignLocation(document))
        limits = {x.tag: (min(_ends(x)), x.default, max(_ends(x))) for x in document.axes}
        names = [*(x.styleName for x in document.sources if x.styleName and not x.layerName), *reversed(named)]
        location = completed(read_location(wanted, names), limits)
        return self._member(location_label(location), {x.name: x.map_forward(location[x.tag]) for x in document.axes})

    def user_location(self, location: Location) -> dict[str, float]:
        axes = (axis for axis in self._document.axes if axis.name in location)
        return {axis.tag: round(axis.map_backward(location[axis.name]), 1) for axis in axes}

    def _member(self, name: str, location: Location) -> Member:
        def load() -> Master:
            with reading():
                return self._master(name, {axis: np.ravel(value)[0].item() for axis, value in location.items()})

        return Member(name, load)

    def _master(self, name: str, location: Location) -> Master:
        poles = [
            x
            for x in self._poles_for(location)
            if all(x.location.get(y, location[y]) == location[y] for y in self._discrete)
        ]
        weights = cache(partial(self._weights, poles, location))
        full = {at: pole.master for at, pole in enumerate(poles) if pole.master}
        default = next((x for at, x in full.items() if not any(self._normalised(poles[at].location).values())), None)
        if default is None:
            raise FontError("no master is at the default location, so nothing can be interpolated")
        glyphs = {}
        for glyph_name, glyph in default.glyphs.items():
            own = tuple(at for at, pole in enumerate(poles) if glyph_name in pole.glyphs)
            glyphs[glyph_name] = mixed_glyph(glyph, [(x, poles[at].glyphs[glyph_name]) for at, x in weights(own)])
        mix = [(weight, full[at]) for at, weight in weights(tuple(full))]

        def kernings(of: Callable[[Master, bool], Kerning]) -> tuple[Kerning, Kerning]:
            ltr, rtl = (mixed_kerning(of(default, rtl), [(x, of(own, rtl)) for x, own in mix]) for rtl in (False, True))
            return ltr, ltr if of(default, True) is of(default, False) else rtl

        self._apply_rules(glyphs, location)
        (ltr, rtl), edited = kernings(Master.kerning_for), default.edited_kernings and kernings(Master.edited_kerning)
        return replace(
            default,
            name=name,
            glyphs=glyphs,
            kerning=ltr,
            rtl_kerning=rtl,
            edited_kernings=edited,
            notes=[*default.notes],
        )

    def _normalised(self, location: Location) -> dict[str, float]:
        axes = [axis for axis in self._document.axes if axis.name not in self._discrete]
        limits = {x.name: tuple(map(x.map_forward, (x.minimum, x.default, x.maximum))) for x in axes}
        return normalizeLocation(location, limits)

    def _weights(self, poles: Sequence[Pole], location: Location, among: tuple[int, ...]) -> list[tuple[int, float]]:
        """The poles that count, by their numbers."""
        scalars = self.weights([poles[at].location for at in among], location)
        return [(at, weight) for at, weight in zip(among, scalars, strict=True) if weight]

    def weights(self, drawn_at: Sequence[Location], location: Location) -> list[float]:
        try:
            model = VariationModel(list(map(self._normalised, drawn_at)))
        except VariationModelError as error:
            raise FontError(f"the masters cannot be interpolated: {error}") from error
        return model.getMasterScalars(self._normalised(location))

    def _apply_rules(self, glyphs: dict[str, Glyph], location: Location) -> None:
        for rule in self._document.rules:
            for old, new in rule.subs if evaluateRule(rule, location) else ():
                if old in glyphs and new in glyphs:
                    glyphs[new] = replace(glyphs[new], unicodes=glyphs[old].unicodes)
                    glyphs[old] = replace(glyphs[old], unicodes=())


def _ends(axis: Any) -> Sequence[float]:
    return getattr(axis, "values", None) or (axis.minimum, axis.maximum)

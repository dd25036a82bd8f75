"""Interpolates a smart component between its glyph's layers."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from fontTools.misc.transform import Transform
from fontTools.varLib.models import VariationModel, normalizeValue

from kernlint.formats.glyphs.document import Record
from kernlint.formats.glyphs.layers import Component, Contour, Shape, master_layer

BOTTOM = "1"


def interpolate(
    glyph: Record, master_id: str, piece: Mapping[str, str], shapes_of: Callable[[Record], list[Shape]], pen: Any
) -> list[Shape] | None:
    """None where the glyph has only its master layer to offer."""
    base = master_layer(glyph, master_id)
    if base is None:
        return None
    others = [layer for layer in glyph["layers"] if layer.get("associatedMasterId") == master_id and layer is not base]
    placed = [(layer, place) for layer in others if (place := _place(glyph, layer))]
    if not placed:
        return None
    defaults = _defaults(glyph) | _place(glyph, base)
    places = [defaults, *(defaults | place for _, place in placed)]
    limits = {
        axis: (min(p[axis] for p in places), value, max(p[axis] for p in places)) for axis, value in defaults.items()
    }

    def normalised(place: Mapping[str, float]) -> dict[str, float]:
        return {axis: normalizeValue(x, limits[axis], extrapolate=True) for axis, x in place.items() if axis in limits}

    drawings = [shapes_of(layer) for layer in (base, *(layer for layer, _ in placed))]
    vectors = [np.array([x for shape in shapes for x in _coordinates(shape)]) for shapes in drawings]
    if len(set(map(len, vectors))) > 1 or len({tuple(place.values()) for place in places}) < len(places):
        pen.skipped("smart components whose layers do not match were drawn at their default")
        return None
    names = {axis.get("tag"): _axis_name(axis) for axis in glyph.get("axes", ())}
    wanted = {axis if axis in limits else names.get(axis, axis): float(value) for axis, value in piece.items()}
    model = VariationModel(list(map(normalised, places)), axisOrder=list(limits), extrapolate=True)
    values = iter(model.interpolateFromMasters(normalised(wanted), vectors).tolist())
    return [
        Component(shape.base, Transform(*(next(values) for _ in range(6))))
        if isinstance(shape, Component)
        else Contour([(next(values), next(values), kind) for *_, kind in shape.nodes], shape.closed)
        for shape in drawings[0]
    ]


def _axis_name(axis: Record) -> str:
    return axis.get("name") or next((name["value"] for name in axis.get("names", ())), axis.get("tag", ""))


def _defaults(glyph: Record) -> dict[str, float]:
    if "axes" in glyph:
        return {_axis_name(axis): float(axis.get("default", 0)) for axis in glyph["axes"]}
    return {axis["name"]: float(axis.get("topValue", 0)) for axis in glyph["partsSettings"]}


def _place(glyph: Record, layer: Record) -> dict[str, float]:
    """Format 4 gives a layer coordinates, after those on the font's axes; earlier formats give it poles."""
    if "axes" in glyph:
        coordinates = layer.get("attr", {}).get("coordinates", ())[-len(glyph["axes"]) :]
        return {_axis_name(axis): float(x) for axis, x in zip(glyph["axes"], coordinates, strict=False) if x != "-"}
    poles = layer.get("partSelection") or layer.get("userData", {}).get("PartSelection", {})
    return {
        axis["name"]: float(axis.get("bottomValue" if poles[axis["name"]] == BOTTOM else "topValue", 0))
        for axis in glyph["partsSettings"]
        if axis["name"] in poles
    }


def _coordinates(shape: Shape) -> list[float]:
    if isinstance(shape, Component):
        return list(shape.transformation)
    return [value for x, y, _ in shape.nodes for value in (x, y)]

"""Bracket layers: other drawings of a glyph, which a build switches to in part of the design space."""

import math
import re
from collections.abc import Sequence

from kernlint.formats.glyphs.document import Record
from kernlint.formats.glyphs.layers import master_layer

BRACKET_NAME = re.compile(r".*([\[\]])\s*(\d+)\s*\]")

Ranges = list[tuple[float, float]]
"""The lowest and the highest value on each axis, from the first axis on."""
ANYWHERE = (-math.inf, math.inf)


def bracket_layers(glyph: Record, master_id: str, by_name: bool) -> list[tuple[Record, Ranges]]:
    """Format 2 knows them `by_name`. A master layer may be one too."""
    own = (x for x in glyph.get("layers", ()) if master_id in (x.get("associatedMasterId"), x.get("layerId")))
    found = ((layer, _named_ranges(layer) if by_name else _stored_ranges(layer)) for layer in own)
    return [(layer, ranges) for layer, ranges in found if ranges]


def shipped_layer(glyph: Record, master_id: str, location: Sequence[float], by_name: bool) -> Record | None:
    """The layer of a master that a built font shows at this location."""
    unconditional = None
    for layer, ranges in bracket_layers(glyph, master_id, by_name):
        if set(ranges) == {ANYWHERE}:
            unconditional = unconditional or layer
        elif all(low <= value <= high for value, (low, high) in zip(location, ranges, strict=False)):
            return layer
    main = master_layer(glyph, master_id)
    # Where the master layer is the switched drawing, the layer without conditions is the usual one.
    return unconditional if unconditional and main and _stored_ranges(main) else main


def _stored_ranges(layer: Record) -> Ranges:
    attributes = layer.get("attr", {})
    rules = () if "coordinates" in attributes else attributes.get("axisRules", ())
    return [(float(rule.get("min", -math.inf)), float(rule.get("max", math.inf))) for rule in rules]


def _named_ranges(layer: Record) -> Ranges:
    if not (match := BRACKET_NAME.match(layer.get("name", ""))):
        return []
    return [(float(match[2]), math.inf) if match[1] == "[" else (-math.inf, float(match[2]))]

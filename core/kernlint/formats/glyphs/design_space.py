"""A Glyphs file's axes and instances, as glyphsLib works them out for a build."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import openstep_plist

from kernlint.formats.glyphs.document import Record
from kernlint.formats.glyphs.layers import numbers

BRACE_NAME = re.compile(r"\{[-\d.,\s]+\}")
NOT_NEEDED = ("glyphs", "kerning", "kerningLTR", "kerningRTL", "classes", "features", "featurePrefixes")


def read_design_space(path: Path) -> tuple[Any, list[str]]:
    """A designspace, and the names of all the axes in the file's order."""
    import glyphsLib  # slow to import
    from glyphsLib.builder.axes import get_axis_definitions

    text = (path / "fontinfo.plist" if path.is_dir() else path).read_text("utf-8-sig")
    parts = openstep_plist.loads(text, use_numbers=True)
    font = glyphsLib.GSFont()
    glyphsLib.parser.Parser(glyphsLib.GSFont).parse_into_object(
        font, {x: parts[x] for x in parts if x not in NOT_NEEDED}
    )
    del font.customParameters["glyphOrder"]  # it needs the glyphs
    return glyphsLib.to_designspace(font, minimal=True), [axis.name for axis in get_axis_definitions(font)]


def brace_layers(
    glyph: Record, master_id: str, own_place: Sequence[float]
) -> Iterator[tuple[tuple[float, ...], Record]]:
    """Each with its place. Axes that it does not state are at its master's value."""
    for layer in glyph.get("layers", ()):
        named = BRACE_NAME.search(layer.get("name", ""))
        stated = numbers(layer.get("attr", {}).get("coordinates") or (named[0] if named else ()))
        if stated and layer.get("associatedMasterId") == master_id and "axisRules" not in layer.get("attr", {}):
            yield (*stated, *own_place[len(stated) :]), layer

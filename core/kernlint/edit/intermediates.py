"""Drawings that ship between or beside the masters. No one amount would move them in step with a master."""

import re
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from kernlint.edit.moves import Shifts
from kernlint.formats.glyphs.document import Record
from kernlint.formats.glyphs.layers import component_base, shape_records

# As Glyphs 2 names such layers, and as they are named in a UFO made from a Glyphs file.
BRACE_NAME = re.compile(r"\{[-\d.,\s]+\}")
ALTERNATE_NAME = re.compile(r"[\[\]]\s*\d+\s*\]|\[.*[\u2039<].*\]|^[Cc]olor[ .](\*|\d+)$")
ALTERNATE_ATTRIBUTES = {"axisRules", "colorPalette", "color"}
SPARSE_SHARE = 0.5  # of the glyphs in the designspace's largest source


class Intermediate(NamedTuple):
    glyph: str
    place: str
    bases: Collection[str]


def left_behind(intermediates: Iterable[Intermediate], shifts: Shifts) -> str | None:
    for glyph, place, bases in intermediates:
        if glyph in shifts.left or glyph in shifts.right:
            return f"{glyph} is also drawn in {place}, which would be left behind"
        if base := next((base for base in bases if base in shifts.left), None):
            return f"{glyph} has {base} as a component in {place}, which would come apart"
    return None


def is_alternate(layer: Record, old_format: bool) -> bool:
    """Whether a Glyphs layer ships in its master's place or with it: a bracket or a colour layer."""
    if old_format:
        return bool(ALTERNATE_NAME.search(layer.get("name", "")))
    return bool(ALTERNATE_ATTRIBUTES & layer.get("attr", {}).keys())


def glyphs_intermediates(document: Record, old_format: bool) -> Iterator[Intermediate]:
    """Brace layers, the poles of smart glyphs, and components that are taken from another master."""
    masters = {master["id"] for master in document["fontMaster"]}
    for glyph in document["glyphs"]:
        for layer in glyph.get("layers", ()):
            name, shapes = layer.get("name", ""), shape_records(layer)
            bases = list(filter(None, map(component_base, shapes)))
            coordinates = layer.get("attr", {}).get("coordinates")
            is_pole = "partSelection" in layer or "PartSelection" in layer.get("userData", {})
            if coordinates:
                yield Intermediate(glyph["glyphname"], f"the brace layer {{{', '.join(coordinates)}}}", bases)
            elif layer.get("layerId") not in masters and (is_pole or (old_format and BRACE_NAME.search(name))):
                yield Intermediate(glyph["glyphname"], f"the layer {name}", bases)
            elif borrowed := [base for shape in shapes if "masterId" in shape and (base := component_base(shape))]:
                yield Intermediate(glyph["glyphname"], "a layer that takes it from another master", borrowed)


def ufo_intermediates(path: Path) -> Iterator[Intermediate]:
    """Of a designspace, its layer sources and sparse UFOs; and of any UFO, the layers that are named as special."""
    from fontTools.ufoLib import UFOReader

    from kernlint.formats.ufo.designspace import read_document, source_path

    is_designspace = path.suffix.lower() == ".designspace"
    sources = [(source_path(path, x), x.layerName) for x in read_document(path).sources] if is_designspace else []
    sizes, layers = {}, []
    for ufo in dict.fromkeys(ufo for ufo, _ in sources or [(path, None)]):
        with UFOReader(ufo, validate=False) as reader:
            default = reader.getDefaultLayerName()
            if not is_designspace or {(ufo, None), (ufo, default)} & set(sources):
                sizes[ufo] = len(reader.getGlyphSet())
            for name in reader.getLayerNames():
                is_special = (ufo, name) in sources or BRACE_NAME.search(name) or ALTERNATE_NAME.search(name)
                if is_special and name != default and not name.endswith(".background"):
                    layers.append((ufo, name, f"the layer {name} of {ufo.name}"))
    sparse = [ufo for ufo, size in sizes.items() if size < SPARSE_SHARE * max(sizes.values())]
    for ufo, layer, place in [*layers, *((ufo, None, f"the sparse source {ufo.name}") for ufo in sparse)]:
        with UFOReader(ufo, validate=False) as reader:
            for glyph, bases in reader.getGlyphSet(layer).getComponentReferences().items():
                yield Intermediate(glyph, place, bases)

"""Drawings that ship between or beside the masters. No one amount would move them in step with a master."""

import re
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree.ElementTree import fromstring

from kernlint.edit.moves import Shifts
from kernlint.formats.glyphs.design_space import BRACE_NAME
from kernlint.formats.glyphs.document import Record
from kernlint.formats.glyphs.layers import component_base, shape_records
from kernlint.formats.package import open_package

# As Glyphs 2 names such layers, and as they are named in a UFO made from a Glyphs file.
ALTERNATE_NAME = re.compile(r"[\[\]]\s*\d+\s*\]|\[.*[\u2039<].*\]|^[Cc]olor[ .](\*|\d+)$")
ALTERNATE_ATTRIBUTES = {"axisRules", "colorPalette", "color"}
DEFAULT_FOLDER = "glyphs"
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
    is_designspace = path.suffix.lower() == ".designspace"
    sources = _layer_sources(path) if is_designspace else []
    sizes, special = {}, []
    for ufo in dict.fromkeys(ufo for ufo, _ in sources or [(path, None)]):
        with open_package(ufo) as package:
            layers = dict(package.plist("layercontents.plist", list[Any]()))
            whole = [(ufo, None), *((ufo, name) for name, folder in layers.items() if folder == DEFAULT_FOLDER)]
            if set(whole) & set(sources):
                sizes[ufo] = len(package.plist(f"{DEFAULT_FOLDER}/contents.plist", dict[str, str]()))
        for name, folder in layers.items():
            is_special = (ufo, name) in sources or BRACE_NAME.search(name) or ALTERNATE_NAME.search(name)
            if is_special and folder != DEFAULT_FOLDER and not name.endswith(".background"):
                special.append((ufo, folder, f"the layer {name} of {ufo.name}"))
    sparse = [ufo for ufo, size in sizes.items() if size < SPARSE_SHARE * max(sizes.values())]
    for ufo, folder, place in [*special, *((ufo, DEFAULT_FOLDER, f"the sparse source {ufo.name}") for ufo in sparse)]:
        with open_package(ufo) as package:
            for glyph, file in package.plist(f"{folder}/contents.plist", dict[str, str]()).items():
                glif = fromstring(package.read(f"{folder}/{file}") or "<glyph/>")
                yield Intermediate(glyph, place, [part.attrib["base"] for part in glif.iter("component")])


def _layer_sources(designspace: Path) -> list[tuple[Path, str | None]]:
    from kernlint.formats.ufo.designspace import read_document, source_path

    return [(source_path(designspace, source), source.layerName) for source in read_document(designspace).sources]

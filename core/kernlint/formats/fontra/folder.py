"""The files of a .fontra folder, and where on the axes each drawing lies."""

import json
import os
from collections.abc import Callable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from fontTools.designspaceLib import DesignSpaceDocument

from kernlint.errors import FontError, reading
from kernlint.font.family import distinct_names
from kernlint.formats.fontra import kerning
from kernlint.formats.fontra.glyph import Record
from kernlint.formats.package import parse_file

Place = tuple[float, ...]
"""A design coordinate for each of the font's axes."""


class Folder:
    def __init__(self, path: Path, read: Callable[[Path], bytes | None]) -> None:
        """`read` gives None for a file that is not there."""
        self.path, self._read = path, read
        self.data: Record = self._parsed("font-data.json", json.loads)
        axes = self.data.get("axes", {})
        self.designspace = _designspace(axes.get("axes", ()) if isinstance(axes, dict) else axes)
        self._default = {axis.name: axis.map_forward(axis.default) for axis in self.designspace.axes}
        self.sources: Mapping[str, Record] = self.data.get("sources") or {"": {"name": "Regular"}}
        full = [identifier for identifier, source in self.sources.items() if not source.get("isSparse")]
        names = distinct_names([self.sources[identifier].get("name") or identifier for identifier in full])
        self.masters = dict(zip(names, full, strict=True))
        """The identifier of each source that has kerning, by its name."""

    def place_of(self, identifier: str | None, offset: Mapping[str, float] | None = None) -> Place:
        location = {**self._default, **self.sources.get(identifier or "", {}).get("location", {}), **(offset or {})}
        return tuple(location[axis] for axis in self._default)

    def location(self, place: Place) -> dict[str, float]:
        return dict(zip(self._default, place, strict=True))

    @cached_property
    def unicodes(self) -> dict[str, tuple[int, ...]]:
        rows = [row.cells for row in kerning.read_rows(self._text("glyph-info.csv", True)) if row.cells][1:]
        with reading("glyph-info.csv"):
            codes = {name: "".join(rest[:1]).replace("U+", "").replace(",", " ").split() for name, *rest in rows}
            return {name: tuple(int(code, 16) for code in own) for name, own in codes.items()}

    @cached_property
    def files(self) -> dict[str, Path]:
        """A file's name spells out reserved characters, and ends in a code for its capitals."""
        stems = [name.removesuffix(".json") for name in os.listdir(self.path / "glyphs") if name.endswith(".json")]
        found = {unquote(stem.partition("^")[0]): self.path / "glyphs" / f"{stem}.json" for stem in stems}
        return {name: found[name] for name in self.unicodes if name in found}

    @cached_property
    def glyphs(self) -> dict[str, Record]:
        return {name: self._parsed(f"glyphs/{file.name}", json.loads) for name, file in self.files.items()}

    def layer_names(self, glyph: Record) -> dict[Place, str]:
        """Of the active sources that lie at the default of the glyph's own axes."""
        own_axes = {axis["name"]: axis["defaultValue"] for axis in glyph.get("axes", ())}
        return {
            self.place_of(source.get("locationBase"), {x: y for x, y in location.items() if x not in own_axes}): source[
                "layerName"
            ]
            for source in reversed(glyph.get("sources", ()))
            if not source.get("inactive")
            for location in [source.get("location", {})]
            if all(location.get(axis, default) == default for axis, default in own_axes.items())
        }

    def kerning_file(self) -> kerning.KerningFile:
        text = self._text(kerning.FILE)
        with reading(kerning.FILE):
            return kerning.KerningFile(text)

    @cached_property
    def feature_code(self) -> str:
        return self._text("features.txt")

    def _text(self, name: str, required: bool = False) -> str:
        is_absent = not required and self._read(self.path / name) is None
        return "" if is_absent else self._parsed(name, lambda data: data.decode("utf-8-sig"))

    def _parsed(self, name: str, parser: Callable[[bytes], Any]) -> Any:
        if (data := self._read(self.path / name)) is None:
            raise FontError(f"{name} is missing")
        return parse_file(name, data, parser)


def _designspace(axes: list[Record]) -> Any:
    document = DesignSpaceDocument()
    for axis in axes:
        limits = (
            {"values": axis["values"]}
            if "values" in axis
            else {"minimum": axis["minValue"], "maximum": axis["maxValue"]}
        )
        mapping = list(map(tuple, axis.get("mapping", ())))
        document.addAxisDescriptor(
            name=axis["name"], tag=axis["tag"], default=axis["defaultValue"], map=mapping, **limits
        )
    return document

"""Reads UFO 2 and 3, as a folder or a .ufoz."""

from collections.abc import Container, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from kernlint.errors import FontError, reading
from kernlint.font.family import Member
from kernlint.font.kerning import Kerning
from kernlint.font.master import Glyph, Master
from kernlint.formats.features.code import FeatureCode
from kernlint.formats.limits import check_glyph_count
from kernlint.formats.package import Package, open_package, parse_file
from kernlint.formats.source import Source, build_kerning, build_master
from kernlint.formats.ufo.glif import read_glif
from kernlint.wording import some

KEEP_PARSED_BELOW = 6000  # glyphs


def open_ufo(
    path: Path,
    name: str | None = None,
    lib: Mapping[str, Any] | None = None,
    part: str = "",
    switched_in: frozenset[str] = frozenset(),
) -> Member:
    """A designspace gives its own `name`, `lib` keys and rules' glyphs, and the `part` that errors should name."""
    with reading(part), open_package(path) as package:
        _format_version(package)
        name = name or str(package.plist("fontinfo.plist", dict[str, Any]()).get("styleName") or "Regular")
    load = partial(_read_master, path, name, lib or {}, part, switched_in)

    def load_kerning() -> tuple[Kerning, Kerning]:
        with reading(part), open_package(path) as package:
            if _read_features(package, path).may_affect_kerning:
                master = load()
                return master.kerning_for(False), master.kerning_for(True)
            kerning = _read_kerning(package, _contents(package))
            return kerning, kerning

    return Member(name, load, source=path, load_kerning=load_kerning)


def _read_master(path: Path, name: str, lib: Mapping[str, Any], part: str, switched_in: frozenset[str]) -> Master:
    with reading(part), open_package(path) as package:
        notes: list[str] = []
        contents = _contents(package)
        kerning = _read_kerning(package, contents)
        info, own_lib = (package.plist(file, dict[str, Any]()) for file in ("fontinfo.plist", "lib.plist"))
        glyphs = _read_glyphs(package, contents, notes)
        features = _read_features(package, path)
        source = Source(name, glyphs, kerning, info, {**own_lib, **lib}, features, notes, switched_in=switched_in)
        return build_master(source)


def read_layer(path: Path, name: str | None) -> dict[str, Glyph]:
    with open_package(path) as package:
        folder = dict(package.plist("layercontents.plist", list[Any]())).get(name, "glyphs")
        return _read_glyphs(package, package.plist(f"{folder}/contents.plist", dict[str, str]()), [], folder)


def _format_version(package: Package) -> int:
    version = package.plist("metainfo.plist", dict[str, Any]()).get("formatVersion")
    if version is None:
        raise FontError("not a UFO: it has no metainfo.plist with a format version")
    if version not in (1, 2, 3):
        raise FontError(f"UFO format {version} is not supported")
    return version


def _contents(package: Package) -> dict[str, str]:
    contents = package.plist("glyphs/contents.plist", dict[str, str]())
    if not contents:
        raise FontError("the font has no glyphs: glyphs/contents.plist is missing or empty")
    check_glyph_count(len(contents))
    return contents


def _read_kerning(package: Package, glyphs: Container[str]) -> Kerning:
    nested = package.plist("kerning.plist", dict[str, Any]())
    groups = package.plist("groups.plist", dict[str, Any]())
    if not all(isinstance(row, dict) for row in nested.values()):
        raise FontError("kerning.plist: a first glyph or group does not hold a dict of pairs")
    if not all(isinstance(members, list) for members in groups.values()):
        raise FontError("groups.plist: a group does not hold an array of glyph names")
    stored_names = {}
    if _format_version(package) < 3:
        from fontTools.ufoLib.converters import convertUFO1OrUFO2KerningToUFO3Kerning

        nested, groups, renamed = convertUFO1OrUFO2KerningToUFO3Kerning(nested, dict(groups), glyphs)
        stored_names = {new: old for side in renamed.values() for old, new in side.items()}
        groups = dict(sorted(groups.items()))  # the converter's order changes from run to run
    entries = {(first, second): value for first, row in nested.items() for second, value in row.items()}
    with reading("kerning.plist"):
        return replace(build_kerning(entries, groups), stored_names=stored_names)


def _read_features(package: Package, path: Path) -> FeatureCode:
    # Only comments and names may be outside ASCII, and neither matters here.
    text = parse_file(
        "features.fea", package.read("features.fea") or b"", lambda data: data.decode("utf-8-sig", "replace")
    )
    return FeatureCode(text, path.absolute().parent)


def _read_glyphs(
    package: Package, contents: Mapping[str, str], notes: list[str], folder: str = "glyphs"
) -> dict[str, Glyph]:
    glyphs, absent = {}, []
    for name, file_name in contents.items():
        data = package.read(f"{folder}/{file_name}")
        if data is None:
            absent.append(file_name)
        else:
            glyphs[name] = read_glif(f"{folder}/{file_name}", data, len(contents) < KEEP_PARSED_BELOW)
    if absent:
        notes.append(f"listed glyph files are absent and were skipped: {some(absent)}")
    return glyphs

"""Reads UFO 2 and 3, as a folder or a .ufoz. Only the default layer is opened."""

from pathlib import Path
from typing import Any

from fontTools.ufoLib.converters import convertUFO1OrUFO2KerningToUFO3Kerning

from kernlint.errors import FontError
from kernlint.font.master import Glyph, Master
from kernlint.formats.glif import read_glif
from kernlint.formats.limits import check_glyph_count
from kernlint.formats.package import Package, open_package
from kernlint.formats.source import Source, build_master
from kernlint.wording import some

KEEP_PARSED_BELOW = 6000  # glyphs


def read_ufo(path: Path) -> Master:
    with open_package(path) as package:
        return build_master(read_source(package))


def read_source(package: Package) -> Source:
    version = package.plist("metainfo.plist", dict[str, Any]()).get("formatVersion")
    if version is None:
        raise FontError("not a UFO: it has no metainfo.plist with a format version")
    if version not in (1, 2, 3):
        raise FontError(f"UFO format {version} is not supported")
    nested = package.plist("kerning.plist", dict[str, Any]())
    groups = package.plist("groups.plist", dict[str, Any]())
    if not all(isinstance(row, dict) for row in nested.values()):
        raise FontError("kerning.plist: a first glyph or group does not hold a dict of pairs")
    if not all(isinstance(members, list) for members in groups.values()):
        raise FontError("groups.plist: a group does not hold an array of glyph names")
    notes: list[str] = []
    glyphs = _read_glyphs(package, notes)
    if version < 3:
        nested, groups, _ = convertUFO1OrUFO2KerningToUFO3Kerning(nested, groups, glyphs)
    return Source(
        glyphs,
        {(first, second): value for first, row in nested.items() for second, value in row.items()},
        groups,
        package.plist("fontinfo.plist", dict[str, Any]()),
        package.plist("lib.plist", dict[str, Any]()),
        notes,
    )


def _read_glyphs(package: Package, notes: list[str]) -> dict[str, Glyph]:
    contents = package.plist("glyphs/contents.plist", dict[str, str]())
    if not contents:
        raise FontError("the font has no glyphs: glyphs/contents.plist is missing or empty")
    check_glyph_count(len(contents))
    glyphs, absent = {}, []
    for name, file_name in contents.items():
        data = package.read(f"glyphs/{file_name}")
        if data is None:
            absent.append(file_name)
        else:
            glyphs[name] = read_glif(f"glyphs/{file_name}", data, len(contents) < KEEP_PARSED_BELOW)
    if absent:
        notes.append(f"listed glyph files are absent and were skipped: {some(absent)}")
    return glyphs

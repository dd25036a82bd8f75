"""A .glyphs file or .glyphspackage of format 2, 3 or 4 as plain data, with every value as text."""

from pathlib import Path
from typing import Any

import openstep_plist

from kernlint.errors import FontError
from kernlint.formats.limits import check_glyph_count
from kernlint.formats.package import Package, open_package, parse_file

Record = dict[str, Any]
FORMATS = ("1", "2", "3", "4")
# Each list of feature code, the key that names its items, and what their file names start with in a package.
CODE_LISTS = (("classes", "name", "@"), ("featurePrefixes", "name", "_"), ("features", "tag", ""))


def read_document(path: Path) -> Record:
    if not path.is_dir():
        return _checked(parse_file("", path.read_bytes(), parse))
    with open_package(path) as package:
        document = _read(package, "fontinfo.plist")
        if not isinstance(document, dict):
            raise FontError("not a Glyphs package: it has no fontinfo.plist")
        document |= _read(package, "kerning.plist") or {}
        files = sorted((path / "glyphs").glob("*.glyph"))
        check_glyph_count(len(files))
        order = {name: place for place, name in enumerate(_read(package, "order.plist") or ())}
        glyphs = [_read(package, f"glyphs/{file.name}") for file in files if not file.name.startswith("._")]
        document["glyphs"] = sorted(glyphs, key=lambda glyph: order.get(glyph["glyphname"], len(order)))
        _read_feature_files(package, document)
    return _checked(document)


def parse(data: bytes) -> Any:
    return openstep_plist.loads(data.decode("utf-8-sig"))


def parameter(owner: Record, name: str) -> Any:
    """The value of a font's or a master's custom parameter, unless it is absent or switched off."""
    found = (item for item in owner.get("customParameters", ()) if item.get("name") == name and is_enabled(item))
    return next((item.get("value") for item in found), None)


def is_enabled(item: Record) -> bool:
    return item.get("disabled", "0") == "0"


def _read(package: Package, name: str) -> Any:
    data = package.read(name)
    return None if data is None else parse_file(name, data, parse)


def _read_feature_files(package: Package, document: Record) -> None:
    stems: list[str] = []
    for key, name_key, prefix in CODE_LISTS:
        for item in document.get(key, ()):
            stems.append(prefix + item.get(name_key, item.get("name", "")))
            repeat = stems.count(stems[-1])
            file_name = item.get("file") or f"{stems[-1]}{f'.{repeat}' * (repeat > 1)}.fea"
            if "code" not in item and (data := package.read(f"features/{file_name}")):
                item["code"] = parse_file(f"features/{file_name}", data, lambda data: data.decode("utf-8-sig"))


def _checked(document: Any) -> Record:
    if not isinstance(document, dict) or not document.get("fontMaster") or not document.get("glyphs"):
        raise FontError("not a Glyphs font: it has no masters or no glyphs")
    if (version := document.get(".formatVersion", "2")) not in FORMATS:
        raise FontError(f"Glyphs format {version} is not supported")
    check_glyph_count(len(document["glyphs"]))
    return document

"""Which glyphs are marks. Glyphs stores a category only where it differs from that in GlyphData."""

import re
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from kernlint.formats.glyphs.document import Record

SPACING = ("Spacing", "Modifier")  # subcategories of marks that stand in the line like any other glyph
# Parsing GlyphData, or importing the package that carries it, takes as long as a whole check. It has a glyph a line.
MARK_CATEGORY = re.compile(rb' category="Mark"')
NAMES = re.compile(rb' (?:name|production|altNames)="([^"]*)"')
SUBCATEGORY = re.compile(rb' subCategory="([^"]*)"')


def is_mark(glyph: Record) -> bool:
    listed = _listed_subcategory(glyph["glyphname"])
    category = glyph.get("category") or ("Mark" if listed is not None else None)
    return category == "Mark" and (glyph.get("subCategory") or listed) not in SPACING


def _listed_subcategory(name: str) -> str | None:
    """None if GlyphData has no such mark. A variant goes by its stem, and a ligature by its first part."""
    marks, stem = _marks(), name.partition(".")[0]
    first_part = stem.partition("_")[0]
    script_suffix = "".join(stem.rpartition("-")[1:]) if "-" in stem else ""
    return next((marks[x] for x in (name, stem, first_part + script_suffix, first_part) if x in marks), None)


@cache
def _marks() -> dict[str, str]:
    """The subcategory of every mark, by each of its names."""
    package = find_spec("glyphsLib")
    assert package and package.origin
    data = (Path(package.origin).parent / "data" / "GlyphData.xml").read_bytes()
    marks = {}
    for match in MARK_CATEGORY.finditer(data):
        line = data[data.rfind(b"<", 0, match.start()) : data.find(b"\n", match.end())]
        subcategory = b"".join(SUBCATEGORY.findall(line)).decode()
        for name in b",".join(NAMES.findall(line)).decode().split(","):
            marks[name.strip()] = subcategory
    return marks

"""Reads the snapshot that an editor sends of an open font. docs/engine.md describes it."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from fontTools import unicodedata
from fontTools.pens.pointPen import PointToSegmentPen

from kernlint.font.kerning import Kerning
from kernlint.font.master import Glyph, Master, Substitution
from kernlint.font.roles import COMMON, Role, assign_roles
from kernlint.formats.features.code import FeatureCode
from kernlint.formats.glyphs.brackets import shipped_layer
from kernlint.formats.glyphs.categories import is_mark
from kernlint.formats.glyphs.drawing import APPROXIMATED
from kernlint.formats.glyphs.reader import CONTEXTS_LEFT_OUT, read_kernings, switched_in
from kernlint.formats.opentype.gpos import ClassPairs, GlyphPairs, Lookup
from kernlint.formats.opentype.recover import FALLBACK_SCRIPTS, recover_by_script
from kernlint.formats.source import Source, build_kerning, build_master

Data = Mapping[str, Any]
UFO_POINT_TYPES = {"move", "line", "curve", "qcurve"}


def read_glyph(name: str, data: Data, location: Mapping[str, float]) -> Glyph:
    data = _as_shipped(data, location) if data.get("bracket_layers") else data
    return Glyph(
        data["width"],
        tuple(data.get("unicodes", ())),
        partial(_draw, data),
        data.get("export", True),
        is_mark({"glyphname": name, **data["categories"]}) if "categories" in data else data.get("mark", False),
        lambda: {name: (x, y) for name, x, y in data.get("anchors", ())},
        data.get("components", ()) if data.get("decomposed") else None,
        dict(enumerate(data.get("attachments", ()))),
    )


def read_master(
    data: Data, glyphs: dict[str, Glyph], lib: Data | None = None, by_rules: frozenset[str] = frozenset()
) -> Master:
    """A designspace may have `lib` keys that count in the place of the font's, and bring glyphs in `by_rules`."""
    folder = Path(data["source"]).parent if "source" in data else None
    features = FeatureCode(data.get("features", ""), folder, data.get("features_add_to_kerning", False))
    app = data.get("glyphs_app")
    ltr, rtl = _kerning_of_glyphs(app) if app else (_kerning(data), _kerning(data["rtl"]) if "rtl" in data else None)
    source = Source(
        data["name"],
        glyphs,
        ltr,
        data.get("info", {}),
        {**data.get("lib", {}), **(lib or {})},
        features,
        [*data.get("notes", ()), *([CONTEXTS_LEFT_OUT] if app and app.get("has_contexts") else [])],
        rtl,
        by_rules | switched_in(app or {}),
        is_from_glyphs=data.get("erases_open_corners", False),
    )
    master = build_master(source)
    if "lookups" not in data:
        return master
    substitutions = tuple(
        Substitution(feature, tuple(sources), target) for feature, sources, target in data.get("substitutions", ())
    )
    roles = assign_roles(glyphs, substitutions)
    ltr, rtl_kerning = (_from_lookups(data["lookups"], list(glyphs), roles, rtl) for rtl in (False, True))
    master.note("this editor does not hand over its features, so no words were set")
    return replace(
        master, kerning=ltr, rtl_kerning=rtl_kerning, substitutions=substitutions, compiled=True, open_typesetter=None
    )


def _as_shipped(data: Data, location: Mapping[str, float]) -> Data:
    """With the drawing that a built font shows at this master, chosen as in a Glyphs file."""
    layers = [{**data, "layerId": "", "attr": {"axisRules": data.get("axis_rules", ())}}]
    layers += [
        {**data, **x, "associatedMasterId": "", "attr": {"axisRules": x["axis_rules"]}} for x in data["bracket_layers"]
    ]
    return shipped_layer({"layers": layers}, "", list(location.values()), by_name=False) or data


def _draw(data: Data, pen: Any) -> None:
    points = PointToSegmentPen(pen)
    for contour in data.get("contours", ()):
        points.beginPath()
        for x, y, kind in contour:
            points.addPoint((x, y), kind if kind in UFO_POINT_TYPES else _nearest_type(kind, pen))
        points.endPath()
    for base, transformation in () if data.get("decomposed") else data.get("components", ()):
        pen.addComponent(base, transformation)


def _nearest_type(kind: str, pen: Any) -> str | None:
    if kind in ("", "offcurve"):
        return None
    pen.skipped(APPROXIMATED)
    return "qcurve" if kind.startswith("q") else "curve"


def _kerning_of_glyphs(app: Data) -> tuple[Kerning, Kerning]:
    """From the app's own tables, by the reader of its files."""
    glyphs = [
        {"glyphname": name, "kernLeft": left, "kernRight": right} for name, (left, right) in app["groups"].items()
    ]
    document = {".formatVersion": app["format"], "glyphs": glyphs, "kerningLTR": {"": app["ltr"]}}
    if app["has_rtl"]:
        document["kerningRTL"] = {"": app["rtl"]}
    return read_kernings(document, "")


def _kerning(data: Data) -> Kerning:
    entries = {
        (first, second): value for first, row in data.get("kerning", {}).items() for second, value in row.items()
    }
    return build_kerning(entries, data.get("groups", {}))


def _from_lookups(lookups: list[Data], names: list[str], roles: Mapping[str, Role], rtl: bool) -> Kerning:
    numbers = {name: number for number, name in enumerate(names)}
    declared = {tag for lookup in lookups for tag in lookup["scripts"]}

    def indices(script: str) -> frozenset[int]:
        tags = [*(unicodedata.ot_tags_from_script(script) if script != COMMON else ()), *FALLBACK_SCRIPTS]
        tag = next((tag for tag in tags if tag in declared), None)
        return frozenset(index for index, lookup in enumerate(lookups) if tag in lookup["scripts"])

    def classes(sets: list[list[str]], default: int) -> np.ndarray:
        found = np.full(len(names), default)
        for number, members in reversed(list(enumerate(sets))):
            found[[numbers[name] for name in members if name in numbers]] = number
        return found

    def read(index: int) -> Lookup:
        subtables: Lookup = []
        for table in lookups[index]["subtables"]:
            if "values" in table:
                values = np.array(table["values"], np.float32).reshape(len(table["firsts"]), -1)
                subtables.append(ClassPairs(classes(table["firsts"], -1), classes(table["seconds"], 0), values))
            elif pairs := [(numbers[a], numbers[b], x) for a, b, x in table["pairs"] if a in numbers and b in numbers]:
                firsts, seconds, values = np.array(pairs, int).T
                subtables.append(GlyphPairs.from_pairs(firsts, seconds, values.astype(np.float32)))
        return subtables

    return recover_by_script(names, roles, rtl, indices, read)

"""Writes fonts as Fontra's own backend does."""

import csv
import json
from urllib.parse import quote

from fontTools.unicodedata import script, script_horizontal_direction


def fontra_folder(path, fonts):
    """Of {weight: font}. They share their glyph set and groups."""
    (path / "glyphs").mkdir(parents=True)
    first, sources = next(iter(fonts.values())), {f"id{weight}": font for weight, font in fonts.items()}
    axis = {"name": "Weight", "tag": "wght", "minValue": min(fonts), "defaultValue": min(fonts), "maxValue": max(fonts)}
    metrics = {"lineMetricsHorizontalLayout": {"capHeight": {"value": first.info.capHeight}}}
    described = {f"id{x}": {"name": f"W{x}", "location": {"Weight": x}, **metrics} for x in fonts}
    write_json(path / "font-data.json", {"axes": {"axes": [axis]}, "sources": described})
    codes = [[glyph.name, ",".join(f"U+{code:04X}" for code in glyph.unicodes)] for glyph in first]
    write_rows(path / "glyph-info.csv", [["glyph name", "code points"], *sorted(codes)])
    for name in first.keys():  # noqa: SIM118
        glyph = {
            "name": name,
            "sources": [{"name": "", "layerName": key, "locationBase": key} for key in sources],
            "layers": {key: {"glyph": drawing(font[name])} for key, font in sources.items()},
        }
        write_json(path / "glyphs" / f"{quote(name)}{'^1' * name[0].isupper()}.json", glyph)
    if first.kerning:
        write_rows(path / "kerning.csv", kerning_rows(sources))
    return path


def kerning_rows(sources):
    first = next(iter(sources.values()))
    yield from (["TYPE"], ["kern"], [])
    for side in "12":
        own = {name[13:]: members for name, members in first.groups.items() if name.startswith(f"public.kern{side}")}
        yield from ([f"GROUPS{side}"], *([name, *members] for name, members in sorted(own.items())), [])
    yield from (["VALUES"], ["side1", "side2", *sources])
    for pair in sorted({pair for font in sources.values() for pair in font.kerning}):
        keys = [f"@{key[13:]}" if key.startswith("public.") else key for key in pair]
        is_rtl = any(len(key) == 1 and script_horizontal_direction(script(key)) == "RTL" for key in pair)
        yield [*(keys[::-1] if is_rtl else keys), *(font.kerning.get(pair, "") for font in sources.values())]


def drawing(glyph):
    contours = [{"points": list(points(contour)), "isClosed": True} for contour in glyph]
    components = [
        {"name": x.baseGlyph, "transformation": {"translateX": x.transformation.dx, "translateY": x.transformation.dy}}
        for x in glyph.components
    ]
    anchors = [{"name": anchor.name, "x": anchor.x, "y": anchor.y} for anchor in glyph.anchors]
    return {"path": {"contours": contours}, "components": components, "xAdvance": glyph.width, "anchors": anchors}


def points(contour):
    is_quadratic = any(point.type == "qcurve" for point in contour)
    for point in contour:
        yield {"x": point.x, "y": point.y} | ({} if point.type else {"type": "quad" if is_quadratic else "cubic"})


def write_json(file, value):
    file.write_text(json.dumps(value, indent=0, ensure_ascii=False) + "\n", "utf-8")


def write_rows(file, rows):
    with file.open("w", encoding="utf-8", newline="") as opened:
        csv.writer(opened, delimiter=";").writerows(rows)

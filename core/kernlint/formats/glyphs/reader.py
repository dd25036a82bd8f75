"""Reads Glyphs sources straight from their property lists, which is many times faster than converting to UFOs."""

from collections.abc import Mapping, Sequence
from functools import cache, cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kernlint.errors import reading
from kernlint.font.family import Family, Member, distinct_names
from kernlint.font.kerning import Kerning
from kernlint.font.master import Glyph, Master
from kernlint.formats.features.code import GLYPH_NAME, FeatureCode
from kernlint.formats.glyphs.brackets import bracket_layers, shipped_layer
from kernlint.formats.glyphs.categories import is_mark
from kernlint.formats.glyphs.design_space import brace_layers, read_design_space
from kernlint.formats.glyphs.document import Record, is_enabled, parameter, read_document
from kernlint.formats.glyphs.drawing import Layers
from kernlint.formats.glyphs.kerning import has_rtl_table, read_kerning
from kernlint.formats.glyphs.layers import anchors_of, attachments_of
from kernlint.formats.source import Source, build_master
from kernlint.wording import some

if TYPE_CHECKING:
    from kernlint.formats.interpolating import Interpolator, Pole

GLYPH_SWITCHING_PARAMETERS = ("Rename Glyphs", "Reencode Glyphs", "Add Feature", "Replace Feature", "Replace Prefix")
CONTEXTS_LEFT_OUT = "the kerning contexts of Glyphs 4 were not evaluated"
OLD_AXES = {"weightValue": 100, "widthValue": 100, "customValue": 0, "customValue1": 0, "customValue2": 0}


def open_glyphs(path: Path) -> Family:
    document = read_document(path)
    members = []
    for name, master in named_masters(document).items():
        kernings = cache(partial(read_kernings, document, metrics_source(document, master)))
        load = partial(_read_master, path, document, master, name, kernings, list(master_location(master).values()))
        members.append(Member(name, load, master_location(master), source=path, load_kerning=kernings))
    return Family(members, design_space=GlyphsSpace(path, document) if len(members) > 1 else None, document=document)


class GlyphsSpace:
    """The axes are worked out only when they are needed."""

    def __init__(self, path: Path, document: Record | None = None, edited: Sequence[Member] = ()) -> None:
        """The `edited` masters are open in the app, and count in the place of the file's."""
        self._path, self._document, self._edited = path, document, {member.name: member for member in edited}

    def instance(self, wanted: str) -> Member:
        return self._interpolator[0].instance(wanted)

    def user_location(self, location: Mapping[str, float]) -> dict[str, float]:
        interpolator, axes = self._interpolator
        return interpolator.user_location(dict(zip(axes, location.values(), strict=False)))

    @cached_property
    def _interpolator(self) -> tuple["Interpolator", list[str]]:
        from kernlint.formats.interpolating import Interpolator

        with reading("the axes"):
            designspace, axes = read_design_space(self._path)
        return Interpolator(designspace, partial(self._poles, axes)), axes

    def _poles(self, axes: list[str], location: Mapping[str, float]) -> list["Pole"]:
        from kernlint.formats.interpolating import Pole

        document, poles, braces = (
            self._document or read_document(self._path),
            [],
            dict[tuple[float, ...], dict[str, Glyph]](),
        )
        records = {glyph["glyphname"]: glyph for glyph in document["glyphs"]}
        for name, master in named_masters(document).items():
            own = dict(zip(axes, master_location(master).values(), strict=False))
            kernings = partial(read_kernings, document, metrics_source(document, master))
            place = [location.get(x, own[x]) for x in own]
            edited = self._edited.get(name)
            read = edited.master() if edited else _read_master(self._path, document, master, name, kernings, place)
            poles.append(Pole(own, read.glyphs, read))
            for glyph_name, record in records.items():
                for brace_place, layer in brace_layers(record, master["id"], list(own.values())):
                    draw = partial(Layers(records, master["id"], {glyph_name: layer}).draw, glyph_name)
                    brace = Glyph(float(layer.get("width", 600)), (), draw, anchors=partial(anchors_of, layer))
                    braces.setdefault(brace_place, {})[glyph_name] = brace
        sparse = [Pole(dict(zip(axes, place, strict=False)), glyphs) for place, glyphs in braces.items()]
        return [*poles, *(pole for pole in sparse if all(pole.location != full.location for full in poles))]


def named_masters(document: Record) -> dict[str, Record]:
    masters = [master for master in document["fontMaster"] if master.get("active", "1") != "0"]
    return dict(zip(distinct_names(list(map(master_name, masters))), masters, strict=True))


def master_name(master: Record) -> str:
    parts = [master.get(key) for key in ("width", "weight", "custom")]
    joined = " ".join(part for part in parts if part and part not in ("Regular", "Medium (normal)")) or "Regular"
    if abs(float(master.get("italicAngle", 0))) > 0.1 and "Italic" not in joined:
        joined = f"{joined} Italic".removeprefix("Regular ")
    return parameter(master, "Master Name") or master.get("name") or joined


def metrics_source(document: Record, master: Record) -> str:
    """The id of the master whose widths and kerning this one uses."""
    masters = document["fontMaster"]
    if parameter(master, "Link Metrics With First Master") not in (None, "0"):
        return masters[0]["id"]
    link = parameter(master, "Link Metrics With Master")
    return next((other["id"] for other in masters if link in (other["id"], master_name(other))), master["id"])


def master_location(master: Record) -> dict[str, float]:
    values = master.get("axesValues") or [master.get(key, default) for key, default in OLD_AXES.items()]
    return {str(axis): float(value) for axis, value in enumerate(values)}


def read_kernings(document: Record, master_id: str) -> tuple[Kerning, Kerning]:
    with reading():
        ltr = read_kerning(document, master_id, rtl=False)
        return ltr, read_kerning(document, master_id, rtl=True) if has_rtl_table(document) else ltr


def _read_master(
    path: Path, document: Record, master: Record, name: str, kernings: Any, location: list[float]
) -> Master:
    """`location` decides between bracket layers."""
    with reading():
        notes: list[str] = []
        glyphs = _read_glyphs(document, master, location, notes)
        if any(master["id"] in values for values in document.get("kerningContext", {}).values()):
            notes.append(CONTEXTS_LEFT_OUT)
        features = FeatureCode(_feature_code(document), path.absolute().parent, adds_to_kerning=True)
        ltr, rtl = kernings()
        source = Source(
            name,
            glyphs,
            ltr,
            _info(document, master),
            {},
            features,
            notes,
            rtl,
            switched_in(document),
            is_from_glyphs=True,
        )
        return build_master(source)


def _read_glyphs(document: Record, master: Record, location: list[float], notes: list[str]) -> dict[str, Glyph]:
    """Each glyph as a built font shows it at this master, which may be as one of its bracket layers."""
    records = {glyph["glyphname"]: glyph for glyph in document["glyphs"]}
    format_2 = int(document.get(".formatVersion", 2)) < 3
    layer_of = partial(shipped_layer, location=location, by_name=format_2)
    layers = {name: layer for name, glyph in records.items() if (layer := layer_of(glyph, master["id"]))}
    drawings, widths_from = Layers(records, master["id"], layers), metrics_source(document, master)
    glyphs = {}
    for name, layer in layers.items():
        glyph = records[name]
        metrics = layer if widths_from == master["id"] else layer_of(glyph, widths_from) or layer
        glyphs[name] = Glyph(
            float(metrics.get("width", 600)),
            _unicodes(glyph, hexadecimal=format_2),
            partial(drawings.draw, name),
            exported=glyph.get("export", "1") != "0",
            is_mark=is_mark(glyph),
            anchors=partial(anchors_of, layer),
            attachments=attachments_of(layer),
        )
    if absent := [name for name in records if name not in layers]:
        notes.append(f"glyphs with no layer in this master were skipped: {some(absent)}")
    if switching := [name for name in layers if bracket_layers(records[name], master["id"], format_2)]:
        notes.append(
            f"of glyphs with bracket layers, only the drawing that ships at this master was checked: {some(switching)}"
        )
    return glyphs


def switched_in(document: Record) -> frozenset[str]:
    """The glyphs that an instance renames, encodes or names in feature code of its own."""
    settings = [
        str(item.get("value"))
        for instance in document.get("instances", ())
        for item in instance.get("customParameters", ())
        if item.get("name") in GLYPH_SWITCHING_PARAMETERS
    ]
    return frozenset(GLYPH_NAME.findall(" ".join(settings).replace("\\n", " ")))


def _unicodes(glyph: Record, hexadecimal: bool) -> tuple[int, ...]:
    codes = glyph.get("unicode", ())
    return tuple(
        int(code, 16 if hexadecimal else 10) for code in (codes.split(",") if isinstance(codes, str) else codes)
    )


def _info(document: Record, master: Record) -> dict[str, object]:
    metrics = zip(document.get("metrics", ()), master.get("metricValues", ()), strict=False)
    values = {metric.get("type"): value.get("pos", 0) for metric, value in metrics if "filter" not in metric}
    return {
        "familyName": document.get("familyName"),
        "unitsPerEm": float(document.get("unitsPerEm", 0)),
        "capHeight": float(values.get("cap height") or master.get("capHeight", 0)),
        "italicAngle": -float(values.get("italic angle") or master.get("italicAngle", 0)),
    }


def _feature_code(document: Record) -> str:
    classes, prefixes, features = (
        [item for item in document.get(key, ()) if is_enabled(item)]
        for key in ("classes", "featurePrefixes", "features")
    )
    parts = [f"@{item['name']} = [{item.get('code', '')}\n];" for item in classes]
    parts += [item.get("code", "") for item in prefixes]
    for item in features:
        tag = item.get("tag") or item["name"]
        parts.append(f"feature {tag} {{\n{item.get('code', '')}\n}} {tag};")
    return "\n".join(parts)

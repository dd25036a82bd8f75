"""Glyphs 3 and 4."""

from __future__ import annotations

from functools import partial
from typing import Any

from GlyphsApp import DOCUMENTACTIVATED, DOCUMENTWILLCLOSE, UPDATEINTERFACE, GetSaveFile, Glyphs

from kernlint_plugin.editor import GROUP_PREFIXES, Data, Undo, all_of, assign, cursive, pasted
from kernlint_plugin.window import Window

GROUP_ATTRIBUTES = {"left": "leftKerningGroup", "right": "rightKerningGroup"}
METRICS_KEYS = {"left": ("leftMetricsKey",), "right": ("rightMetricsKey", "widthMetricsKey")}
LTR, RTL = 0, 2
NO_VALUE = 1_000_000


class GlyphsDocument:
    def __init__(self, font: Any) -> None:
        self.font = self.identity = font

    def masters(self) -> dict[str, Data]:
        font, names = self.font, {str(glyph.id): str(glyph.name) for glyph in self.font.glyphs}
        shared: Data = {
            "features": self._features(),
            "features_add_to_kerning": True,
            "erases_open_corners": True,
            "moves_anchors": True,
        }
        if font.filepath:
            shared["source"] = str(font.filepath)
        ltr, rtl = _plain(font.kerning), _plain(font.kerningRTL)
        app = {
            "format": int(font.formatVersion),
            "has_rtl": bool(rtl),
            "has_contexts": _has_contexts(font),
            "groups": self._groups(),
            "instances": self._instances(),
        }
        masters = {}
        for master in font.masters:
            linked = self._metrics_master(master.id)
            masters[str(master.id)] = {
                "name": str(master.name),
                "location": {str(axis): float(value) for axis, value in enumerate(master.axes)},
                "info": {
                    "unitsPerEm": int(font.upm),
                    "capHeight": float(master.capHeight),
                    "italicAngle": -float(master.italicAngle),
                },
                "glyphs_app": {**app, "ltr": _kerning(ltr.get(linked), names), "rtl": _kerning(rtl.get(linked), names)},
                **shared,
            }
        return masters

    def current_master(self) -> str:
        return str(self.font.selectedFontMaster.id)

    def glyph_stamps(self, master: str) -> dict[str, object]:
        # lastChange counts whole seconds, so the glyphs that are being edited are read anyway.
        editing, linked = set(self.selected_glyphs()), self._metrics_master(master)
        glyphs = {str(glyph.name): glyph for glyph in self.font.glyphs}
        stamps: dict[str, object] = {}

        def stamp(name: str) -> object:
            if name not in stamps and name in glyphs:
                stamps[name], glyph = None, glyphs[name]
                parts = [stamp(str(component.componentName)) for component in glyph.layers[master].components]
                if name not in editing and None not in parts:
                    stamps[name] = str(glyph.lastChange), float(glyph.layers[linked].width), bool(glyph.export), parts
            return stamps.get(name, "missing")

        return {name: stamp(name) for name in glyphs}

    def read_glyph(self, master: str, name: str) -> Data:
        glyph = self.font.glyphs[name]
        others = [x for x in _layers(glyph) if x.associatedMasterId == master != x.layerId and self._axis_rules(x)]
        return {
            **self._drawing(glyph.layers[master]),
            "width": float(glyph.layers[self._metrics_master(master)].width),
            "unicodes": [int(code, 16) for code in glyph.unicodes or ()],
            "export": bool(glyph.export),
            "categories": {key: str(getattr(glyph, key) or "") for key in ("category", "subCategory")},
            "bracket_layers": [{**self._drawing(layer), "width": float(layer.width)} for layer in others],
            "decomposed": True,
        }

    def selected_glyphs(self) -> list[str]:
        return [
            str(layer.parent.name) for layer in self.font.selectedLayers or () if layer.parent and layer.parent.name
        ]

    def show(self, master: str, names: list[str], rtl: bool) -> None:
        # The designer's own tabs keep their text.
        tab = self.font.tempData["kernlint"]
        if tab not in list(self.font.tabs):
            tab = self.font.tempData["kernlint"] = self.font.newTab("")
        if tab:
            self.font.currentTab = tab
            tab.text, tab.direction = pasted(names), RTL if rtl else LTR
            tab.masterIndex = [str(each.id) for each in self.font.masters].index(master)

    def set_entry(self, master: str, change: Data) -> Undo:
        font, direction = self.font, RTL if change["rtl_table"] else LTR
        place = self._metrics_master(master), *change["glyphs_keys"]
        old = font.kerningForPair(*place, direction)
        font.setKerningForPair(*place, change["value"], direction)
        if old is None:
            return partial(font.removeKerningForPair, *place, direction)
        return partial(font.setKerningForPair, *place, old, direction)

    def regroup(self, master: str, regrouping: Data) -> Undo:
        group = regrouping["group"] and regrouping["group"].removeprefix(GROUP_PREFIXES[regrouping["position"]])
        return assign(self.font.glyphs[regrouping["glyph"]], GROUP_ATTRIBUTES[regrouping["side"]], group)

    def governor(self, master: str, glyph: str, side: str) -> str | None:
        layer = self.font.glyphs[glyph].layers[master]
        if self._metrics_master(master) != master:
            return "its layer in a linked master"
        for key in (getattr(owner, attribute) for owner in (layer, layer.parent) for attribute in METRICS_KEYS[side]):
            if key:
                return f"{key.lstrip('=')} by a metrics key"
        return f"{layer.components[0].componentName} by automatic alignment" if layer.isAligned else None

    def cursive_anchors(self, master: str, glyph: str) -> list[float]:
        return cursive((x.name, x.position.x) for x in self.font.glyphs[glyph].layers[master].anchors)

    def hindrance(self, master: str, glyph: str, held: bool) -> str | None:
        if held and self.font.glyphs[glyph].layers[master].isAligned:
            return f"{glyph} must keep its width, but follows its components"
        if any(layer.isSpecialLayer for layer in _layers(self.font.glyphs[glyph])):
            return f"{glyph} has a bracket, brace or smart layer, which would be left behind"
        linked = [x.name for x in self.font.masters if x.id != master and self._metrics_master(x.id) == master]
        return f"{linked[0]} takes its widths from this master, and would be left behind" if linked else None

    def move(self, master: str, name: str, move: Data) -> Undo:
        layer = self.font.glyphs[name].layers[master]
        if layer.isAligned:  # Glyphs moves it with its base
            return all_of([])
        components, nodes = list(layer.components), [node for path in layer.paths for node in path.nodes]
        shifts = [(element, (move["shift"], 0)) for element in (*nodes, *layer.anchors) if move["shift"]]
        shifts += [(components[place], offset) for place, offset in move["components"]]
        undos = [_nudge(element, *offset) for element, offset in shifts]
        return all_of([*undos, assign(layer, "width", layer.width + move["width"])])

    def move_anchor(self, master: str, move: Data) -> Undo:
        anchors = self.font.glyphs[move["glyph"]].layers[master].anchors
        return all_of([_nudge(anchor, move["x"], move["y"]) for anchor in anchors if anchor.name == move["name"]])

    def _drawing(self, layer: Any) -> Data:
        copy = layer.copyDecomposedLayer()
        for step in ("decomposeSmartOutlines", "decomposeCorners"):
            if hasattr(copy, step):
                getattr(copy, step)()
        return {
            "contours": [_contour(path) for path in copy.paths],
            "components": [[str(x.componentName), [float(value) for value in x.transform]] for x in layer.components],
            "anchors": [[str(x.name), float(x.position.x), float(x.position.y)] for x in layer.anchors],
            "attachments": [str(component.anchor or "") for component in layer.components],
            "axis_rules": self._axis_rules(layer),
        }

    def _axis_rules(self, layer: Any) -> list[Data]:
        """A layer with empty rules is a bracket layer too: the drawing for wherever the master layer's do not hold."""
        rules = layer.attributes["axisRules"]
        if rules is None or layer.attributes["coordinates"] is not None:
            return []
        ranges = [_plain(_plain(rules).get(axis.axisId)) for axis in self.font.axes]
        return [{end: float(value) for end, value in own.items()} for own in ranges]

    def _metrics_master(self, master: str) -> str:
        masters = list(self.font.masters)
        parameters = next(each for each in masters if each.id == master).customParameters
        if parameters["Link Metrics With First Master"]:
            return str(masters[0].id)
        return next(
            (str(each.id) for each in masters if parameters["Link Metrics With Master"] in (each.id, each.name)),
            str(master),
        )

    def _groups(self) -> dict[str, list[str]]:
        groups = {
            str(x.name): [str(getattr(x, key) or "") for key in GROUP_ATTRIBUTES.values()] for x in self.font.glyphs
        }
        return {name: own for name, own in groups.items() if any(own)}

    def _instances(self) -> list[Data]:
        return [
            {"customParameters": [{"name": str(x.name), "value": str(x.value)} for x in instance.customParameters]}
            for instance in self.font.instances
        ]

    def _features(self) -> str:
        parts = [f"@{item.name} = [{item.code}\n];" for item in self.font.classes if item.active]
        parts += [str(item.code) for item in self.font.featurePrefixes if item.active]
        return "\n".join(
            parts + [f"feature {x.name} {{\n{x.code}\n}} {x.name};" for x in self.font.features if x.active]
        )


def _nudge(element: Any, x: float, y: float) -> Undo:
    return assign(element, "position", (element.position.x + x, element.position.y + y), lambda old: (old.x, old.y))


def _plain(table: Any) -> Data:
    """Glyphs' own dictionaries iterate over their values, so only `items` is safe to use. An empty one may be None."""
    return {} if table is None else {str(key): value for key, value in table.items()}


def _layers(glyph: Any) -> list[Any]:
    """In Glyphs 4, iterating over the layers themselves can give None where a master is switched off."""
    return list(glyph.layers.values())


def _has_contexts(font: Any) -> bool:
    """From Glyphs 4 on. Until the wrapper makes a property of it, this is an Objective-C method."""
    contexts = getattr(font, "kerningContext", None)
    return bool(_plain(contexts() if callable(contexts) else contexts))


def _kerning(table: Any, names: dict[str, str]) -> Data:
    """Glyphs keys its kerning by glyph id, and keeps that of glyphs that were deleted."""

    def named(keyed: Any) -> list[tuple[str, Any]]:
        return [(names.get(key, key), x) for key, x in _plain(keyed).items() if key in names or key.startswith("@")]

    return {first: {second: float(x) for second, x in named(row) if x < NO_VALUE} for first, row in named(table)}


def _contour(path: Any) -> list[list[Any]]:
    points = [[float(node.position.x), float(node.position.y), str(node.type)] for node in path.nodes]
    return points[-1:] + points[:-1] if path.closed else [[x, y, "move"] for x, y, _ in points[:1]] + points[1:]


def current_document() -> GlyphsDocument | None:
    return None if Glyphs.font is None else GlyphsDocument(Glyphs.font)


def save_pair_list(pairs: list[tuple[str, str]]) -> None:
    if path := GetSaveFile("Save a pair list for MetricsMachine", "kernlint pairs.txt", ["txt"]):
        with open(path, "w", encoding="utf-8") as file:
            file.writelines(["#KPL:P: kernlint\n", *(f"{first} {second}\n" for first, second in pairs)])


def start(engine: list[str]) -> Window:
    def changed(_notification: Any) -> None:
        window.panel.font_changed()

    window = Window(engine, current_document, lambda: Glyphs.removeCallback(changed), save_pair_list)
    for event in (UPDATEINTERFACE, DOCUMENTACTIVATED, DOCUMENTWILLCLOSE):
        Glyphs.addCallback(changed, event)
    return window

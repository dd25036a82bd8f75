"""GlyphsApp."""

import datetime
import itertools
from typing import NamedTuple

import glyphsLib
from fontTools.misc.transform import Transform
from glyphsLib.glyphdata import get_glyph

from stand_ins import Strict, module

clock = itertools.count()


class Point(NamedTuple):
    x: float
    y: float


class Element(Strict):
    """A node, anchor or component. Moving it marks its glyph as changed."""

    def __init__(self, owner, position, **attributes):
        super().__init__(_owner=owner, _position=Point(*position), **attributes)

    @property
    def position(self):
        return self._position

    @position.setter
    def position(self, value):
        self._position = Point(*value)
        self._owner.lastChange = datetime.datetime.fromtimestamp(next(clock))


class Component(Element):
    @property
    def transform(self):
        return (*self._matrix, *self.position)


class Layer(Strict):
    def __init__(self, glyph, source):
        paths = [
            Strict(closed=path.closed, nodes=[Element(glyph, n.position, type=n.type) for n in path.nodes])
            for path in source.paths
        ]
        components = [
            Component(glyph, x.position, componentName=x.name, anchor=x.anchor, _matrix=tuple(x.transform)[:4])
            for x in source.components
        ]
        anchors = [Element(glyph, anchor.position, name=anchor.name) for anchor in source.anchors]
        keys = dict.fromkeys(["leftMetricsKey", "rightMetricsKey", "widthMetricsKey"])
        super().__init__(
            parent=glyph,
            layerId=source.layerId,
            associatedMasterId=source.associatedMasterId or source.layerId,
            attributes=Lookup({"axisRules": axis_rules(source), "coordinates": source.attributes.get("coordinates")}),
            width=source.width,
            paths=paths,
            components=components,
            anchors=Lookup((anchor.name, anchor) for anchor in anchors),
            isAligned=False,
            isSpecialLayer=bool(source._is_bracket_layer() or source._is_brace_layer()),
            **keys,
        )

    def copyDecomposedLayer(self):
        return Strict(paths=list(self._paths(Transform())))

    def _paths(self, transform):
        for path in self.paths:
            nodes = [
                Strict(position=Point(*transform.transformPoint(node.position)), type=node.type) for node in path.nodes
            ]
            yield Strict(closed=path.closed, nodes=nodes)
        for component in self.components:
            layers = self.parent.parent.glyphs[component.componentName].layers
            alike = (x for x in layers.values() if (x.associatedMasterId, x.attributes["axisRules"]) == self._place())
            yield from next(alike, layers[self.associatedMasterId])._paths(transform.transform(component.transform))

    def _place(self):
        return self.associatedMasterId, self.attributes["axisRules"]


def axis_rules(layer):
    """By the axis's id. The app also turns the names of format 2 into these."""
    if not layer._is_bracket_layer():
        return None
    ranges = enumerate(layer._bracket_axis_rules(), start=1)
    ends = {
        f"a{n:02}": {end: x for end, x in zip(("min", "max"), own, strict=True) if x is not None} for n, own in ranges
    }
    return {axis: own for axis, own in ends.items() if own}


class Lookup:
    """Iterates over its values, and gives None for an absent key."""

    def __init__(self, items):
        self._items = dict(items)

    def __iter__(self):
        return iter(self._items.values())

    def __getitem__(self, key):
        return self._items.get(key)

    def __setitem__(self, key, value):
        self._items[key] = value

    def values(self):
        return list(self._items.values())


class Layers(Lookup):
    def __iter__(self):
        """For a master that is switched off, Glyphs 4 gives None."""
        return iter([*self._items.values(), None])


class OrderedTable:
    """The wrapper gives MGOrderedDictionary `keys` and `items`, and makes it iterate over its values."""

    def __init__(self, table):
        self._items = {key: OrderedTable(x) if isinstance(x, dict) else x for key, x in table.items()}

    def __iter__(self):
        return iter(self._items.values())

    def keys(self):
        return list(self._items)

    def items(self):
        return list(self._items.items())


class GSFont(Strict):
    def __init__(self, path):
        source = glyphsLib.load(str(path))
        masters = [
            Strict(
                id=x.id,
                name=x.name,
                axes=list(x.axes),
                capHeight=x.capHeight,
                italicAngle=x.italicAngle,
                customParameters=Lookup((p.name, p.value) for p in x.customParameters),
            )
            for x in source.masters
        ]
        code = {
            part: [Strict(name=x.name, code=x.code, active=not x.disabled) for x in getattr(source, part)]
            for part in ("classes", "featurePrefixes", "features")
        }
        super().__init__(
            filepath=str(path),
            upm=source.upm,
            formatVersion=source.format_version,
            masters=masters,
            axes=[Strict(axisId=f"a{number + 1:02}") for number in range(len(source.axes))],
            instances=[
                Strict(customParameters=[Strict(name=p.name, value=p.value) for p in x.customParameters])
                for x in source.instances
            ],
            selectedFontMaster=masters[0],
            **code,
        )
        vars(self).update(tabs=[], currentTab=None, selectedLayers=None, tempData=Lookup({}))
        vars(self)["glyphs"] = Lookup(
            (glyph.name, self._glyph(number, glyph)) for number, glyph in enumerate(source.glyphs)
        )
        vars(self).update(by_direction={}, contexts=None)
        for direction, tables in ((0, source.kerningLTR), (2, source.kerningRTL)):
            self.by_direction[direction] = {
                master: {
                    self._key(a, "deleted"): {self._key(b, "deleted"): value for b, value in row.items()}
                    for a, row in table.items()
                }
                for master, table in tables.items()
            }

    def _glyph(self, number, source):
        copied = (
            "name",
            "export",
            "leftKerningGroup",
            "rightKerningGroup",
            "leftMetricsKey",
            "rightMetricsKey",
            "widthMetricsKey",
        )
        glyph = Strict(
            parent=self,
            id=f"ID-{number}",
            unicodes=list(source.unicodes) or None,
            lastChange=None,
            layers=None,
            # The app takes these from GlyphData, where the file stores none.
            **{
                key: getattr(source, key) or getattr(get_glyph(source.name), key) for key in ("category", "subCategory")
            },
            **{key: getattr(source, key) for key in copied},
        )
        layers = [*(source.layers[x.id] for x in self.masters), *(x for x in source.layers if x._is_bracket_layer())]
        glyph.layers = Layers((layer.layerId, Layer(glyph, layer)) for layer in layers)
        return glyph

    def _key(self, name, missing=None):
        if name.startswith("@MMK_"):
            return name
        if self.glyphs[name] is None and not missing:
            raise KeyError(name)
        return self.glyphs[name].id if self.glyphs[name] else f"{missing}-{name}"

    @property
    def kerning(self):
        return OrderedTable(self.by_direction[0])

    @property
    def kerningRTL(self):
        return OrderedTable(self.by_direction[2])

    def kerningContext(self):
        """The wrapper makes no property of it, so a script meets the Objective-C method."""
        return self.contexts and OrderedTable(self.contexts)

    def kerningForPair(self, master, left, right, direction=0, /):
        return self.by_direction[direction].get(master, {}).get(self._key(left), {}).get(self._key(right))

    def setKerningForPair(self, master, left, right, value, direction=0, /):
        self.by_direction[direction].setdefault(master, {}).setdefault(self._key(left), {})[self._key(right)] = value

    def removeKerningForPair(self, master, left, right, direction=0, /):
        table = self.by_direction[direction][master]
        del table[self._key(left)][self._key(right)]
        if not table[self._key(left)]:
            del table[self._key(left)]

    def newTab(self, tabText=""):
        self.tabs.append(Strict(text=tabText, masterIndex=0, direction=0))
        return self.tabs[-1]


class GSApplication(Strict):
    def __init__(self):
        super().__init__(font=None, callbacks=[])

    def addCallback(self, function, event):
        self.callbacks.append((function, event))

    def removeCallback(self, function):
        self.callbacks = [entry for entry in self.callbacks if entry[0] is not function]

    def post(self, event):
        for function, wanted in self.callbacks:
            if wanted == event:
                function(object())


def glyphs_module(application, saved_as):
    events = {name: name for name in ("UPDATEINTERFACE", "DOCUMENTACTIVATED", "DOCUMENTWILLCLOSE")}
    return module("GlyphsApp", Glyphs=application, GetSaveFile=lambda message, name, filetypes, /: saved_as, **events)

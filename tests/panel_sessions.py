"""A designer at the panel, in a stand-in for Glyphs or RoboFont."""

import copy
import importlib
import sys

import fontParts.fontshell
from helpers import (
    entry,
    glyphs_file,
    saved,
)
from stand_ins import cocoa, glyphs, robofont

from kernlint.formats.opening import open_family
from kernlint_plugin.hosts import WaitingHost
from kernlint_plugin.snapshots import Reader

ENGINE = [sys.executable, "-m", "kernlint", "serve"]


class Session:
    def __init__(self, monkeypatch, tmp_path, editor):
        self.main, self.editor, self.folder = WaitingHost(), editor, tmp_path
        self.app = glyphs.GSApplication() if editor == "glyphs" else robofont.RoboFont()
        own = [glyphs.glyphs_module(self.app, tmp_path / "pairs.txt")] if editor == "glyphs" else self.app.modules()
        for module in (*cocoa.cocoa_modules(self.main), *own):
            monkeypatch.setitem(sys.modules, module.__name__, module)
        for name, method in self.app.glyph_methods().items() if editor == "robofont" else ():
            monkeypatch.setattr(fontParts.fontshell.RGlyph, name, method, raising=False)
        for name in ("kernlint_plugin.window", f"kernlint_plugin.editors.{editor}"):
            sys.modules.pop(name, None)
        self.adapter = importlib.import_module(f"kernlint_plugin.editors.{editor}")

    def start(self, engine=ENGINE):
        window = self.adapter.start(engine)
        self.w, self.panel = window.w, window.panel
        self.settle()

    def open(self, font, name="a"):
        if self.editor == "glyphs":
            return self.open_path(glyphs_file(self.folder / f"{name}.glyphs", font))
        return self.open_path(saved(font, self.folder / f"{name}.ufo"))

    def open_path(self, path):
        if self.editor == "glyphs":
            self.app.font = path and glyphs.GSFont(path)
            self.app.post("DOCUMENTACTIVATED")
        else:
            ufos = [member.source for member in open_family(path).members] if path else []
            self.app.fonts = [fontParts.fontshell.RFont(str(ufo)) for ufo in ufos]
            self.app.post("currentFontDidSetFont")
        return path

    def kern(self, first, second, value):
        if self.editor == "glyphs":
            self.app.font.setKerningForPair(self.app.font.masters[0].id, f"@MMK_L_{first}", f"@MMK_R_{second}", value)
        else:
            self.app.fonts[0].kerning[entry(first, second)] = value
        self.app.post("UPDATEINTERFACE" if self.editor == "glyphs" else "currentFontKerningDidChange")

    def settle(self):
        self.main.settle(self.panel)

    def press(self, control, value=None):
        getattr(self.w, control).use(value)
        self.settle()

    def pairs(self):
        return [item["pair"] for item in self.w.list.items]

    def pick(self, pair):
        self.w.list.setSelection([self.pairs().index(pair)])

    def snapshot(self):
        return copy.deepcopy(snapshot_of(self.adapter.current_document()))


def snapshot_of(document):
    reading = Reader().read(document, True)
    try:
        while True:
            next(reading)
    except StopIteration as finished:
        return finished.value

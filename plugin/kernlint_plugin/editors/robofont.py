"""RoboFont 4."""

from __future__ import annotations

import builtins
from functools import partial
from typing import Any, Callable

from mojo.roboFont import AllFonts, CurrentFont
from mojo.subscriber import Subscriber, registerCurrentFontSubscriber, unregisterCurrentFontSubscriber
from mojo.UI import OpenSpaceCenter

from kernlint_plugin.editor import Data, Refusal, Undo, pasted
from kernlint_plugin.editors.fontparts import FontPartsDocument
from kernlint_plugin.window import Window


class KernlintSubscriber(Subscriber):
    def currentFontDidSetFont(self, _info: Any) -> None:
        _font_changed(glyphs_too=True)

    def currentFontLayerDidChange(self, _info: Any) -> None:
        _font_changed(glyphs_too=True)

    def currentFontKerningDidChange(self, _info: Any) -> None:
        _font_changed(glyphs_too=False)

    currentFontGroupsDidChange = currentFontInfoDidChange = currentFontFeaturesDidChange = currentFontKerningDidChange


class RoboFontDocument(FontPartsDocument):
    """Each glyph has an undo history of its own, which misses what a script does unless it is told."""

    def move(self, master: str, name: str, move: Data) -> Undo:
        return _as_undo_step(self._fonts[master][name], partial(super().move, master, name, move))

    def move_anchor(self, master: str, move: Data) -> Undo:
        return _as_undo_step(self._fonts[master][move["glyph"]], partial(super().move_anchor, master, move))


def _as_undo_step(glyph: Any, edit: Callable[[], Undo]) -> Undo:
    """Taking the edit back is a step too."""

    def recorded(work: Callable[[], Any]) -> Any:
        glyph.prepareUndo("kernlint")
        try:
            return work()
        finally:
            glyph.performUndo()

    return partial(recorded, recorded(edit))


def _font_changed(glyphs_too: bool) -> None:
    if Window.opened:
        Window.opened.panel.font_changed(glyphs_too)


def show_in_space_center(font: Any, names: list[str], rtl: bool) -> None:
    center = OpenSpaceCenter(font, newWindow=False)
    center.setRaw(pasted(names))
    center.setLeftToRight(not rtl)
    center.glyphLineView.setApplyKerning(True)


def current_document() -> FontPartsDocument | None:
    font = CurrentFont()
    return (
        None if font is None else RoboFontDocument(font, list(AllFonts()), show_in_space_center, _open_designspaces())
    )


def _open_designspaces() -> list[str]:
    """The Designspace Editor extension adds this call to Python's own."""
    return [str(each.path) for each in getattr(builtins, "AllDesignspaces", list)() if each.path]


def send_to_metrics_machine(pairs: list[tuple[str, str]]) -> None:
    try:
        import metricsMachine
        from mm4.mmScripting import MetricsMachineScriptingError
    except ImportError:
        raise Refusal("MetricsMachine is not installed.") from None
    try:
        metricsMachine.SetPairList(pairs, CurrentFont())
    except MetricsMachineScriptingError:
        raise Refusal("Open MetricsMachine for this font first.") from None


def start(engine: list[str]) -> Window:
    window = Window(
        engine, current_document, lambda: unregisterCurrentFontSubscriber(KernlintSubscriber), send_to_metrics_machine
    )
    registerCurrentFontSubscriber(KernlintSubscriber)
    return window

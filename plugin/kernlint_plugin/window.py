"""The panel's window in Glyphs and RoboFont."""

from __future__ import annotations

from typing import Any, Callable

import vanilla
from PyObjCTools import AppHelper

from kernlint_plugin.editor import Document
from kernlint_plugin.panel import Panel

COLUMNS = (
    ("pair", "Pair", 120), ("rule", "Problem", 115), ("current", "Now", 45), ("suggested", "Try", 45),
    ("confidence", "Sure", 45), ("master", "Master", 100),
)  # fmt: skip
KERN, BACK = "Kern Selected Glyphs", "Back to Findings"


class CocoaHost:
    def soon(self, work: Callable[[], object]) -> None:
        AppHelper.callAfter(work)

    def later(self, seconds: float, work: Callable[[], object]) -> None:
        AppHelper.callLater(seconds, work)


class Window:
    w: Any
    opened: Window | None = None
    """Keeps the window alive after the script that opened it has ended."""

    def __init__(
        self,
        engine: list[str],
        current_document: Callable[[], Document | None],
        on_close: Callable[[], object],
        send_pairs: Callable[[list[tuple[str, str]]], None],
    ) -> None:
        if Window.opened:
            Window.opened.w.close()
        Window.opened, self._on_close, self._drawing = self, on_close, False
        self._shown: list[dict[str, str]] = []
        self.panel = panel = Panel(engine, CocoaHost(), current_document, self._draw)
        self.w = w = vanilla.FloatingWindow(
            (540, 490), "Check These Pairs", minSize=(540, 310), autosaveName="kernlint"
        )
        w.scope = vanilla.PopUpButton((10, 10, 130, 20), ["Current master", "All masters"], callback=self._filter)
        w.rule = vanilla.PopUpButton((150, 10, 160, 20), ["All rules"], callback=self._filter)
        w.selected = vanilla.CheckBox((322, 10, -10, 20), "Selected glyphs only", callback=self._filter)
        columns = [{"key": key, "title": title, "width": width, "editable": False} for key, title, width in COLUMNS]
        w.list = vanilla.List(
            (0, 40, 0, -154),
            [],
            columnDescriptions=columns,
            selectionCallback=self._select,
            allowsMultipleSelection=False,
            allowsSorting=False,
        )
        w.message = vanilla.TextBox((10, -148, -10, 44), "", sizeStyle="small")
        w.status = vanilla.TextBox((10, -100, -10, 32), "", sizeStyle="small")
        w.value = vanilla.EditText((10, -61, 80, 22), "", placeholder="Own value")
        w.apply = vanilla.Button((98, -60, 80, 20), "Apply", callback=self._apply)
        w.revert = vanilla.Button((186, -60, 80, 20), "Revert", callback=lambda _: panel.revert())
        w.accept = vanilla.Button((274, -60, 80, 20), "Accept", callback=lambda _: panel.accept())
        w.kern = vanilla.Button((10, -30, 168, 20), KERN, callback=lambda _: panel.propose())
        w.send = vanilla.Button(
            (-248, -30, 150, 20),
            "To MetricsMachine",
            callback=lambda _: panel.attempt(lambda: send_pairs(panel.pairs())),
        )
        w.restart = vanilla.Button((-90, -30, 80, 20), "Restart", callback=lambda _: panel.restart())
        w.bind("close", self._close)
        w.open()
        panel.restart()

    def _filter(self, _sender: Any) -> None:
        rule = self.w.rule.getItems()[self.w.rule.get()] if self.w.rule.get() else ""
        self.panel.set_filters(bool(self.w.scope.get()), str(rule), bool(self.w.selected.get()))

    def _apply(self, _sender: Any) -> None:
        value = str(self.w.value.get() or "")
        self.w.value.set("")
        self.panel.apply(value)

    def _select(self, sender: Any) -> None:
        if not self._drawing:  # setting the list's items or selection calls this too
            self.w.value.set("")
            self.panel.select(next(iter(sender.getSelection()), None))

    def _draw(self) -> None:
        panel, w, row = self.panel, self.w, self.panel.selected
        cells, rules, self._drawing = [each.cells() for each in panel.rows], ["All rules", *panel.rules], True
        try:
            if cells != self._shown:
                self._shown = cells
                w.list.set(cells)
            selection = [panel.rows.index(row)] if row else []
            if selection != list(w.list.getSelection()):  # setting it scrolls the list
                w.list.setSelection(selection)
        finally:
            self._drawing = False
        if rules != list(w.rule.getItems()):
            w.rule.setItems(rules)
            w.rule.set(rules.index(panel.rule) if panel.rule else 0)
        message, hindrance = row.finding["message"] if row else "", panel.hindrance
        w.message.set(
            f"{message}\nCannot be applied: {hindrance}" if hindrance and hindrance not in message else message
        )
        w.status.set(panel.status)
        w.apply.enable(bool(panel.rows if panel.is_proposing else row and not hindrance))
        w.value.enable(bool(row and not hindrance and not panel.is_proposing))
        w.accept.enable(bool(row and not panel.is_proposing))
        w.kern.setTitle(BACK if panel.is_proposing else KERN)
        w.revert.enable(panel.can_revert)
        w.send.enable(bool(panel.pairs()))

    def _close(self, _sender: Any) -> None:
        Window.opened = None
        self.panel.close()
        self._on_close()

"""FontForge. It has only modal dialogs, so the panel is a list to pick from, and then a choice of what to do."""

from __future__ import annotations

import queue
from typing import Any, Callable

import fontforge

from kernlint_plugin.editors.fontforge_font import FontForgeDocument
from kernlint_plugin.panel import Panel

TITLE = "Check These Pairs"
REVERT = "Revert the last fix"
ACTIONS = ("_Apply", "A_ccept", "_Show", "_Back")


class WaitingHost:
    """Runs the panel's work until it has an answer to show."""

    def __init__(self) -> None:
        self._work: queue.Queue[Callable[[], object]] = queue.Queue()

    def soon(self, work: Callable[[], object]) -> None:
        self._work.put(work)

    def later(self, _seconds: float, work: Callable[[], object]) -> None:
        self._work.put(work)

    def settle(self, panel: Panel) -> None:
        while panel.busy or not self._work.empty():
            self._work.get()()


class Dialogs:
    """The panel outlives each visit, so that the engine stays warm and a fix can still be reverted."""

    def __init__(self, engine: list[str]) -> None:
        self._host, self._font = WaitingHost(), None
        self._panel = Panel(engine, self._host, lambda: FontForgeDocument(self._font), lambda: None)

    def visit(self, _data: Any, font: Any) -> None:
        panel, self._font = self._panel, font
        self._host.settle(panel)
        panel.restart() if panel.is_stopped else panel.font_changed()
        while self._offer():
            pass

    def _offer(self) -> bool:
        panel = self._panel
        self._host.settle(panel)
        lines = [
            "{pair}:  {rule},  {current} now,  try {suggested}  ({confidence})".format(**row.cells())
            for row in panel.rows
        ]
        lines += [REVERT] * panel.can_revert
        if not lines:
            fontforge.postNotice(TITLE, _literal(panel.status + " Choosing this item restarts it." * panel.is_stopped))
            return False
        picked = fontforge.askChoices(TITLE, _literal(panel.status), tuple(lines))
        if picked == len(panel.rows):
            panel.revert()
        elif picked >= 0:
            panel.select(picked)
            question = f"{panel.rows[picked].finding['message']}\nShow selects the glyphs; then Ctrl+K opens them in a metrics window."
            action = ACTIONS[fontforge.ask("Finding", _literal(question), ACTIONS)]
            {"_Apply": panel.apply, "A_ccept": panel.accept}.get(action, lambda: None)()
            return action != "_Show"
        return picked >= 0


def _literal(text: str) -> str:
    """FontForge passes a dialog's text to printf."""
    return text.replace("%", "%%")


def start(engine: list[str]) -> None:
    if fontforge.hasUserInterface():
        fontforge.registerMenuItem(callback=Dialogs(engine).visit, enable=None, data=None, context="Font", name=TITLE)

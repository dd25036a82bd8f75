"""FontForge. It has only modal dialogs, so the panel is a list to pick from, and then a choice of what to do."""

from __future__ import annotations

from typing import Any

import fontforge

from kernlint_plugin.editors.fontforge_font import FontForgeDocument
from kernlint_plugin.hosts import WaitingHost
from kernlint_plugin.panel import Panel

TITLE = "Check These Pairs"
DONE, REVERT = "Done", "Revert the last fix"
LIST_WIDTH = 110  # in spaces; the list is as wide as the text above it
ACTIONS = ("_Apply", "A_ccept", "_Show", "_Back")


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
        lines += [DONE, REVERT] * panel.can_revert
        if not lines:
            fontforge.postNotice(TITLE, _literal(panel.status + " Choosing this item restarts it." * panel.is_stopped))
            return False
        picked = fontforge.askChoices(TITLE, _literal(panel.status.ljust(LIST_WIDTH)), tuple(lines))
        if picked == len(panel.rows) + 1:
            panel.revert()
        elif 0 <= picked < len(panel.rows):
            panel.select(picked)
            message = panel.rows[picked].finding["message"]
            question = f"{message}\nShow selects the glyphs; then Ctrl+K opens them in a metrics window."
            action = ACTIONS[fontforge.ask("Finding", _literal(question), ACTIONS)]
            {"_Apply": panel.apply, "A_ccept": panel.accept}.get(action, lambda: None)()
            return action != "_Show"
        return picked > len(panel.rows)


def _literal(text: str) -> str:
    """FontForge passes a dialog's text to printf."""
    return text.replace("%", "%%")


def start(engine: list[str]) -> None:
    if fontforge.hasUserInterface():
        fontforge.registerMenuItem(callback=Dialogs(engine).visit, enable=None, data=None, context="Font", name=TITLE)

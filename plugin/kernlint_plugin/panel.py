"""The panel's logic, free of any editor and any toolkit. All of it runs on the main thread."""

from __future__ import annotations

import time
from collections.abc import Generator
from contextlib import suppress
from functools import partial
from typing import Callable

from kernlint_plugin.changes import Change, why_a_margin_stays
from kernlint_plugin.client import Client
from kernlint_plugin.editor import Data, Document, Host, Refusal
from kernlint_plugin.rows import Row, rows_of
from kernlint_plugin.snapshots import Reader, difference

# In seconds.
PAUSE_AFTER_EDIT = 0.3
READING_SLICE = 0.015
LONGEST_WAIT = 2.0  # for a pause; Glyphs reports every selection as an edit


class Panel:
    _sent: Data | None
    _selection: tuple[str, str] | None
    _checked: list[str]
    _found: list[Row]
    _proposed: Data | None

    def __init__(
        self, engine: list[str], host: Host, current_document: Callable[[], Document | None], redraw: Callable[[], None]
    ) -> None:
        self._engine, self._host, self._current_document, self._redraw = engine, host, current_document, redraw
        self.all_masters, self.only_selected, self.rule = False, False, ""
        self.rows: list[Row] = []
        self.status, self.busy = "", False
        self._client: Client | None = None
        self._edits, self._asking, self._glyphs_may_differ = 0, False, True
        self._reading = False
        self._due_since: float | None = None
        self._open(None)

    @property
    def selected(self) -> Row | None:
        return next((row for row in self.rows if row.key == self._selection), None)

    @property
    def rules(self) -> list[str]:
        return sorted({row.finding["rule"] for row in self._found} | {self.rule} - {""})

    @property
    def is_proposing(self) -> bool:
        return self._proposed is not None

    @property
    def hindrance(self) -> str | None:
        """Why the selected finding cannot be applied."""
        row = self.selected
        if not row or not row.finding["fixable"]:
            return row.finding["by_hand"] if row else None
        if row.finding["concern"] == "margin" and self._document:
            with suppress(Exception):  # the glyph may have gone since, and the list will follow
                return why_a_margin_stays(self._document, row.master, row.finding["glyph"], row.finding["side"])
        return None

    @property
    def can_revert(self) -> bool:
        return bool(self._changes)

    @property
    def is_stopped(self) -> bool:
        return self._client is None

    def restart(self) -> None:
        self.close()
        self._client, self._sent, self._asking = Client(self._engine, self._host, self._on_failure), None, False
        self.font_changed(pause=0)

    def close(self) -> None:
        if self._client:
            self._client.close()
        self._client = None

    def font_changed(self, glyphs_too: bool = True, pause: float = PAUSE_AFTER_EDIT) -> None:
        """Cheap enough to call on every redraw: it only notes that a look is due once edits pause."""
        self._edits += 1
        self._glyphs_may_differ |= glyphs_too
        self._due_since = self._due_since or time.monotonic()
        self.busy = not self.is_stopped
        self._host.later(pause, partial(self._refresh, self._edits))

    def set_filters(self, all_masters: bool, rule: str, only_selected: bool) -> None:
        self.all_masters, self.rule, self.only_selected = all_masters, rule, only_selected
        self._list()
        self.font_changed(glyphs_too=False, pause=0)

    def select(self, index: int | None) -> None:
        self._selection = None if index is None else self.rows[index].key
        if (row := self.selected) and (document := self._still_open()):
            self.attempt(partial(document.show, row.master, row.finding["sample"], row.finding["rtl"]))
        self._redraw()

    def pairs(self) -> list[tuple[str, str]]:
        return list(dict.fromkeys(tuple(row.finding["pairs"][0]) for row in self.rows if row.finding["pairs"]))

    def apply(self, value: str = "") -> None:
        """The selected finding in all its masters, with a `value` of one's own or without; or else all proposals."""

        def make(label: str, document: Document, answer: Data) -> None:
            self._changes.append(Change(document, answer["plans"], label))

        row, proposed = self.selected, self._proposed
        if proposed is not None and (document := self._still_open()):
            self._proposed, self._checked = None, []
            self.attempt(partial(make, "The proposed kerning", document, proposed))
            self.font_changed(pause=0)
        elif row:
            self._act(
                {"method": "fix", "findings": row.findings, "value": value.strip()}, partial(make, row.cells()["pair"])
            )

    def accept(self) -> None:
        if self.selected and not self.is_proposing:
            self._act({"method": "accept", "findings": self.selected.findings}, lambda *_: None)

    def propose(self) -> None:
        """Lists kerning for the selected glyphs in the place of the findings, or goes back to those."""

        def show(_document: Document, answer: Data) -> None:
            self._proposed, self._found, self._checked = answer, rows_of(answer["masters"]), checked
            self._summary = f"{len(self._found) or 'No'} proposals. Apply writes them all, and Revert takes them back."

        document, checked = self._still_open(), self._checked
        if self.is_proposing:
            self._proposed, self._checked = None, []
            self.font_changed(glyphs_too=False, pause=0)
        elif document and (glyphs := document.selected_glyphs()):
            self._act({"method": "suggest", "glyphs": glyphs}, show)
        else:
            self._remark = "Select the glyphs to kern first."
            self._list()

    def revert(self) -> None:
        if self._changes and self._still_open():
            self.attempt(self._changes.pop().revert)
            self.font_changed(pause=0)

    def _open(self, document: Document | None) -> None:
        self._document, self._reader, self._glyphs_may_differ = document, Reader(), True
        self._sent = None
        self._checked = []
        self._found = []
        self._changes: list[Change] = []
        self._selection = None
        self._proposed = None
        self._overtaken: tuple[list[str], Data] | None = None
        self._remark = self._summary = ""

    def _still_open(self) -> Document | None:
        """The font that the list is of, if it is still the current one."""
        current = self._current_document()
        if current and self._document and current.identity == self._document.identity:
            return current
        self.font_changed(pause=0)
        return None

    def _refresh(self, edits: int) -> None:
        is_overdue = time.monotonic() - (self._due_since or time.monotonic()) > LONGEST_WAIT
        if (edits != self._edits and not is_overdue) or self._asking or self._reading or self.is_stopped:
            return  # a later edit, or the awaited answer, will bring another look
        edits, self._due_since = self._edits, None
        document = self._current_document()
        if not (document and self._document and document.identity == self._document.identity):
            self._open(document)
            self._summary = "Checking…" if document else "Open a font to check it."
            self._list()
        self._document = document
        if document:
            reading = self._reader.read(document, self._glyphs_may_differ)
            self._reading, self._glyphs_may_differ = True, False
            self._read(edits, document, reading)
        else:
            self.busy = False

    def _read(self, edits: int, document: Document, reading: Generator[None, None, Data]) -> None:
        """An edit does not stop it, or a designer who keeps working would never get a list. Another look follows."""
        if not self._client:
            self._reading, self._glyphs_may_differ = False, True
            return
        deadline = time.monotonic() + READING_SLICE
        try:
            while time.monotonic() < deadline:
                next(reading)
        except StopIteration as finished:
            self._reading = False
            self._ask(
                edits,
                self._client,
                finished.value,
                list(finished.value["masters"]) if self.all_masters else [document.current_master()],
            )
        except Exception as error:  # a font that is closed or changed under us can raise anything
            self._found, self._checked, self._reading, self._glyphs_may_differ = [], [], False, True
            self._summary = str(error) if isinstance(error, Refusal) else f"The font could not be read: {error}"
            self._settled(edits)
        else:
            self._host.later(0, partial(self._read, edits, document, reading))

    def _ask(self, edits: int, client: Client, snapshot: Data, masters: list[str]) -> None:
        patch = difference(self._sent or {}, snapshot)
        overtaken, self._overtaken = self._overtaken, None
        if not patch and overtaken and overtaken[0] == masters:  # only by a selection, as it turns out
            self._take(*overtaken)
        if not patch and masters == self._checked:
            self._settled(edits)
            return
        request = {"method": "check", "reset": self._sent is None, "patch": patch, "masters": masters}
        self._sent, self._checked, self._proposed, self._asking = snapshot, [], None, True
        client.ask(request, partial(self._on_checked, edits, masters))

    def _on_checked(self, edits: int, masters: list[str], answer: Data) -> None:
        self._asking = False
        if edits == self._edits:
            self._take(masters, answer)
            self._settled(edits)
        else:
            self._overtaken = masters, answer
            self._refresh(self._edits)

    def _settled(self, edits: int) -> None:
        self.busy = edits != self._edits
        self._list()
        if self.busy:
            self._host.later(PAUSE_AFTER_EDIT, partial(self._refresh, self._edits))

    def _take(self, masters: list[str], answer: Data) -> None:
        results = answer.get("result", {}).get("masters", {})
        self._found = rows_of(results)
        if "error" in answer:
            self._sent, self._summary = None, f"Not checked: {answer['error']}"
        else:
            notes = dict.fromkeys(note for result in results.values() for note in result["notes"])
            self._checked = masters
            self._summary = "; ".join([f"{len(self._found) or 'Nothing'} to look at", *notes]) + "."

    def _list(self) -> None:
        """Keeps the selection, or its place if the row has gone."""
        place = self.rows.index(self.selected) if self.selected else None
        chosen = set(self._document.selected_glyphs()) if self.only_selected and self._document else None
        self.rows = [
            row
            for row in self._found
            if self.is_proposing or (self.rule in ("", row.finding["rule"]) and (chosen is None or chosen & row.glyphs))
        ]
        if place is not None and self.rows and not self.selected:
            self._selection = self.rows[min(place, len(self.rows) - 1)].key
        self.status = f"{self._remark} {self._summary}".strip()
        self._redraw()

    def _act(self, request: Data, then: Callable[[Document, Data], None]) -> None:
        if not (self._client and self._still_open()):
            return

        def on_answer(answer: Data) -> None:
            self._asking, self._checked = False, []
            if "error" in answer:
                self._remark = f"Not done: {answer['error']}."
            elif document := self._still_open():
                self.attempt(partial(then, document, answer["result"]))
            self.font_changed(pause=0)

        self.busy = self._asking = True
        self._client.ask(request, on_answer)

    def attempt(self, work: Callable[[], object]) -> None:
        self._remark = ""
        try:
            work()
        except Refusal as refusal:
            self._remark = str(refusal)
        self._list()

    def _on_failure(self, message: str) -> None:
        self._client, self._found, self._checked, self.busy = None, [], [], False
        self._remark, self._summary = "", message
        self._list()

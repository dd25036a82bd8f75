"""The panel's logic, free of any editor and any toolkit. All of it runs on the main thread."""

from __future__ import annotations

import time
from collections.abc import Generator
from functools import partial
from typing import Callable, NamedTuple

from kernlint_plugin.changes import Change
from kernlint_plugin.client import Client
from kernlint_plugin.editor import Data, Document, Host, Refusal
from kernlint_plugin.snapshots import Reader, difference

# In seconds.
PAUSE_AFTER_EDIT = 0.3
READING_SLICE = 0.015
SEVERITIES = ("error", "warning", "note")


class Row(NamedTuple):
    master: str
    master_name: str
    finding: Data

    @property
    def key(self) -> tuple[str, str]:
        return self.master, self.finding["id"]

    @property
    def glyphs(self) -> set[str]:
        if self.finding["glyph"]:
            return {self.finding["glyph"], *self.finding["companions"]}
        return {name for pair in self.finding["pairs"] for name in pair}

    def cells(self) -> dict[str, str]:
        finding = self.finding
        subject = (
            f"{finding['glyph']}, {finding['side']}" if finding["glyph"] else " ".join(next(iter(finding["pairs"]), ()))
        )
        values = {key: "" if finding[key] is None else f"{finding[key]:g}" for key in ("current", "suggested")}
        return {
            "pair": subject,
            "rule": finding["rule"],
            **values,
            "confidence": f"{finding['confidence']:.0%}",
            "master": self.master_name,
        }


class Panel:
    _sent: Data | None
    _selection: tuple[str, str] | None

    def __init__(
        self, engine: list[str], host: Host, current_document: Callable[[], Document | None], redraw: Callable[[], None]
    ) -> None:
        self._engine, self._host, self._current_document, self._redraw = engine, host, current_document, redraw
        self.all_masters, self.only_selected, self.rule = False, False, ""
        self.rows: list[Row] = []
        self.status, self.busy = "", False
        self._client: Client | None = None
        self._edits, self._asking, self._glyphs_may_differ = 0, False, True
        self._open(None)

    @property
    def selected(self) -> Row | None:
        return next((row for row in self.rows if row.key == self._selection), None)

    @property
    def rules(self) -> list[str]:
        return sorted({row.finding["rule"] for row in self._found} | {self.rule} - {""})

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

    def apply(self) -> None:
        def make(row: Row, document: Document, plan: Data) -> None:
            self._changes.append(Change(document, row.master, plan, row.cells()["pair"]))

        self._act("plan", make)

    def accept(self) -> None:
        self._act("accept", lambda *_: None)

    def revert(self) -> None:
        if self._changes and self._still_open():
            self.attempt(self._changes.pop().revert)
            self.font_changed(pause=0)

    def _open(self, document: Document | None) -> None:
        self._document, self._reader, self._glyphs_may_differ = document, Reader(), True
        self._sent = None
        self._checked: list[str] = []
        self._found: list[Row] = []
        self._changes: list[Change] = []
        self._selection = None
        self._remark = self._summary = ""

    def _still_open(self) -> Document | None:
        """The font that the list is of, if it is still the current one."""
        current = self._current_document()
        if current and self._document and current.identity == self._document.identity:
            return current
        self.font_changed(pause=0)
        return None

    def _refresh(self, edits: int) -> None:
        if edits != self._edits or self._asking or self.is_stopped:
            return  # a later edit, or the awaited answer, will bring another look
        document = self._current_document()
        if not (document and self._document and document.identity == self._document.identity):
            self._open(document)
            self._summary = "Checking…" if document else "Open a font to check it."
            self._list()
        self._document = document
        if document:
            self._read(edits, document, self._reader.read(document, self._glyphs_may_differ))
        else:
            self.busy = False

    def _read(self, edits: int, document: Document, reading: Generator[None, None, Data]) -> None:
        if edits != self._edits or not self._client:
            return
        deadline = time.monotonic() + READING_SLICE
        try:
            while time.monotonic() < deadline:
                next(reading)
        except StopIteration as finished:
            self._glyphs_may_differ = False
            self._ask(
                edits,
                self._client,
                finished.value,
                list(finished.value["masters"]) if self.all_masters else [document.current_master()],
            )
        except Exception as error:  # a font that is closed or changed under us can raise anything
            self._found, self._checked, self.busy = [], [], False
            self._summary = str(error) if isinstance(error, Refusal) else f"The font could not be read: {error}"
            self._list()
        else:
            self._host.later(0, partial(self._read, edits, document, reading))

    def _ask(self, edits: int, client: Client, snapshot: Data, masters: list[str]) -> None:
        patch = difference(self._sent or {}, snapshot)
        if not patch and masters == self._checked:
            self.busy = False
            self._list()
            return
        request = {"method": "check", "reset": self._sent is None, "patch": patch, "masters": masters}
        self._sent, self._checked, self._asking = snapshot, [], True
        client.ask(request, partial(self._on_checked, edits, masters))

    def _on_checked(self, edits: int, masters: list[str], answer: Data) -> None:
        self._asking = False
        if edits != self._edits:
            self._refresh(self._edits)
            return
        self.busy, results = False, answer.get("result", {}).get("masters", {})
        ranked = [
            (rank, Row(key, x["name"], finding))
            for key, x in results.items()
            for rank, finding in enumerate(x["findings"])
        ]
        self._found = [
            row for _, row in sorted(ranked, key=lambda item: (SEVERITIES.index(item[1].finding["severity"]), item[0]))
        ]
        if "error" in answer:
            self._sent, self._summary = None, f"Not checked: {answer['error']}"
        else:
            notes = dict.fromkeys(note for result in results.values() for note in result["notes"])
            self._checked = masters
            self._summary = "; ".join([f"{len(self._found) or 'Nothing'} to look at", *notes]) + "."
        self._list()

    def _list(self) -> None:
        """Keeps the selection, or its place if the row has gone."""
        place = self.rows.index(self.selected) if self.selected else None
        chosen = set(self._document.selected_glyphs()) if self.only_selected and self._document else None
        self.rows = [
            row
            for row in self._found
            if self.rule in ("", row.finding["rule"]) and (chosen is None or chosen & row.glyphs)
        ]
        if place is not None and self.rows and not self.selected:
            self._selection = self.rows[min(place, len(self.rows) - 1)].key
        self.status = f"{self._remark} {self._summary}".strip()
        self._redraw()

    def _act(self, method: str, then: Callable[[Row, Document, Data], None]) -> None:
        row = self.selected
        if not (row and self._client and self._still_open()):
            return

        def on_answer(answer: Data) -> None:
            self._asking, self._checked = False, []
            if "error" in answer:
                self._remark = f"Not done: {answer['error']}."
            elif document := self._still_open():
                self.attempt(partial(then, row, document, answer["result"]))
            self.font_changed(pause=0)

        self.busy = self._asking = True
        self._client.ask({"method": method, "master": row.master, "finding": row.finding["id"]}, on_answer)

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

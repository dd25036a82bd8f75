"""What the panel needs of an editor. Snapshots and plans are the engine's JSON; see docs/engine.md."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any, Callable, Protocol

Data = dict[str, Any]
Undo = Callable[[], object]
GROUP_PREFIXES = ("public.kern1.", "public.kern2.")
CURSIVE_ANCHOR = re.compile(r"(entry|exit)\b")


class Refusal(Exception):
    """Something that the panel cannot do, in words for the designer."""


class Document(Protocol):
    """An open font."""

    identity: object
    """Equal for as long as the same font is open."""

    def masters(self) -> dict[str, Data]:
        """Each master's snapshot, without its glyphs."""

    def current_master(self) -> str: ...

    def glyph_stamps(self, master: str) -> dict[str, object]:
        """For each glyph, something cheap that changes when the glyph does; None to have it read anyway."""

    def read_glyph(self, master: str, name: str) -> Data: ...

    def selected_glyphs(self) -> list[str]: ...

    def show(self, master: str, names: list[str], rtl: bool) -> None: ...

    def set_entry(self, master: str, change: Data) -> Undo: ...

    def regroup(self, master: str, regrouping: Data) -> Undo: ...

    def governor(self, master: str, glyph: str, side: str) -> str | None:
        """What sets this margin, if the glyph itself does not."""

    def cursive_anchors(self, master: str, glyph: str) -> list[float]:
        """The x of each anchor by which the glyph joins a neighbour."""

    def hindrance(self, master: str, glyph: str, held: bool) -> str | None:
        """Why the editor cannot move the glyph whole, or cannot keep the width of a `held` one."""

    def move(self, master: str, name: str, move: Data) -> Undo: ...

    def move_anchor(self, master: str, move: Data) -> Undo:
        """Called only if the master's snapshot says `moves_anchors`."""


class Host(Protocol):
    """The editor's main thread."""

    def soon(self, work: Callable[[], object]) -> None:
        """May be called from any thread."""

    def later(self, seconds: float, work: Callable[[], object]) -> None: ...


def all_of(undos: list[Undo]) -> Undo:
    return lambda: [undo() for undo in reversed(undos)]


def assign(owner: Any, attribute: str, value: Any, plain: Callable[[Any], Any] = lambda old: old) -> Undo:
    """`plain` copies the old value, if the editor hands out a live one."""
    old = plain(getattr(owner, attribute))
    setattr(owner, attribute, value)
    return lambda: setattr(owner, attribute, old)


def cursive(anchors: Iterable[tuple[Any, float]]) -> list[float]:
    """Of anchors given by name and x, the x of those that make a cursive attachment."""
    return [x for name, x in anchors if CURSIVE_ANCHOR.match(str(name))]


def pasted(names: list[str]) -> str:
    return "".join(f"/{name}" for name in names)

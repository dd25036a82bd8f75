"""Makes the engine's plan for a fix in the editor, whole or not at all, and takes it back."""

from __future__ import annotations

from kernlint_plugin.editor import Data, Document, Refusal, Undo, all_of


class Change:
    def __init__(self, document: Document, master: str, plan: Data, label: str) -> None:
        self._document, self._master, self._plan, self.label = document, master, plan, label
        self._refuse_unsafe_margins()
        undos: list[Undo] = []
        self._undo = all_of(undos)
        try:
            undos.extend(document.set_entry(master, change) for change in plan["entries"])
            undos.extend(document.regroup(master, regrouping) for regrouping in plan["regroupings"])
            undos.extend(document.move(master, name, move) for name, move in plan["moves"].items())
        except Exception:
            self._undo()
            raise
        self._applied = self._state()

    def revert(self) -> None:
        if self._state() != self._applied:
            raise Refusal(f"{self.label} has been edited since, so it was not reverted.")
        self._undo()

    def _refuse_unsafe_margins(self) -> None:
        document, master, plan = self._document, self._master, self._plan
        for glyph, side in ((x["glyph"], x["side"]) for x in plan["respacings"]):
            if governor := document.governor(master, glyph, side):
                raise Refusal(f"The {side} side of {glyph} follows {governor}; change that glyph.")
            middle = document.read_glyph(master, glyph)["width"] / 2
            if any((x < middle) == (side == "left") for x in document.cursive_anchors(master, glyph)):
                raise Refusal(f"The {side} side of {glyph} joins its neighbour by a cursive anchor.")
        held = plan.get("held", ())
        for glyph in (*plan["moves"], *held):
            if reason := document.hindrance(master, glyph, glyph in held):
                raise Refusal(f"The margin was not changed: {reason}.")

    def _state(self) -> list[object]:
        """What the change touched. Reverting after the designer has edited any of it would lose that work."""
        master, plan = self._document.masters().get(self._master, {}), self._plan
        tables = [master, master.get("rtl", master)]
        state: list[object] = [self._document.read_glyph(self._master, name) for name in plan["moves"]]
        state += [
            tables[x["rtl"]].get("kerning", {}).get(x["entry"][0], {}).get(x["entry"][1]) for x in plan["entries"]
        ]
        return [*state, plan["regroupings"] and [table.get("groups") for table in tables], master.get("lookups")]

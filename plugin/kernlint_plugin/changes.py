"""Makes the engine's plan for a fix in the editor, whole or not at all, and takes it back."""

from __future__ import annotations

from kernlint_plugin.editor import Data, Document, Refusal, Undo, all_of


class Change:
    def __init__(self, document: Document, plans: dict[str, Data], label: str) -> None:
        """`plans` has one for each master that changes."""
        self._document, self._plans, self.label = document, plans, label
        for master, plan in plans.items():
            _refuse_unsafe_margins(document, master, plan)
        undos: list[Undo] = []
        self._undo = all_of(undos)
        try:
            for master, plan in plans.items():
                undos.extend(document.set_entry(master, change) for change in plan["entries"])
                undos.extend(document.regroup(master, regrouping) for regrouping in plan["regroupings"])
                undos.extend(document.move(master, name, move) for name, move in plan["moves"].items())
                undos.extend(document.move_anchor(master, move) for move in plan["anchors"])
        except Exception:
            self._undo()
            raise
        self._applied = self._state()

    def revert(self) -> None:
        if self._state() != self._applied:
            raise Refusal(f"{self.label} has been edited since, so it was not reverted.")
        self._undo()

    def _state(self) -> list[object]:
        """What the change touched. Reverting after the designer has edited any of it would lose that work."""
        masters, state = self._document.masters(), list[object]()
        for key, plan in self._plans.items():
            master = masters.get(key, {})
            glyphs = [*plan["moves"], *(move["glyph"] for move in plan["anchors"])]
            state += [[self._document.read_glyph(key, name) for name in glyphs], master.get("lookups")]
            state += [_value(master, change) for change in plan["entries"]]
            state.append(plan["regroupings"] and master.get("glyphs_app", master).get("groups"))
        return state


def why_a_margin_stays(document: Document, master: str, glyph: str, side: str) -> str | None:
    if governor := document.governor(master, glyph, side):
        return f"The {side} side of {glyph} follows {governor}; change that glyph."
    middle = document.read_glyph(master, glyph)["width"] / 2
    if any((x < middle) == (side == "left") for x in document.cursive_anchors(master, glyph)):
        return f"The {side} side of {glyph} joins its neighbour by a cursive anchor."
    return None


def _refuse_unsafe_margins(document: Document, master: str, plan: Data) -> None:
    for respacing in plan["respacings"]:
        if reason := why_a_margin_stays(document, master, respacing["glyph"], respacing["side"]):
            raise Refusal(reason)
    for glyph in (*plan["moves"], *plan["held"]):
        if reason := document.hindrance(master, glyph, glyph in plan["held"]):
            raise Refusal(f"The margin was not changed: {reason}.")


def _value(master: Data, change: Data) -> object:
    app = master.get("glyphs_app")
    table = app["rtl" if change["rtl_table"] else "ltr"] if app else master.get("kerning", {})
    first, second = change["glyphs_keys" if app else "entry"]
    return table.get(first, {}).get(second)

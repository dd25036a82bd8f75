"""Gathers the edits for a family, and refuses two that set one thing differently."""

from collections import defaultdict
from collections.abc import Hashable, Iterator

from kernlint.edit.edits import Edits
from kernlint.edit.open_fonts import OpenFonts
from kernlint.edit.sources import SourceFiles
from kernlint.errors import KernlintError
from kernlint.font.family import Family, Member
from kernlint.wording import entry_label

Sources = SourceFiles | OpenFonts


class Plan:
    def __init__(self, family: Family, sources: Sources) -> None:
        self.edits: dict[Member, Edits] = defaultdict(Edits)
        self._sources = sources
        # A designspace may name one UFO twice; the first of them takes the edits of both.
        firsts = {sources.drawings_home(member): member for member in reversed(family.members)}
        self._first = {member: firsts[sources.drawings_home(member)] for member in family.members}
        self._settled: dict[Hashable, tuple[object, str]] = {}

    def add(self, member: Member, own: Edits, author: str) -> None:
        """Groups are the same in every master; the rest is the member's own. `author` names the edits in a refusal."""
        member = self._first[member]
        for home, thing, value in self._settings(member, own):
            settled, other = self._settled.setdefault((home, thing), (value, author))
            if settled != value:
                raise KernlintError(f"{other} and {author} disagree on {thing}")
        for each in dict.fromkeys(self._first.values()) if own.regroupings else ():
            self.edits[each].regroupings += own.regroupings
        self.edits[member].entries |= own.entries
        self.edits[member].respacings += own.respacings
        self.edits[member].anchors |= own.anchors
        self.edits[member].held |= own.held

    def _settings(self, member: Member, own: Edits) -> Iterator[tuple[Hashable, str, object]]:
        """Where each thing is kept, what it is, and the value that it gets."""
        for (rtl, entry), value in own.entries.items():
            yield (self._sources.kerning_home(member, rtl), entry), f"the value of {entry_label(entry)}", value
        for glyph, position, rtl, group in own.regroupings:
            yield (position, rtl), f"the group of {glyph}", group
        for glyph, side, amount, companions in own.respacings:
            for name in (glyph, *companions):
                yield member, f"the {side} margin of {name}", amount
        for (glyph, name), move in own.anchors.items():
            yield member, f"the {name} anchor of {glyph}", move

"""Chooses the editor for each source, and applies a family's edits."""

from collections.abc import Hashable, Mapping
from functools import cache, cached_property
from pathlib import Path

from kernlint.edit.edits import Edits
from kernlint.edit.fontra import FontraFiles
from kernlint.edit.glyphs import GlyphsFiles
from kernlint.edit.intermediates import Intermediate, left_behind, ufo_intermediates
from kernlint.edit.margins import advance_refusal, cursive_anchor
from kernlint.edit.shipping import refuse_unshipped
from kernlint.edit.transaction import Transaction
from kernlint.edit.ufo import UfoFiles, shared_glifs
from kernlint.errors import FontError, reading
from kernlint.font.family import Family, Member
from kernlint.font.master import Master
from kernlint.formats.opening import open_family
from kernlint.measure.font import MeasuredFont

Editor = UfoFiles | GlyphsFiles | FontraFiles
COMPILED = "a compiled font cannot be edited, since the next build would undo it; use its source"
INSTANCE = "an instance has no source of its own, so change the masters around it"


class SourceFiles:
    def __init__(self, files: Transaction, family: Family | None = None) -> None:
        """Finding a line needs no `family`; editing does."""
        self.files, self._family = files, family or Family([])
        self._editors: dict[Path, Editor] = {}
        self._master = cache(Member.master)

    def of(self, source: Path) -> Editor:
        if source not in self._editors:
            if "glyphs" in source.suffix.lower():
                self._editors[source] = GlyphsFiles(source, self.files, self._family.document)
            elif source.suffix.lower() == ".fontra":
                self._editors[source] = FontraFiles(source, self.files)
            else:
                self._editors[source] = UfoFiles(source, self.files)
        return self._editors[source]

    def drawings_home(self, member: Member) -> Hashable:
        """Equal for masters that are one and the same."""
        return self._editor(member).drawings_home(member.name)

    def kerning_home(self, member: Member, rtl: bool) -> Hashable:
        """Equal for masters that share one table of kerning."""
        return self._editor(member).kerning_home(member.name, rtl)

    def refuse(self, member: Member, font: MeasuredFont, edits: Edits) -> None:
        """Raises the reason, if the source cannot take these edits."""
        if isinstance(editor := self._editor(member), UfoFiles) and edits.respacings:
            editor.take_components_from(font)
        self._refuse(member, font.master, edits)

    def _refuse(self, member: Member, master: Master, edits: Edits) -> None:
        with reading():
            refuse_unshipped(master, edits)
            if edits.regroupings and master.groups_in_features:
                raise FontError("the font's groups are classes in its feature code, which kernlint does not edit")
            if edits.respacings and (reason := self._margin_refusal(member, master, edits)):
                raise FontError(reason)

    def apply(self, edits: Mapping[Member, Edits]) -> None:
        """The changes are then in `files`, ready to be shown or committed."""
        edits = {member: own for member, own in edits.items() if own}
        for member, own in edits.items():
            self._refuse(member, self._master(member), own)
        with reading():
            for member, own in edits.items():
                self._editor(member).write(self._master(member), own)
            for editor in self._editors.values():
                if isinstance(editor, GlyphsFiles):
                    editor.finish()

    def _editor(self, member: Member) -> Editor:
        if not member.source:
            raise FontError(INSTANCE if any(each.source for each in self._family.members) else COMPILED)
        return self.of(member.source)

    def _margin_refusal(self, member: Member, master: Master, edits: Edits) -> str | None:
        editor = self._editor(member)
        for glyph, side, *_ in edits.respacings:
            if parent := editor.governor(master, glyph, side):
                return f"the {side} side of {glyph} follows {parent}; change that glyph"
            if anchor := cursive_anchor(master.glyphs[glyph], side):
                return f"the {side} side of {glyph} joins its neighbour by the anchor {anchor}"
        shifts = editor.shifts(master, edits)
        if isinstance(editor, GlyphsFiles):
            tied = left_behind(editor.intermediates, shifts) or editor.dragged_along(master, shifts, edits.held)
        elif isinstance(editor, FontraFiles):
            tied = left_behind(editor.intermediates, shifts)
        else:
            tied = left_behind(self._ufo_intermediates, shifts) or editor.shared_file(
                master, shifts, self._shared_glifs
            )
        narrowed = (name for name in shifts.glyphs if shifts.width(name) < 0)
        return tied or advance_refusal((name, master.glyphs[name].advance + shifts.width(name)) for name in narrowed)

    @cached_property
    def _ufo_intermediates(self) -> list[Intermediate]:
        return list(ufo_intermediates(self._family.path)) if self._family.path else []

    @cached_property
    def _shared_glifs(self) -> set[str]:
        ufos = {path.resolve() for path in (*self._family.sources, *(x.source for x in self._family.members)) if path}
        return shared_glifs(UfoFiles(path, self.files) for path in ufos)


def open_for_editing(path: Path) -> tuple[Family, SourceFiles]:
    sources = open_family(path).sources if path.suffix.lower() == ".designspace" else ()
    files = Transaction([path, *sources])
    family = open_family(path)
    if not family.members[0].source:
        raise FontError(COMPILED)
    return family, SourceFiles(files, family)

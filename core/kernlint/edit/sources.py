"""Chooses the editor for each source, and applies a family's edits."""

from collections.abc import Mapping
from pathlib import Path

from kernlint.edit.edits import Edits
from kernlint.edit.glyphs import GlyphsFiles
from kernlint.edit.shipping import refuse_unshipped
from kernlint.edit.transaction import Transaction
from kernlint.edit.ufo import UfoFiles
from kernlint.errors import FontError, reading
from kernlint.font.family import Family, Member
from kernlint.formats.opening import open_family


class SourceFiles:
    def __init__(self, files: Transaction) -> None:
        self.files = files
        self._editors: dict[Path, UfoFiles | GlyphsFiles] = {}

    def of(self, source: Path) -> UfoFiles | GlyphsFiles:
        if source not in self._editors:
            self._editors[source] = (GlyphsFiles if "glyphs" in source.suffix.lower() else UfoFiles)(source, self.files)
        return self._editors[source]

    def apply(self, edits: Mapping[Member, Edits]) -> None:
        """The changes are then in `files`, ready to be shown or committed."""
        with reading():
            for member, own in edits.items():
                if own and member.source:
                    master = member.master()
                    refuse_unshipped(master, own)
                    for glyph, side, *_ in own.respacings:
                        if parent := self.of(member.source).governor(master, glyph, side):
                            raise FontError(f"the {side} side of {glyph} follows {parent}; change that glyph")
                    self.of(member.source).write(master, own)
            for editor in self._editors.values():
                if isinstance(editor, GlyphsFiles):
                    editor.finish()


def open_for_editing(path: Path) -> tuple[Family, SourceFiles]:
    sources = open_family(path).sources if path.suffix.lower() == ".designspace" else ()
    files = Transaction([path, *sources])
    family = open_family(path)
    if not family.members[0].source:
        raise FontError("a compiled font cannot be edited, since the next build would undo it; use its source")
    return family, SourceFiles(files)

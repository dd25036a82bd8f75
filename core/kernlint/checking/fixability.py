"""Tells of each listed finding whether `fix` would carry it out, by asking what `fix` asks."""

from dataclasses import dataclass, replace

from kernlint.edit.fixing import edits_for
from kernlint.edit.shipping import refuse_unshipped
from kernlint.edit.sources import SourceFiles
from kernlint.errors import KernlintError
from kernlint.findings import Finding
from kernlint.font.family import Member
from kernlint.measure.font import MeasuredFont

IN_THE_SOURCE = "make the change in the font's source"
IN_THE_GLYPH_VIEW = "move the anchor in the glyph view"


@dataclass(frozen=True)
class Fixability:
    sources: SourceFiles | None = None
    """None for a font that is open in memory."""
    in_editor: bool = False
    """An editor can change even a compiled font."""
    moves_anchors: bool = False

    def told(self, finding: Finding, member: Member, font: MeasuredFont) -> Finding:
        if not finding.fixable:
            return finding
        if font.master.compiled and not self.in_editor:
            return replace(finding, by_hand=IN_THE_SOURCE)
        if finding.anchor and self.in_editor and not self.moves_anchors:
            return replace(finding, by_hand=IN_THE_GLYPH_VIEW)
        try:
            edits = edits_for(font, finding)
            if self.sources:
                self.sources.refuse(member, font, edits)
            else:
                refuse_unshipped(font.master, edits)
        except KernlintError as refusal:
            return replace(finding, by_hand=str(refusal), message=f"{finding.message}; fix it by hand: {refusal}")
        return finding

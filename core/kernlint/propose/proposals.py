"""Proposals for each master of a font, as a report and as edits."""

from dataclasses import replace

from kernlint.checker import as_stored
from kernlint.coverage import reading_notes
from kernlint.edit.edits import Edits, Regrouping, Respacing
from kernlint.edit.sources import SourceFiles
from kernlint.findings import Finding, FontReport, Result
from kernlint.font.family import Family, Member
from kernlint.inspection import Inspection
from kernlint.options import Options
from kernlint.propose.kerning import propose_kerning
from kernlint.propose.spacing import propose_spacing
from kernlint.wording import some


def propose(
    path: str, family: Family, sources: SourceFiles | None, options: Options, spacing: bool
) -> tuple[Result, dict[Member, Edits]]:
    """Least certain first. The edits hold every proposal, however few `options.top` shows."""
    result, edits, first = Result(proposals=True), {member: Edits() for member in family.members}, None
    for member in family.choose(options.master):
        inspection = Inspection(family, member, options)
        first, master, notes = first or inspection, inspection.master, reading_notes(inspection)
        found = list(propose_spacing(inspection) if spacing else propose_kerning(inspection, first))
        if spacing and sources and member.source:
            editor = sources.of(member.source)
            governed = [x for x in found if x.glyph and x.side and editor.governor(master, x.glyph, x.side)]
            found = [finding for finding in found if finding not in governed]
            if governed:
                notes.append(
                    f"margins that follow another glyph were left alone: "
                    f"{some([f'{x.glyph} {x.side}' for x in governed])}"
                )
        if inspection.monospaced:
            notes.append("the font is monospaced, so nothing is proposed")
        for finding in found:
            _add(edits, member, finding)
        shown = tuple(
            as_stored(finding, master)
            for finding in sorted(found, key=lambda finding: finding.confidence)[: options.top]
        )
        report = FontReport(
            path,
            master.name,
            master.units_per_em,
            0,
            shown,
            (*family.notes, *notes),
            str(member.source) if member.source else None,
        )
        result.fonts.append(
            replace(report, unlisted={"proposals": len(found) - len(shown)}, device=inspection.models.provider.label)
        )
    return result, edits


def _add(edits: dict[Member, Edits], member: Member, finding: Finding) -> None:
    edits[member].entries |= {(finding.rtl, entry): value for entry, value in finding.changes}
    if finding.glyph and finding.side and finding.group:
        for own in edits.values():  # groups are the same in every master
            own.regroupings += [
                Regrouping(x, finding.position, finding.rtl, finding.group)
                for x in (finding.glyph, *finding.companions)
            ]
    elif finding.glyph and finding.side:
        edits[member].respacings.append(Respacing(finding.glyph, finding.side, finding.shift, finding.companions))

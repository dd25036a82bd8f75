"""Proposals for each master of a font, as a report and as edits."""

from collections.abc import Iterator
from dataclasses import replace

from kernlint.analysis.inspection import Inspection
from kernlint.checking.coverage import reading_notes
from kernlint.checking.review import as_stored
from kernlint.config.options import Options
from kernlint.edit.edits import Edits
from kernlint.edit.fixing import add_edits, edits_for
from kernlint.edit.sources import SourceFiles
from kernlint.findings import Finding, FontReport, Result
from kernlint.font.family import Family, Member
from kernlint.propose.kerning import propose_kerning
from kernlint.propose.spacing import propose_spacing
from kernlint.wording import some


def propose(
    path: str, family: Family, sources: SourceFiles | None, options: Options, spacing: bool
) -> tuple[Result, dict[Member, Edits]]:
    """Least certain first. The edits hold every proposal, however few `options.top` shows."""
    result, edits = Result(proposals=True), {member: Edits() for member in family.members}
    for member, inspection, found in _proposals(family, options, spacing):
        master, notes = inspection.master, reading_notes(inspection)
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
            add_edits(edits, family, member, edits_for(finding, None))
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


def _proposals(family: Family, options: Options, spacing: bool) -> Iterator[tuple[Member, Inspection, list[Finding]]]:
    chosen = family.choose(options.master)
    if spacing:
        for member in chosen:
            inspection = Inspection(family, member, options)
            yield member, inspection, list(propose_spacing(inspection))
    else:
        masters = [Inspection(family, member, options) for member in chosen]
        yield from zip(chosen, masters, propose_kerning(masters), strict=True)

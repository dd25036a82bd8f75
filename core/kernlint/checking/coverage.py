"""Says how much of a font was judged, and what was not."""

from collections import Counter

import numpy as np
from fontTools.unicodedata import script_name

from kernlint.analysis.inspection import Inspection
from kernlint.font.kerning import FIRST, SECOND
from kernlint.font.roles import COMMON, Kind
from kernlint.language.usage import meet
from kernlint.measure.font import MODELLED_SCRIPTS
from kernlint.predict.grid import glyphs_of_direction
from kernlint.wording import count, some


def pairs_checked(inspection: Inspection) -> int:
    """The glyph pairs that can stand next to each other and were judged, directly or through an equal side.

    A glyph that is neither kerned nor used by any language counts only with the commonest partners.
    """
    font, usage, total = inspection.font, inspection.audience.general, 0

    def meetings(firsts: list[str], seconds: list[str]) -> int:
        (rows, row_counts), (columns, column_counts) = (
            np.unique(x.settings, return_counts=True) for x in usage.grid(firsts, seconds)
        )
        return int(row_counts @ meet(rows[:, None], columns) @ column_counts)

    for rtl in inspection.directions:
        glyphs = glyphs_of_direction(font, rtl)
        kerning = font.master.kerning_for(rtl)
        usual: list[str] = []
        rare: list[str] = []
        for name in glyphs:
            is_usual = usage.is_plausible(name) or kerning.is_kerned(name, FIRST) or kerning.is_kerned(name, SECOND)
            (usual if is_usual else rare).append(name)
        common = [name for name in usual if not font.roles[name].rtl] if rtl else []
        total += meetings(usual, usual) - meetings(common, common) + 2 * meetings(rare, inspection.commonest(usual))
    return total


def reading_notes(inspection: Inspection) -> list[str]:
    notes = list(inspection.master.notes)
    notes += [f"{reason} in {some(sorted(names))}" for reason, names in inspection.font.outlines.problems.items()]
    return notes


def coverage_notes(inspection: Inspection) -> list[str]:
    notes = reading_notes(inspection)
    if inspection.monospaced:
        notes.append("the font is monospaced, so its pairs were not judged for evenness")
    elif not any(grid.is_kerned for grid in inspection.grids):
        notes.append("the font has no kerning to compare with; only the pairs that need it most are listed")
    elif not all(grid.is_kerned for grid in inspection.grids):
        bare = "right-to-left" if next(grid for grid in inspection.grids if not grid.is_kerned).rtl else "left-to-right"
        notes.append(f"the font has no {bare} kerning to compare with; only the pairs that need it most are listed")
    if inspection.options.languages:
        notes.append(f"only pairs that occur in {', '.join(inspection.options.languages)} were judged")
    roles = [role for role in inspection.font.roles.values() if role.kind is not Kind.MARK]
    foreign = Counter(role.script for role in roles if role.script not in (*MODELLED_SCRIPTS, COMMON))
    if foreign:
        scripts = some([script_name(script, script) for script, _ in foreign.most_common()])
        notes.append(
            f"the models do not know {scripts}, so the fit of {count(foreign.total(), 'glyph')} was not judged"
        )
    return notes

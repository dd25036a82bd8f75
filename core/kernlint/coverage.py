"""Says how much of a font was judged, and what was not."""

from collections import Counter

import numpy as np
from fontTools.unicodedata import script_name

from kernlint.font.roles import COMMON, Kind
from kernlint.inspection import Inspection
from kernlint.language.usage import meet, settings_of
from kernlint.measure.font import MODELLED_SCRIPTS
from kernlint.wording import count, some


def pairs_checked(inspection: Inspection) -> int:
    """The glyph pairs that can stand next to each other and were judged, directly or through an equal side."""
    roles, total = inspection.font.roles, 0
    for grid in inspection.grids:
        glyphs = {name for members in grid.firsts.members for name in members}
        for names, sign in ((glyphs, 1), ({name for name in glyphs if not roles[name].rtl}, -grid.rtl)):
            settings, counts = np.unique([settings_of(roles[name]) for name in names] or [0], return_counts=True)
            total += sign * int(counts @ meet(settings, settings) @ counts)
    return total


def coverage_notes(inspection: Inspection) -> list[str]:
    notes = list(inspection.master.notes)
    notes += [f"{reason} in {some(sorted(names))}" for reason, names in inspection.font.outlines.problems.items()]
    if inspection.monospaced:
        notes.append("the font is monospaced, so its pairs were not judged for evenness")
    elif not any(grid.is_kerned for grid in inspection.grids):
        notes.append("the font has no kerning to compare with; only the pairs that need it most are listed")
    elif not all(grid.is_kerned for grid in inspection.grids):
        bare = "right-to-left" if next(grid for grid in inspection.grids if not grid.is_kerned).rtl else "left-to-right"
        notes.append(f"the font has no {bare} kerning to compare with; only the pairs that need it most are listed")
    roles = [role for role in inspection.font.roles.values() if role.kind is not Kind.MARK]
    foreign = Counter(role.script for role in roles if role.script not in (*MODELLED_SCRIPTS, COMMON))
    if foreign:
        scripts = some([script_name(script, script) for script, _ in foreign.most_common()])
        notes.append(
            f"the models do not know {scripts}, so the fit of {count(foreign.total(), 'glyph')} was not judged"
        )
    return notes

"""Says how much of a font was judged, and what was not."""

from collections import Counter
from collections.abc import Container, Sequence

import numpy as np
from fontTools.unicodedata import script_name

from kernlint.analysis.survey import Survey
from kernlint.font.direction import FIRST, SECOND
from kernlint.language.usage import meet
from kernlint.measure.font import MODELLED_SCRIPTS, MeasuredFont
from kernlint.predict.grid import Grid, glyphs_of_direction
from kernlint.wording import count, some


def pairs_checked(survey: Survey) -> int:
    """The glyph pairs that can stand next to each other and were judged, directly or through an equal side.

    A glyph that is neither kerned nor used by any language counts only with the commonest partners.
    """
    font, usage, total = survey.font, survey.usage, 0

    def meetings(firsts: list[str], seconds: list[str]) -> int:
        (rows, row_counts), (columns, column_counts) = (
            np.unique(x.settings, return_counts=True) for x in usage.grid(firsts, seconds)
        )
        return int(row_counts @ meet(rows[:, None], columns) @ column_counts)

    for rtl in font.directions:
        glyphs = glyphs_of_direction(font, rtl)
        kerning = font.master.kerning_for(rtl)
        usual: list[str] = []
        rare: list[str] = []
        for name in glyphs:
            is_usual = usage.is_plausible(name) or kerning.is_kerned(name, FIRST) or kerning.is_kerned(name, SECOND)
            (usual if is_usual else rare).append(name)
        common = [name for name in usual if not font.roles[name].rtl] if rtl else []
        total += meetings(usual, usual) - meetings(common, common) + 2 * meetings(rare, usage.commonest(usual))
    return total


def reading_notes(survey: Survey) -> list[str]:
    notes = list(survey.master.notes)
    notes += [f"{reason} in {some(sorted(names))}" for reason, names in survey.font.outlines.problems.items()]
    return notes


def coverage_notes(survey: Survey, languages: Sequence[str], shaped: Container[str]) -> list[str]:
    """`shaped` are the scripts whose words were set."""
    notes, foreign = reading_notes(survey), survey.font.unknown_scripts
    if survey.font.monospaced:
        notes.append("the font is monospaced, so its pairs were not judged for evenness")
    else:
        notes += filter(None, (_unkerned_note(survey.font, grid, bool(foreign)) for grid in survey.predictions.grids))
    if languages:
        notes.append(f"only pairs that occur in {', '.join(languages)} are listed")
    in_words = Counter({script: glyphs for script, glyphs in foreign.items() if script in shaped})
    for glyphs, verdict in ((in_words, "judged only for collisions in words"), (foreign - in_words, "not judged")):
        if glyphs:
            scripts = some([script_name(script, script) for script, _ in glyphs.most_common()])
            notes.append(
                f"the models do not know {scripts}, so the fit of {count(glyphs.total(), 'glyph')} was {verdict}"
            )
    return notes


def _unkerned_note(font: MeasuredFont, grid: Grid, has_other_scripts: bool) -> str | None:
    """The font may be kerned in scripts that the grid lacks, so the note speaks only of those in it."""
    if grid.is_kerned:
        return None
    consequence = "only the pairs that need it most are listed"
    if not has_other_scripts and not any(any(font.master.kerning_for(x).entries.values()) for x in font.directions):
        return f"the font has no kerning to compare with; {consequence}"
    scripts = [
        script_name(script)
        for script in MODELLED_SCRIPTS
        if MODELLED_SCRIPTS.index(script) in grid.firsts.shapes.scripts
    ]
    glyphs = f"the {some(scripts)} glyphs" if scripts else "figures and punctuation"
    return f"no kerned pair was found among {glyphs}; {consequence}"

"""Everything that kernlint knows of one pair."""

import unicodedata
from dataclasses import dataclass
from difflib import get_close_matches

import numpy as np

from kernlint.analysis.similar_pairs import similar_pairs
from kernlint.analysis.survey import Survey
from kernlint.arrays import sigmoid
from kernlint.errors import FontError
from kernlint.findings import SimilarPair
from kernlint.font.direction import Pair
from kernlint.predict.grid import build_grids
from kernlint.predict.verdicts import run_models

RANGE_SPREADS = 2.0


@dataclass(frozen=True)
class Expectation:
    by_shape: int
    low: int
    high: int
    confidence: float
    repair: int
    evidence: list[SimilarPair]


@dataclass(frozen=True)
class Explanation:
    """Values are in font units."""

    master: str
    pair: Pair
    entry: Pair | None
    group_entry: Pair
    value: float
    fit: float | None
    clearance: float | None
    references: list[str]
    word: str | None
    expectation: Expectation | str
    """Or why there is none."""


def explain(survey: Survey, first: str, second: str) -> Explanation:
    """Each glyph is given by its name or its character."""
    font = survey.font
    pair = _glyph_name(survey, first), _glyph_name(survey, second)
    kerning = survey.master.kerning_for(font.reads_rtl(pair))
    fit, clearance = (float(measure(pair[:1], pair[1:])[0, 0]) for measure in (font.fit, font.clearance))
    entry = kerning.entry(*pair)
    references = dict.fromkeys(name for glyph in pair for name in font.references_of(glyph))
    return Explanation(
        survey.master.name,
        pair,
        kerning.stored_entry(entry) if entry else None,
        kerning.stored_entry(kerning.group_entry(*pair)),
        kerning.value(*pair),
        fit if np.isfinite(fit) else None,
        clearance if np.isfinite(clearance) else None,
        list(references),
        survey.usage.example(*pair),
        _expectation(survey, pair),
    )


def _glyph_name(survey: Survey, typed: str) -> str:
    master = survey.master
    candidates = (typed, typed.removeprefix("/"), master.cmap.get(unicodedata.normalize("NFC", typed)))
    name = next((candidate for candidate in candidates if candidate in master.glyphs), None)
    if name is None:
        close = get_close_matches(typed, master.glyphs, 1)
        raise FontError(f"no glyph or character {typed!r}" + "".join(f"; did you mean {name}?" for name in close))
    if name not in survey.font.profiles.index:
        raise FontError(
            f"{name} is not checked as one of a pair: it is a mark, not exported, or an unkerned glyph of another "
            "script; give a word that has it"
        )
    return name


def _expectation(survey: Survey, pair: Pair) -> Expectation | str:
    if survey.font.monospaced:
        return "the font is monospaced"
    rtl = survey.font.reads_rtl(pair)
    grid = next((grid for grid in build_grids(survey.font, survey.usage, pair) if grid.rtl == rtl), None)
    row, column = (grid.firsts.side_of.get(pair[0]), grid.seconds.side_of.get(pair[1])) if grid else (None, None)
    if grid is None or row is None or column is None:
        return "the models do not know this script"
    if not survey.usage.can_meet(pair[:1], pair[1:]).any():
        return "these glyphs do not meet in text"
    if grid.cells.values[row, column] == grid.cells.inherited[row, column] and not grid.cells.judged[row, column]:
        row, column = int(grid.firsts.mains[row]), int(grid.seconds.mains[column])
    asked = np.zeros_like(grid.cells.known)
    asked[row, column] = True
    verdict, cap_height = run_models(survey.predictions.models, grid.matrix, asked), survey.font.frame.cap_height
    centre, reach = verdict.centres[0], RANGE_SPREADS * verdict.spreads[0]
    by_shape, low, high, repair = (
        survey.rounding.nearest(float(value) * cap_height)
        for value in (verdict.by_shape[0], centre - reach, centre + reach, verdict.repairs[0])
    )
    evidence = similar_pairs(grid, row, column, cap_height)
    return Expectation(by_shape, low, high, float(sigmoid(verdict.logits[0])), repair, evidence)

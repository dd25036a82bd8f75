"""Whether a change goes towards what the models expect. They see only what has not changed, so they take no side."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from kernlint.analysis.survey import Survey
from kernlint.compare.changed_pairs import ChangedPairs
from kernlint.differences import Changed, Difference, Heading
from kernlint.font.direction import FIRST, POSITIONS, SECOND, Pair
from kernlint.predict.grid import build_grids
from kernlint.predict.margins import WHITE_SCALE, gather_margins, side_whites, spacing_inputs
from kernlint.predict.verdicts import run_models

NO_NEARER = 0.004  # of the em
OF_KERNING = (Changed.KERNING, Changed.LOST_KERNING, Changed.GROUP)
MOSTLY_KEPT = 0.5  # of the kerned cells


def with_expectations(changed: ChangedPairs, differences: Sequence[Difference]) -> list[Difference]:
    survey = changed.versions.new
    pairs = [x.pairs[0] for x in differences if x.kind in OF_KERNING]
    margins = [x for x in differences if x.kind is Changed.MARGIN and not x.compensated]
    if survey.font.monospaced:
        return list(differences)
    values = _expected_kerning(changed, pairs) if pairs else {}
    shifts = _expected_shifts(survey, margins) if margins else {}

    def expected(change: Difference) -> float | None:
        if change.kind in OF_KERNING:
            by_shape, by_manner = values.get(change.pairs[0], (None, None))
            return by_shape if change.side else by_manner  # a side that changed as a whole has no manner left
        shift = shifts.get((change.glyph, change.side)) if change in margins else None
        return None if shift is None else round((change.after or 0) + shift)

    return [_headed(change, expected(change), survey.master.units_per_em) for change in differences]


def _headed(change: Difference, expected: float | None, em: int) -> Difference:
    if expected is None or change.before is None or change.after is None:
        return change
    nearer = (abs(change.before - expected) - abs(change.after - expected)) / em
    heading = Heading.TOWARDS if nearer > NO_NEARER else Heading.AWAY if nearer < -NO_NEARER else None
    return replace(change, expected=expected, heading=heading)


def _expected_kerning(changed: ChangedPairs, pairs: Sequence[Pair]) -> dict[Pair, tuple[float, ...]]:
    """For each pair, by its shapes alone and in this designer's manner."""
    survey = changed.versions.new
    grids = build_grids(survey.font, survey.usage, {name for pair in pairs for name in pair})
    grid = next((grid for grid in grids if grid.rtl == changed.rtl), None)
    if grid is None:
        return {}
    rows, columns = (
        np.array([grid.sides(p).side_of.get(name, -1) for name in changed.glyphs])[changed.glyphs_at(p)]
        for p in POSITIONS
    )
    in_grid = (rows >= 0) & (columns >= 0)
    hidden, asked = np.zeros((2, *grid.cells.known.shape), bool)
    hidden[rows[in_grid], columns[in_grid]] = True
    cells = {
        pair: (grid.firsts.side_of[pair[FIRST]], grid.seconds.side_of[pair[SECOND]])
        for pair in pairs
        if pair[FIRST] in grid.firsts.side_of and pair[SECOND] in grid.seconds.side_of
    }
    for cell in cells.values():
        asked[cell] = True
    kerned = (grid.cells.values != 0) | hidden
    has_manner = np.count_nonzero(kerned & ~hidden) > MOSTLY_KEPT * np.count_nonzero(kerned)
    verdicts = run_models(survey.predictions.models, grid.matrix.without(hidden), asked)
    values = np.column_stack([verdicts.by_shape, verdicts.centres if has_manner else verdicts.by_shape])
    places = zip(verdicts.rows.tolist(), verdicts.columns.tolist(), strict=True)
    found = dict(zip(places, (values * survey.font.frame.cap_height).tolist(), strict=True))
    return {pair: tuple(map(survey.rounding.nearest, found[cell])) for pair, cell in cells.items()}


def _expected_shifts(survey: Survey, moved: Sequence[Difference]) -> dict[tuple[str | None, str | None], float]:
    """The white that each side still lacks, in font units."""
    margins = gather_margins(survey.font, survey.usage)
    if not margins.glyphs:
        return {}
    sides = [(name, side) for side in ("right", "left") for name in margins.glyphs]
    changed = {(name, x.side) for x in moved for name in (x.glyph, *x.companions)}
    trusted = np.array([side not in changed for side in sides])
    whites = side_whites(margins.shapes)
    expected = survey.predictions.models.spacing(*spacing_inputs(margins, trusted))[1]
    return dict(zip(sides, ((expected - whites) * survey.font.frame.cap_height / WHITE_SCALE).tolist(), strict=True))

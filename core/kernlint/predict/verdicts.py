"""Runs both models over a grid, a strip of rows at a time, so that memory stays small."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from kernlint.arrays import Bools, Floats, Ints, sigmoid
from kernlint.language.usage import Usage
from kernlint.measure.font import MeasuredFont
from kernlint.predict import inputs
from kernlint.predict.grid import Grid, Matrix, font_style
from kernlint.predict.inputs import EXPECTED, KERNED, VALUE_SCALE
from kernlint.predict.models import Models
from kernlint.predict.sides import describe

EVIDENCE_SIDES = 176
STRIP_CELLS = 48_000
FEWEST_STRIP_ROWS = 88
# An unkerned pair that no language uses goes to the discriminator only if its shapes call for this much.
SCREEN_SIZE = 0.5
MOST_SCREENED = 0.03  # of the cells
MOST_UNKERNED_CELLS = 60_000


@dataclass(frozen=True)
class Verdicts:
    """An item for each cell that the discriminator saw. Values are in cap heights."""

    rows: Ints
    columns: Ints
    by_shape: Floats
    """What the kerning model expects from the shapes alone."""
    shape_chances: Floats
    """The chance that a designer kerns such shapes at all."""
    logits: Floats
    """The log-odds that the present value is a mistake."""
    repairs: Floats
    """The value that it should have if it is."""
    centres: Floats
    spreads: Floats
    """The mean of what this designer would choose, and the mean distance from that."""
    kerned_chances: Floats
    kerned_values: Floats
    """The chance that this designer would kern the pair at all, and by how much if so."""

    def as_matrix(self, grid: Grid, values: Floats, absent: float) -> Floats:
        """A cell that only repeats its group's value has the group's item."""
        matrix = np.full(grid.cells.values.shape, absent, np.float32)
        matrix[self.rows, self.columns] = values
        return np.where(grid.cells.judged, matrix, matrix[grid.firsts.mains][:, grid.seconds.mains])


def by_shape(
    models: Models, font: MeasuredFont, usage: Usage, firsts: list[str], seconds: list[str], rtl: bool
) -> tuple[Floats, Floats]:
    """The kerning model alone, on glyphs: each pair's kerning in cap heights, and the chance that designers kern it."""
    first_shapes, second_shapes = (
        describe(
            font,
            names,
            position,
            rtl,
            np.array([usage.glyph_share(n, position) for n in names]),
            np.zeros(len(names), bool),
        )
        for position, names in enumerate((firsts, seconds))
    )
    traits = models.kerning(*inputs.shape_inputs(first_shapes, second_shapes, font_style(font, rtl)))[0]
    return traits[..., EXPECTED] / VALUE_SCALE, sigmoid(traits[..., KERNED])


def run_models(models: Models, matrix: Matrix, asked: Bools | None = None, unfinished: bool = False) -> Verdicts:
    """Judges the `asked` cells, or else every cell that could be worth a finding."""
    wanted = _worth_judging(matrix) if asked is None else asked
    rows, columns = (
        np.flatnonzero(wanted.any(axis) | (np.arange(wanted.shape[1 - axis]) < EVIDENCE_SIDES)) for axis in (1, 0)
    )
    if (len(rows), len(columns)) != wanted.shape:
        matrix, wanted = matrix.take(rows, columns), wanted[rows][:, columns]
    strips = list(_strips(models, matrix, wanted, asked is None, unfinished))
    found_rows, found_columns, by_shape, by_habit, logits, repairs, centres, spreads, kerned, values = (
        map(np.concatenate, zip(*strips, strict=True)) if strips else [np.zeros(0, int)] * 10
    )
    by_shape, repairs, centres, spreads, values = (
        x / VALUE_SCALE for x in (by_shape, repairs, centres, spreads, values)
    )
    return Verdicts(
        rows[found_rows],
        columns[found_columns],
        by_shape,
        sigmoid(by_habit),
        logits,
        repairs,
        centres,
        spreads,
        kerned,
        values,
    )


def _worth_judging(matrix: Matrix) -> Bools:
    """Cells with kerning, and the commonest of those without. The kerning model may nominate more."""
    cells = matrix.cells
    kerned = (cells.values != cells.inherited) | (cells.values != 0)
    shares = cells.shares[cells.judged & (cells.shares > 0)]
    rarest = (
        np.partition(shares, -MOST_UNKERNED_CELLS)[-MOST_UNKERNED_CELLS] if len(shares) > MOST_UNKERNED_CELLS else 0
    )
    return cells.judged & (kerned | (cells.shares > rarest))


def _strips(
    models: Models, matrix: Matrix, wanted: Bools, screen: bool, unfinished: bool
) -> Iterator[list[np.ndarray]]:
    row_families, column_families = (mains.astype(np.float32) for mains in (matrix.first_mains, matrix.second_mains))
    height = max(STRIP_CELLS // wanted.shape[1], FEWEST_STRIP_ROWS)
    leading = min(EVIDENCE_SIDES, len(wanted))
    starts = [*range(0, leading, height), *range(leading, len(wanted), height)]
    strips = [slice(start, end) for start, end in zip(starts, [*starts[1:], None], strict=True)]

    def from_shapes(strip: slice) -> tuple[Floats, Floats, Floats, Floats]:
        part = matrix.take(strip)
        traits, first_codes, second_codes = models.kerning(*inputs.shape_inputs(part.firsts, part.seconds, part.style))
        return first_codes, traits, inputs.cell_features(part, unfinished), second_codes

    early = [from_shapes(strip) for strip in strips if strip.start < leading]
    evidence = [np.concatenate([strip[part] for strip in early]) for part in range(3)]
    for number, strip in enumerate(strips):
        if not wanted[strip].any():
            continue
        first_codes, traits, cells, second_codes = early[number] if number < len(early) else from_shapes(strip)
        telling = (traits[..., KERNED] > 0) & (np.abs(traits[..., EXPECTED]) > SCREEN_SIZE) & matrix.cells.judged[strip]
        if np.count_nonzero(telling) > MOST_SCREENED * telling.size:
            telling &= np.abs(traits[..., EXPECTED]) > np.quantile(np.abs(traits[..., EXPECTED]), 1 - MOST_SCREENED)
        rows, columns = map(np.ascontiguousarray, np.nonzero(wanted[strip] | (telling & screen)))
        families = row_families[strip], row_families[:leading], column_families, column_families[:EVIDENCE_SIDES]
        outputs = models.discriminator(first_codes, traits, cells, *evidence, second_codes, *families, rows, columns)
        yield [rows + strip.start, columns, traits[rows, columns, EXPECTED], traits[rows, columns, KERNED], *outputs]

"""Held-out figures, from the exported models and the code that checking runs."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from kernlint.arrays import Floats
from kernlint.predict import inputs
from kernlint.predict.grid import Matrix
from kernlint.predict.models import Models
from kernlint.predict.verdicts import Verdicts, run_models
from kernlint.ranking import WORTH_LISTING, worth

from .corpus import Sample
from .faults import fault_chances, plant

FAULTS, ROUNDS, LISTED = 10, 4, 20
CLOSE = 0.015  # of the em
FONTS_A_DESIGN = 3
FEWEST_KERNED = 50


def evaluate(models: Models, samples: Sequence[Sample]) -> dict[str, float]:
    """Means over fonts. Errors are in thousandths of an em, on kerned group pairs that occur in text."""
    by_design: dict[str, list[Sample]] = defaultdict(list)
    for sample in samples:
        if sample.kerned_pairs >= FEWEST_KERNED:
            by_design[sample.design].append(sample)
    random = np.random.default_rng(0)
    fonts = [
        _figures(models, sample.matrix, random) for fonts in by_design.values() for sample in fonts[:FONTS_A_DESIGN]
    ]
    if not fonts:
        return {}
    means = {key: float(np.nanmean([font[key] for font in fonts])) for key in fonts[0]}
    means["listed_when_untouched"] = float(np.median([font["listed_when_untouched"] for font in fonts]))
    return {"designs": len(by_design), "fonts": len(fonts)} | {key: round(value, 3) for key, value in means.items()}


def _figures(models: Models, matrix: Matrix, random: np.random.Generator) -> dict[str, float]:
    eligible = matrix.cells.judged & ~matrix.variant & (matrix.cells.shares > 0)
    em, untouched = matrix.style.em, run_models(models, matrix, eligible)
    real = matrix.cells.values[eligible]
    found, close = [], []
    for _ in range(ROUNDS):
        chances = fault_chances(matrix, eligible.ravel().astype(float))[eligible.ravel()]
        places = random.choice(len(real), FAULTS, replace=False, p=chances / chances.sum())
        at = untouched.rows[places], untouched.columns[places]
        values = matrix.cells.values.copy()
        values[at] = plant(inputs.cell_features(matrix)[at], em, random) / inputs.VALUE_SCALE
        faulty = replace(matrix, cells=replace(matrix.cells, values=values))
        verdicts = run_models(models, faulty, eligible)
        merits = _merits(faulty, verdicts)
        hits = (merits[places] >= WORTH_LISTING) & np.isin(places, np.argsort(-merits)[:LISTED])
        found += hits.tolist()
        close += (np.abs(verdicts.repairs - real)[places[hits]] <= CLOSE * em).tolist()

    def error(guesses: Floats | float) -> float:
        return float(np.abs(guesses - real)[real != 0].mean() / em * 1000)

    return {
        "error_of_no_kerning": error(0),
        "error_from_shapes": error(untouched.by_shape),
        "error_with_context": error(untouched.centres),
        "faults_found": float(np.mean(found)),
        "suggestions_close": float(np.mean(close)) if close else np.nan,
        "listed_when_untouched": float(np.sum(_merits(matrix, untouched) >= WORTH_LISTING)),
    }


def _merits(matrix: Matrix, verdicts: Verdicts) -> Floats:
    at = verdicts.rows, verdicts.columns
    sizes = np.abs(verdicts.repairs - matrix.cells.values[at]) / matrix.style.em
    return worth(verdicts.logits, sizes, matrix.cells.shares[at])

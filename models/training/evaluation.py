"""Held-out figures, from the exported models and the code that checking runs."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from kernlint.arrays import Bools, Floats, Ints
from kernlint.measure.font import MODELLED_SCRIPTS
from kernlint.measure.profiles import BASELINE_BAND, CAP_BAND
from kernlint.predict import inputs
from kernlint.predict.grid import Matrix
from kernlint.predict.models import Models
from kernlint.predict.verdicts import Verdicts, run_models
from kernlint.ranking import WORTH_LISTING, worth

from .corpus import Sample
from .export import ASSUMED_FAULTS
from .faults import fault_chances, plant

FAULTS, ROUNDS, LISTED = 10, 3, 20
CLOSE = 0.015  # of the em
FONTS_A_DESIGN = 3
FEWEST_KERNED = 50
CONFIDENCE_STEPS = (0.1, 0.3, 0.5, 0.7, 0.85, 0.95, 1.0)
SERIF_DEPTH = 0.04  # in cap heights


def evaluate(models: Models, samples: Sequence[Sample]) -> dict[str, Any]:
    """Means over fonts. Errors are in thousandths of an em, on kerned group pairs that occur in text."""
    by_design: dict[tuple[str, bool], list[Sample]] = defaultdict(list)
    for sample in samples:
        if sample.kerned_pairs >= FEWEST_KERNED:
            by_design[sample.design, sample.rtl].append(sample)
    random = np.random.default_rng(0)
    chosen = [sample for fonts in by_design.values() for sample in fonts[:FONTS_A_DESIGN]]
    by_kind: dict[str, list[dict[str, float]]] = defaultdict(list)
    for sample in chosen:
        matrix, eligible = sample.matrix, _eligible(sample.matrix)
        figures = _figures(models, matrix, eligible, random)
        for kind in ("all", "Hebr" if sample.rtl else _style(matrix)):
            by_kind[kind].append(figures)
        for script in ("Grek", "Cyrl"):
            sides = (x.scripts == MODELLED_SCRIPTS.index(script) for x in (matrix.firsts, matrix.seconds))
            own = eligible & np.logical_or.outer(*sides)
            if np.count_nonzero(matrix.cells.values[own]) >= FEWEST_KERNED:
                by_kind[script].append(_figures(models, matrix, own, random))
    if not chosen:
        return {}
    return _summary(by_kind.pop("all")) | {
        "designs": len({sample.design for sample in chosen}),
        "by_kind": {kind: _summary(fonts) for kind, fonts in sorted(by_kind.items())},
        "calibration": _calibration(models, [sample.matrix for sample in chosen], random),
    }


def _eligible(matrix: Matrix) -> Bools:
    return matrix.cells.judged & ~matrix.variant & (matrix.cells.shares > 0)


def _style(matrix: Matrix) -> str:
    """Told from the reference letters H, O, n and o."""
    rights, lefts = (shapes.facing for shapes in matrix.style.references)
    if (rights[2] + lefts[2]).min() <= 0:
        return "joined script"
    if abs(matrix.style.slope) > 0.05:
        return "italic"
    stem = np.minimum(lefts[0, BASELINE_BAND : CAP_BAND + 1], 9)
    return "serif" if np.median(stem) - stem.min() > SERIF_DEPTH else "sans"


def _summary(fonts: Sequence[dict[str, float]]) -> dict[str, Any]:
    means = {key: float(np.nanmean([font[key] for font in fonts])) for key in fonts[0]}
    means["listed_when_untouched"] = float(np.median([font["listed_when_untouched"] for font in fonts]))
    return {"fonts": len(fonts)} | {key: round(value, 3) for key, value in means.items()}


def _planted(matrix: Matrix, eligible: Bools, faults: int, random: np.random.Generator) -> tuple[Matrix, Ints]:
    """The faulty matrix, and the places of the faults among the eligible cells."""
    chances = fault_chances(matrix, eligible.ravel().astype(float))[eligible.ravel()]
    places = random.choice(len(chances), faults, replace=False, p=chances / chances.sum())
    rows, columns = np.argwhere(eligible)[places].T
    values, features = matrix.cells.values.copy(), inputs.cell_features(matrix)[rows, columns]
    values[rows, columns] = plant(features, matrix.style.em, random) / inputs.VALUE_SCALE
    return replace(matrix, cells=replace(matrix.cells, values=values)), places


def _figures(models: Models, matrix: Matrix, eligible: Bools, random: np.random.Generator) -> dict[str, float]:
    em, untouched = matrix.style.em, run_models(models, matrix, eligible)
    real = matrix.cells.values[eligible]
    found, close = [], []
    for _ in range(ROUNDS):
        faulty, places = _planted(matrix, eligible, FAULTS, random)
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


def _calibration(models: Models, matrices: Sequence[Matrix], random: np.random.Generator) -> list[dict[str, float]]:
    """The share of planted faults at each confidence. The fonts' own faults count as false alarms."""
    confidences, faults = [], []
    for matrix in matrices:
        eligible = _eligible(matrix)
        faulty, places = _planted(matrix, eligible, ASSUMED_FAULTS, random)
        logits = run_models(models, faulty, eligible).logits
        confidences.append((1 + np.tanh(logits / 2)) / 2)
        faults.append(np.isin(np.arange(len(logits)), places))
    confidence, is_fault = np.concatenate(confidences), np.concatenate(faults)
    bins = ((confidence > low) & (confidence <= high) for low, high in pairwise(CONFIDENCE_STEPS))
    return [
        {
            "confidence": round(float(confidence[within].mean()), 3),
            "faults": round(float(is_fault[within].mean()), 3),
            "pairs": int(within.sum()),
        }
        for within in bins
        if within.any()
    ]


def _merits(matrix: Matrix, verdicts: Verdicts) -> Floats:
    at = verdicts.rows, verdicts.columns
    sizes = np.abs(verdicts.repairs - matrix.cells.values[at]) / matrix.style.em
    return worth(verdicts.logits, sizes, matrix.cells.shares[at])

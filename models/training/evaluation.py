"""Held-out figures, from the exported models and the code that checking runs."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from kernlint.arrays import Bools, Floats, Ints, sigmoid
from kernlint.measure.font import MODELLED_SCRIPTS
from kernlint.measure.profiles import BASELINE_BAND, CAP_BAND
from kernlint.predict import inputs
from kernlint.predict.grid import Matrix
from kernlint.predict.models import Models
from kernlint.predict.verdicts import Verdicts, run_models
from kernlint.rank.scoring import size_sign, use_signs

from .calibration import ASSUMED_FAULTS, calibration_curve
from .corpus import Sample
from .faults import fault_chances, group_pairs_in_text, importance, plant

FAULTS, ROUNDS, LISTED = 10, 3, 20
LEAST_CONFIDENCE = 0.2
CLOSE = 0.015  # of the em
FONTS_A_DESIGN = 3
FEWEST_KERNED = 50
SERIF_DEPTH = 0.04  # in cap heights


def evaluate(models: Models, samples: Sequence[Sample]) -> dict[str, Any]:
    """Means over fonts. Errors are in thousandths of an em, on kerned group pairs that occur in text."""
    chosen, random = chosen_fonts(samples), np.random.default_rng(0)
    by_kind: dict[str, list[dict[str, float]]] = defaultdict(list)
    for sample in chosen:
        matrix, eligible = sample.matrix, group_pairs_in_text(sample.matrix)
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
        "calibration": calibration_curve(*planted_logits(models, samples, seed=2)),
    }


def planted_logits(models: Models, samples: Sequence[Sample], seed: int) -> tuple[Floats, Bools]:
    """Every pair's logit, and whether it is a fault, in fonts that have as many faults as a confidence assumes."""
    random = np.random.default_rng(seed)
    logits: list[Floats] = [np.zeros(0)]
    faults: list[Bools] = [np.zeros(0, bool)]
    for sample in chosen_fonts(samples):
        eligible = group_pairs_in_text(sample.matrix)
        faulty, places = _planted(sample.matrix, eligible, ASSUMED_FAULTS, random)
        logits.append(run_models(models, faulty, eligible).logits)
        faults.append(np.isin(np.arange(len(logits[-1])), places))
    return np.concatenate(logits), np.concatenate(faults)


def chosen_fonts(samples: Sequence[Sample]) -> list[Sample]:
    by_design: dict[tuple[str, bool], list[Sample]] = defaultdict(list)
    for sample in samples:
        if sample.kerned_pairs >= FEWEST_KERNED:
            by_design[sample.design, sample.rtl].append(sample)
    return [sample for fonts in by_design.values() for sample in fonts[:FONTS_A_DESIGN]]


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
    known = {key: [font[key] for font in fonts if not np.isnan(font[key])] for key in fonts[0]}
    means = {key: float(np.mean(values)) for key, values in known.items() if values}
    return {"fonts": len(fonts)} | {key: round(value, 3) for key, value in means.items()}


def _planted(matrix: Matrix, eligible: Bools, faults: int, random: np.random.Generator) -> tuple[Matrix, Ints]:
    """The faulty matrix, and the places of the faults among the eligible cells."""
    by_kind = fault_chances(matrix, (importance(matrix) * eligible).ravel().astype(float))[eligible.ravel()]
    odds = by_kind.sum(axis=1) + 1e-12
    places = random.choice(len(odds), faults, replace=False, p=odds / odds.sum())
    rows, columns = np.argwhere(eligible)[places].T
    values, features = matrix.cells.values.copy(), inputs.cell_features(matrix)[rows, columns]
    values[rows, columns] = plant(features, by_kind[places], matrix.style.em, random) / inputs.VALUE_SCALE
    return replace(matrix, cells=replace(matrix.cells, values=values)), places


def _figures(models: Models, matrix: Matrix, eligible: Bools, random: np.random.Generator) -> dict[str, float]:
    em, untouched = matrix.style.em, run_models(models, matrix, eligible)
    real = matrix.cells.values[eligible]
    found, close = [], []
    for _ in range(ROUNDS):
        faulty, places = _planted(matrix, eligible, FAULTS, random)
        verdicts = run_models(models, faulty, eligible)
        scores = _scores(faulty, verdicts)
        hits = (sigmoid(verdicts.logits[places]) >= LEAST_CONFIDENCE) & np.isin(places, np.argsort(-scores)[:LISTED])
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
    }


def _scores(matrix: Matrix, verdicts: Verdicts) -> Floats:
    at = verdicts.rows, verdicts.columns
    sizes = np.abs(verdicts.repairs - matrix.cells.values[at]) / matrix.style.em
    return np.minimum(verdicts.logits, 5) + size_sign(sizes) + use_signs(matrix.cells.shares[at])["use"] / 3

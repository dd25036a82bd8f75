"""Held-out figures of the spacing and the group model, as exported. A fault is found at a confidence of one half."""

from collections.abc import Sequence

import numpy as np

from kernlint.font.roles import LETTERS
from kernlint.predict.margins import WHITE_SCALE, spacing_inputs
from kernlint.predict.models import Models

from .corpus import Sample
from .evaluation import chosen_fonts
from .group_faults import MoveExamples
from .spacing_model import margin_faults

RAREST_LETTER = 1e-4  # of running text
FAULTS, ROUNDS = 2, 10


def evaluate_spacing(models: Models, samples: Sequence[Sample]) -> dict[str, float]:
    """On common letters. The error is in thousandths of an em."""
    random, fonts = np.random.default_rng(0), []
    for sample in chosen_fonts(samples):
        shapes, em = sample.margins.shapes, sample.matrix.style.em
        letters = np.flatnonzero(np.isin(shapes.kinds, LETTERS) & (shapes.shares > RAREST_LETTER))
        if sample.rtl or len(letters) < FAULTS:
            continue
        features, characters, whites, *rest = spacing_inputs(sample.margins, sample.margins.letters >= 0)
        logits, expected, _ = models.spacing(features, characters, whites, *rest)
        found = []
        for _ in range(ROUNDS):
            places, faulty = random.choice(letters, FAULTS, replace=False), whites.copy()
            faulty[places] += margin_faults(FAULTS, em * WHITE_SCALE, random)
            found.append(models.spacing(features, characters, faulty, *rest)[0][places] > 0)
        error = np.abs(expected - whites)[letters].mean() / WHITE_SCALE / em * 1000
        fonts.append((np.mean(found), int(np.count_nonzero(logits[letters] > 0)), error))
    return _means(fonts, "faults_found", "suspects_when_untouched", "error")


def evaluate_groups(models: Models, examples: Sequence[MoveExamples]) -> dict[str, float]:
    """Of the planted faults that would show in text and bring a glyph into doubt."""
    fonts = []
    for font in examples:
        (choices,) = models.groups(font.features, font.characters, font.allowed)
        suspect = np.logaddexp.reduce(choices, axis=1) > 0
        if (found := suspect & font.faulty).any():
            right = font.right[np.arange(len(choices)), choices.argmax(axis=1)][found].mean()
        else:
            right = 0
        fonts.append((found.sum() / max(font.faulty.sum(), 1), font.weights[suspect & ~font.faulty].sum(), right))
    return _means(fonts, "faults_found", "suspects_when_untouched", "right_group_named")


def _means(fonts: Sequence[tuple[float, ...]], *names: str) -> dict[str, float]:
    means = np.mean(fonts, axis=0).round(3).tolist() if fonts else ()
    return {"fonts": len(fonts), **dict(zip(names, means, strict=False))}

"""Reads the fonts again for the group model, whose features need the trained kerning model."""

import zlib
from collections import Counter
from collections.abc import Mapping
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path

import numpy as np
from tqdm import tqdm

from kernlint.language.table import language_table
from kernlint.language.usage import Usage
from kernlint.measure.font import MeasuredFont
from kernlint.predict.models import Models

from .corpus import read_masters
from .group_faults import MoveExamples, move_examples

FONTS_A_DESIGN = 3


def load_move_examples(designs: Mapping[Path, str], models: Path) -> dict[Path, MoveExamples]:
    """Of a few fonts of each design, those that are grouped with care."""
    taken: Counter[str] = Counter()
    paths = []
    for path in sorted(designs, key=_seed):
        taken[designs[path]] += 1
        if taken[designs[path]] <= FONTS_A_DESIGN:
            paths.append(path)
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        results = tqdm(
            pool.map(partial(_examples, models), paths), "Regrouping", len(paths), unit="font", mininterval=1
        )
        return {path: examples for path, examples in zip(paths, results, strict=True) if examples}


def _seed(path: Path) -> int:
    return zlib.crc32(path.name.encode())


@cache
def _models(folder: Path) -> Models:
    return Models(folder, threads=1)


def _examples(models: Path, path: Path) -> MoveExamples | None:
    font = MeasuredFont(next(read_masters(path)))
    return move_examples(_models(models), font, Usage(font.roles, language_table()), np.random.default_rng(_seed(path)))

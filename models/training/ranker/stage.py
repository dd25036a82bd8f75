"""Fits the ranker, and measures it on real faults with each design left out in turn."""

import json
import os
import pickle
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import numpy as np
from tqdm import tqdm

from kernlint.checking.family_list import LONGEST_LIST
from kernlint.checking.shortlist import Shortlist
from kernlint.config.options import Options
from kernlint.predict.devices import MODELS_VARIABLE, workload
from kernlint.rank.ranking import Ranking
from kernlint.rank.weights import FILE_NAME, Weights
from kernlint.rules import RULES

from .examples import Example, inspect, planted_examples, real_examples
from .fitting import Font, calibration, fit, sign_names
from .known_faults import RealCase

FONTS_A_DESIGN, FOLDS = 2, 5


def ranker_stage(held_out: Mapping[Path, str], cases: Sequence[RealCase], seed: int, output: Path) -> dict[str, Any]:
    """Faults are planted only in the `held_out` fonts, since the networks know the others by heart."""
    paths = list(_a_few_of_each(held_out))
    with ProcessPoolExecutor(mp_context=get_context("spawn"), initializer=_use_models, initargs=(output,)) as pool:
        planted = pool.map(partial(_kept, output, partial(planted_examples, seed=seed)), paths)
        real = pool.map(partial(_kept, output, real_examples), cases)
        fonts = [
            Font(held_out[path], False, x)
            for path, x in zip(paths, tqdm(planted, "Planting", len(paths)), strict=True)
            if x
        ]
        fonts += [
            Font(case.design, True, x) for case, x in zip(cases, tqdm(real, "Real faults", len(cases)), strict=True)
        ]
        names = sign_names(fonts)
        (output / FILE_NAME).write_text(json.dumps(fit(fonts, names), indent=1) + "\n", encoding="utf-8")
        without = [fit([font for font in fonts if _fold(font.design) != fold], names) for fold in range(FOLDS)]
        listed = list(pool.map(_is_listed, cases, [without[_fold(case.design)] for case in cases]))
    folds = [([font for font in fonts if _fold(font.design) == fold], without[fold]) for fold in range(FOLDS)]
    return {
        "weights": len(names),
        "fonts_with_planted_faults": sum(not font.is_real for font in fonts),
        "real_faults": len(cases),
        "held_out_figures": _shares_listed(cases, listed) | {"calibration": calibration(folds, names)},
    }


def _a_few_of_each(designs: Mapping[Path, str]) -> Iterator[Path]:
    for design in dict.fromkeys(designs.values()):
        yield from [path for path in designs if designs[path] == design][:FONTS_A_DESIGN]


def _fold(design: str) -> int:
    """By its first letters, so that a design's relatives, such as a titling cut, go with it."""
    return zlib.crc32(design[:4].casefold().encode()) % FOLDS


def _use_models(folder: Path) -> None:
    os.environ[MODELS_VARIABLE], workload.threads = str(folder), 1


def _kept(output: Path, gather: Callable[[Any], list[Example]], source: Path | RealCase) -> list[Example]:
    """So that a stopped run resumes."""
    key = source if isinstance(source, Path) else (source.path, sorted(source.fault.ways), sorted(source.fault.sides))
    stored = output / "ranker" / f"{zlib.crc32(repr(key).encode()):08x}.pickle"
    if not stored.exists():
        stored.parent.mkdir(exist_ok=True)
        stored.with_suffix(".part").write_bytes(pickle.dumps(gather(source)))
        stored.with_suffix(".part").replace(stored)
    return pickle.loads(stored.read_bytes())


def _is_listed(case: RealCase, weights: Weights) -> bool:
    inspection = inspect(case)
    shortlist = Shortlist(inspection, Ranking(inspection, list(RULES.values()), weights), Options(), ())
    return any(map(case.fault.is_named_by, shortlist.findings[:LONGEST_LIST]))


def _shares_listed(cases: Sequence[RealCase], listed: Sequence[bool]) -> dict[str, Any]:
    outcomes: dict[str, dict[str, list[bool]]] = {}
    for case, is_listed in zip(cases, listed, strict=True):
        figure = f"{case.suite}, {'evident' if case.is_evident else 'taste'}"
        outcomes.setdefault(figure, {}).setdefault(case.design, []).append(is_listed)
    return {
        figure: {
            "cases": sum(map(len, designs.values())),
            "listed": round(float(np.mean([x for own in designs.values() for x in own])), 3),
            "listed_by_design": round(float(np.mean(list(map(np.mean, designs.values())))), 3),
        }
        for figure, designs in sorted(outcomes.items())
    }

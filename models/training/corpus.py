"""Reads a folder of fonts into training samples, with the readers and measurements that checking uses."""

import csv
import hashlib
import logging
import pickle
import string
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cached_property, partial
from multiprocessing import get_context
from pathlib import Path

import numpy as np
from tqdm import tqdm

from kernlint.arrays import Floats, Ints
from kernlint.errors import FontError, reading
from kernlint.font.master import Master
from kernlint.formats.opening import open_family
from kernlint.formats.opentype.reader import CompiledFont
from kernlint.formats.suffixes import COMPILED_SUFFIXES, FONT_SUFFIXES
from kernlint.language.table import language_table
from kernlint.language.usage import Usage
from kernlint.measure.font import MeasuredFont
from kernlint.predict.grid import Grid, Matrix, build_grids
from kernlint.predict.margins import Margins, gather_margins
from kernlint.predict.sides import Shapes

from .faults import group_pairs_in_text

READ_SUFFIXES = set(FONT_SUFFIXES) - {".designspace"}  # its UFOs are found by themselves
TELLING_LETTERS = "aegkrstAGKRS"
MAX_MAIN_SIDES, MAX_VARIANT_SIDES = 256, 64


@dataclass(frozen=True)
class Sample:
    """One writing direction of one master."""

    name: str
    design: str
    rtl: bool
    matrix: Matrix
    margins: Margins
    empty_letters: tuple[str, ...]
    """Letters of the basic alphabet that have a code point but no outline."""
    fingerprint: Floats
    """The profiles of some telling letters, by which copies are recognised; empty if one is missing."""

    @cached_property
    def kerned_pairs(self) -> int:
        return int(np.count_nonzero(self.matrix.cells.values[group_pairs_in_text(self.matrix)]))


def load_corpus(folder: Path, cache: Path) -> tuple[list[Sample], list[str]]:
    """The samples, and a message for each font that could not be read."""
    designs = find_fonts(folder)
    cache.mkdir(parents=True, exist_ok=True)
    samples, errors = [], []
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        results = pool.map(partial(_cached_samples, folder, cache), designs, designs.values())
        for result in tqdm(results, "Measuring", len(designs), unit="font", mininterval=1):
            if isinstance(result, str):
                errors.append(result)
            else:
                samples += result
    return samples, errors


def find_fonts(folder: Path) -> dict[Path, str]:
    """Each font's design: from INDEX.tsv if it lists it, else its subfolder, else its file name up to the style."""
    listed = {}
    if (folder / "INDEX.tsv").exists():
        with (folder / "INDEX.tsv").open(encoding="utf-8-sig", newline="") as file:
            listed = {row["file"]: row["design"] for row in csv.DictReader(file, delimiter="\t")}
    relative = sorted(path.relative_to(folder) for path in folder.rglob("*") if path.suffix.lower() in READ_SUFFIXES)
    return {
        folder / path: listed.get(path.as_posix())
        or (path.parts[0] if path.parent.parts else path.stem.split("-")[0].split("[")[0])
        for path in relative
    }


def _cached_samples(folder: Path, cache: Path, path: Path, design: str) -> list[Sample] | str:
    name = path.relative_to(folder).as_posix()
    stamps = [(part.stat().st_size, part.stat().st_mtime_ns) for part in (path, *sorted(path.rglob("*")))]
    stored = cache / f"{hashlib.sha256(repr((name, design, stamps)).encode()).hexdigest()[:20]}.pickle"
    if stored.exists():
        return pickle.loads(stored.read_bytes())
    samples = []
    try:
        with reading():
            for master in read_masters(path):
                font = MeasuredFont(master)
                grids = build_grids(font, Usage(font.roles, language_table()))
                if not grids:
                    raise FontError("it has no glyph with an outline in a script that the models cover")
                samples += [_sample(f"{name} {master.name}", design, font, grid) for grid in grids]
    except FontError as error:
        return f"{name}: {error}"
    stored.with_suffix(".part").write_bytes(pickle.dumps(samples))
    stored.with_suffix(".part").replace(stored)
    return samples


def read_masters(path: Path) -> Iterator[Master]:
    """A variable font gives its default, and then the ends of its weight and width axes."""
    logging.getLogger("fontTools").setLevel(logging.ERROR)
    if path.suffix.lower() not in COMPILED_SUFFIXES:
        return (member.master() for member in open_family(path).members)
    font = CompiledFont(path.read_bytes())
    axes = {tag: limits for tag, limits in font.axes.items() if tag in ("wght", "wdth")}
    ends = [{tag: end} for tag, (low, default, high) in axes.items() for end in (low, high) if end != default]
    return map(font.master, [{}, *ends])


def _sample(name: str, design: str, font: MeasuredFont, grid: Grid) -> Sample:
    values = grid.cells.values
    matrix = grid.matrix.take(_kept(grid.firsts.shapes, values), _kept(grid.seconds.shapes, values.T))
    margins = gather_margins(font, Usage(font.roles, language_table()), MAX_MAIN_SIDES)
    letters = filter(None, map(font.master.cmap.get, string.ascii_letters))
    empty = tuple(letter for letter in letters if not len(font.outlines.edges(letter)))
    telling = [font.master.cmap.get(letter, "") for letter in TELLING_LETTERS]
    rows = font.profiles.rows(telling) if not grid.rtl and set(telling) <= font.profiles.index.keys() else []
    return Sample(name, design, grid.rtl, matrix, margins, empty, np.concatenate([side[rows] for side in font.sides]))


def _kept(shapes: Shapes, values: Floats) -> Ints:
    """The sides that occur in text or are kerned come before the rest."""
    order = np.argsort((shapes.shares == 0) & ~values.any(axis=1), kind="stable")
    variant = shapes.variant[order]
    return np.sort(np.concatenate([order[~variant][:MAX_MAIN_SIDES], order[variant][:MAX_VARIANT_SIDES]]))

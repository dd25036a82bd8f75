"""Checks many fonts, a master at a time, on all cores."""

import gc
import multiprocessing
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import NamedTuple

from kernlint.checking.review import Review, options_for
from kernlint.config.options import Options
from kernlint.errors import FontError
from kernlint.findings import Failure, FontReport, Result
from kernlint.font.family import Family
from kernlint.formats.discovery import enclosing_fonts, find_fonts, is_folder_of_fonts
from kernlint.formats.history import extract
from kernlint.formats.opening import open_family
from kernlint.predict.devices import usable_cores, workload

MOST_WORKERS = 8  # each holds a font and the models


class Job(NamedTuple):
    path: str
    place: int
    """Among the masters that the options choose."""
    options: Options
    before: Path | None
    """The font as it was at the revision of `--since`."""


class Batch:
    def __init__(self, paths: Sequence[str], options: Options) -> None:
        self.options = options
        self.result = Result()
        self.jobs: list[Job] = []
        self._scratch = TemporaryDirectory() if options.since else None
        _open.cache_clear()
        for path in enclosing_fonts(paths):
            self._plan(path, None)

    def run(self, done: Callable[[], object] = lambda: None, parallel: bool = False) -> Result:
        for outcome in self._outcomes(parallel):
            if isinstance(outcome, FontReport):
                self.result.fonts.append(outcome)
            elif outcome not in self.result.failures:
                self.result.failures.append(outcome)
            done()
        _open.cache_clear()
        if self._scratch:
            self._scratch.cleanup()
        return self.result

    def _outcomes(self, parallel: bool) -> Iterator[FontReport | Failure]:
        workers = min(usable_cores(), len(self.jobs), MOST_WORKERS) if parallel else 1
        if workers < 2:
            _expect(len(self.jobs), workload.threads)
            yield from map(_check, self.jobs)
            return
        context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
        with ProcessPoolExecutor(workers, context, _expect, (len(self.jobs) // workers, 1)) as pool:
            yield from pool.map(_check, self.jobs)

    def _before(self, path: str) -> Path | None:
        if not (self._scratch and self.options.since):
            return None
        return extract(Path(path), _open(path).sources, self.options.since, Path(mkdtemp(dir=self._scratch.name)))

    def _plan(self, path: str, seen: set[Path] | None) -> None:
        """Within a folder, `seen` holds the masters that an earlier designspace has brought in."""
        try:
            if is_folder_of_fonts(path):
                found, seen = find_fonts(path), set()
                self.result.notes += found.notes
                for font in found.paths:
                    self._plan(font, seen)
                return
            options, before = options_for(Path(path), self.options), self._before(path)
            for place, member in enumerate(_open(path).choose(self.options.master)):
                if seen is not None and member.source and member.source.suffix.lower() in (".ufo", ".ufoz"):
                    if member.source.resolve() in seen:
                        continue
                    seen.add(member.source.resolve())
                self.jobs.append(Job(path, place, options, before))
            if seen is not None:
                seen.update(source.resolve() for source in _open(path).sources)
        except FontError as error:
            self.result.failures.append(Failure(path, str(error)))


def _expect(masters: int, threads: int) -> None:
    workload.masters, workload.threads = masters, threads


@lru_cache(maxsize=2)  # a file's jobs are consecutive
def _open(path: str) -> Family:
    return open_family(Path(path))


def _check(job: Job) -> FontReport | Failure:
    if workload.masters > 1:
        gc.collect()  # the last master's arrays hang on a few cycles, too few to set off a collection
    try:
        family = _open(job.path)
        review = Review(family, family.choose(job.options.master)[job.place], job.options)
        if not job.before:
            return review.report(job.path)
        _ = review.listed  # so that an error below can only be the old font's
        try:
            return review.report(job.path, _open(str(job.before)))
        except FontError as error:
            review.inspection.master.note(
                f"all findings count as new: at {job.options.since} the font could not be read ({error})"
            )
            return review.report(job.path)
    except FontError as error:
        return Failure(job.path, str(error))

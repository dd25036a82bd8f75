"""Checks many fonts, a master at a time, on all cores."""

import gc
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import NamedTuple, Self, TypeVar

from kernlint.checking.family_list import joined
from kernlint.checking.fixability import Fixability
from kernlint.checking.preparing import options_for
from kernlint.checking.review import Review
from kernlint.checking.workers import Died, in_workers
from kernlint.config.options import Options
from kernlint.edit.journal import refuse_half_written
from kernlint.edit.sources import SourceFiles
from kernlint.edit.transaction import Transaction
from kernlint.errors import Bug, FontError, KernlintError, explained
from kernlint.findings import Failure, FontReport, Result
from kernlint.font.family import Family
from kernlint.formats.built import refuse_unmatched
from kernlint.formats.discovery import enclosing_fonts, find_fonts, is_folder_of_fonts
from kernlint.formats.history import extract
from kernlint.formats.opening import open_family
from kernlint.formats.overwriting import protect, protected
from kernlint.predict.devices import usable_cores, workload

MOST_WORKERS = 8  # each holds a font and the models

Outcome = TypeVar("Outcome")


class Job(NamedTuple):
    path: str
    place: int
    """Among the masters that the options choose."""
    masters: tuple[str, ...]
    """The names of the whole family."""
    options: Options
    before: Path | None
    """The font as it was: at the revision of `--since`, or the old one of a diff."""


class Batch:
    def __init__(
        self, paths: Sequence[str], options: Options, outlast_bugs: bool = False, old: Path | None = None
    ) -> None:
        """With `outlast_bugs`, a bug that one font meets is that font's failure; otherwise it is raised.

        `old` is the earlier version of the one font in `paths`.
        """
        if old and any(map(is_folder_of_fonts, [str(old), *paths])):
            raise KernlintError("give two fonts, not folders; a folder can be compared with --since")
        self.options, self._outlast_bugs, self._old = options, outlast_bugs, old
        self.result = Result()
        self.jobs: list[Job] = []
        self._scratch = TemporaryDirectory() if options.since else None
        opened.cache_clear()
        for path in enclosing_fonts(paths):
            self._plan(path, None)
        if self.jobs and not self.result.failures:
            with suppress(FontError):  # the master's own job will report it
                families = map(opened, dict.fromkeys(job.path for job in self.jobs))
                refuse_unmatched(families, options.built, options.master)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        _fixability.cache_clear()
        opened.cache_clear()
        if self._scratch:
            self._scratch.cleanup()

    def run(self, done: Callable[[], object] = lambda: None, parallel: bool = False) -> Result:
        with self:
            for job, reports in self.outcomes(_check, done, parallel):
                self.result.fonts += joined(reports, job.masters, cut=job.options.top is None)
        return self.result

    def outcomes(
        self, work: Callable[[Job], Outcome], done: Callable[[], object], parallel: bool
    ) -> list[tuple[Job, list[Outcome]]]:
        """Each file's first job, with what the work gave for its masters. Failures go into the result."""
        families: list[tuple[Job, list[Outcome]]] = []
        for at, (job, outcome) in enumerate(zip(self.jobs, self._attempts(work, done, parallel), strict=True)):
            if not at or job.path != self.jobs[at - 1].path or job.place <= self.jobs[at - 1].place:
                families.append((job, []))
            if isinstance(outcome, Died):
                outcome = Failure(job.path, f"the process that was checking it {outcome}")
            if not isinstance(outcome, Failure):
                families[-1][1].append(outcome)
            elif outcome not in self.result.failures:
                self.result.failures.append(outcome)
        return families

    def _attempts(
        self, work: Callable[[Job], Outcome], done: Callable[[], object], parallel: bool
    ) -> Sequence[Outcome | Failure | Died]:
        workers = min(usable_cores(), len(self.jobs), MOST_WORKERS) if parallel else 1
        attempt = partial(_attempt, work=work, outlast_bugs=self._outlast_bugs)
        if workers > 1:
            prepare = partial(_prepare_worker, len(self.jobs) // workers, protected())
            return in_workers(attempt, self.jobs, workers, prepare, done)
        workload.masters, outcomes = len(self.jobs), []
        for job in self.jobs:
            outcomes.append(attempt(job))
            done()
        return outcomes

    def _before(self, path: str) -> Path | None:
        if not (self._scratch and self.options.since):
            return self._old
        return extract(Path(path), self.options.since, Path(mkdtemp(dir=self._scratch.name)))

    def _plan(self, path: str, seen: set[Path] | None) -> None:
        """Within a folder, `seen` holds the masters that an earlier designspace has brought in."""
        try:
            if is_folder_of_fonts(path):
                found, seen = find_fonts(path), set()
                self.result.notes += found.notes
                self.result.failures += [Failure(_shown(folder), why) for folder, why in found.unreadable.items()]
                for font in found.paths:
                    self._plan(font, seen)
                return
            if any(_shown(name) != name for name in (path, *map(str, opened(path).sources))):
                raise FontError("a file or folder name is not UTF-8, so no report can hold it; rename it")
            refuse_half_written([Path(path), *opened(path).sources])
            options, before = options_for(Path(path), self.options), self._before(path)
            masters = tuple(member.name for member in opened(path).members)
            for place, member in enumerate(opened(path).choose(self.options.master)):
                if seen is not None and member.source and member.source.suffix.lower() in (".ufo", ".ufoz"):
                    if member.source.resolve() in seen:
                        continue
                    seen.add(member.source.resolve())
                self.jobs.append(Job(path, place, masters, options, before))
            if seen is not None:
                seen.update(source.resolve() for source in opened(path).sources)
        except Exception as error:
            self.result.failures.append(_failure(path, error, self._outlast_bugs))


def _shown(path: str) -> str:
    """With the bytes that are not UTF-8 spelled out."""
    return path.encode(errors="surrogateescape").decode(errors="backslashreplace")


def _failure(path: str, error: Exception, outlast_bugs: bool) -> Failure:
    """An error that concerns more than this one font is raised again."""
    is_bug = isinstance(error, Bug) or not isinstance(error, KernlintError | OSError | MemoryError)
    if not (isinstance(error, FontError | OSError | MemoryError) or (is_bug and outlast_bugs)):
        raise error
    return Failure(_shown(path), _shown(explained(error)))


def _prepare_worker(masters: int, outputs: tuple[Path, ...]) -> None:
    workload.masters, workload.threads = masters, 1
    protect(outputs)


@lru_cache(maxsize=2)  # a file's jobs are consecutive
def opened(path: str) -> Family:
    return open_family(Path(path))


@lru_cache(maxsize=1)
def _fixability(family: Family) -> Fixability:
    return Fixability(SourceFiles(Transaction([]), family))


def _attempt(job: Job, work: Callable[[Job], Outcome], outlast_bugs: bool) -> Outcome | Failure:
    if workload.masters > 1:
        gc.collect()  # the last master's arrays hang on a few cycles, too few to set off a collection
    try:
        return work(job)
    except Exception as error:
        return _failure(job.path, error, outlast_bugs)


def _check(job: Job) -> FontReport:
    family = opened(job.path)
    review = Review(family, family.choose(job.options.master)[job.place], job.options)
    if not job.before:
        return review.report(job.path, _fixability(family))
    _ = review.shortlist  # so that an error below can only be the old font's
    try:
        return review.report(job.path, _fixability(family), opened(str(job.before)))
    except FontError as error:
        review.inspection.master.note(
            f"all findings count as new: at {job.options.since} the font could not be read ({error})"
        )
        return review.report(job.path, _fixability(family))

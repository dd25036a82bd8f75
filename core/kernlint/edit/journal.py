"""The record of a write to several files, kept while they change places, so that it can be finished or undone."""

import hashlib
import json
import os
import shlex
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from kernlint.edit.staging import locked, signals_held, temporary, write_whole
from kernlint.errors import FontError
from kernlint.wording import count

NAME = ".kernlint-journal"
VERSION = 1


class Step(NamedTuple):
    """The digests of a file before and after, whose contents wait beside it. `old` is None for a new file."""

    file: Path
    old: str | None
    new: str


@dataclass(frozen=True)
class Journal:
    copies: list[Path]
    """Each source has one, so that it is seen however the source is reached."""
    steps: list[Step]

    @classmethod
    def read(cls, file: Path) -> "Journal":
        def path(relative: str) -> Path:
            return Path(os.path.normpath(file.parent / relative))

        try:
            stored = json.loads(file.read_bytes())
            if stored["version"] != VERSION:
                raise FontError(f"{file} is from a newer kernlint; upgrade to read it")
            copies = [copy for copy in map(path, stored["copies"]) if copy.name.endswith(NAME)]
            return cls([*copies, file], [Step(path(name), old, new) for name, old, new in stored["steps"]])
        except (ValueError, TypeError, KeyError) as error:
            raise FontError(f"{file} is damaged; delete it to keep the font as it is") from error

    def write(self) -> None:
        for copy in self.copies:
            stored = {
                "version": VERSION,
                "copies": [os.path.relpath(other, copy.parent) for other in self.copies],
                "steps": [(os.path.relpath(file, copy.parent), old, new) for file, old, new in self.steps],
            }
            write_whole(copy, json.dumps(stored).encode())

    def settle(self, finish: bool) -> tuple[list[Path], list[Path]]:
        """Makes the files all new, or all old. Returns those that changed, and those left because they were edited."""
        role = "new" if finish else "old"
        present = {step: digest_of(step.file) for step in self.steps}
        edited = [step.file for step in self.steps if present[step] not in (step.old, step.new)]
        due = {
            step.file: getattr(step, role) for step in self.steps if present[step] == (step.old if finish else step.new)
        }
        for file, wanted in due.items():
            if wanted and digest_of(temporary(file, role)) != wanted:
                raise FontError(
                    f"the {role} content of {file} is gone; use {'--undo' if finish else '--finish'}, "
                    f"or delete each {NAME} file to keep the font as it is"
                )
        for file, wanted in due.items():
            if wanted:
                os.replace(temporary(file, role), file)
            else:
                file.unlink()
        return list(due), edited

    def discard(self) -> None:
        """The journal goes first: while it is there, so is all that it needs."""
        waiting = [temporary(step.file, role) for step in self.steps for role in ("new", "old")]
        for file in filter(os.path.lexists, (*self.copies, *waiting)):
            os.unlink(file)


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def digest_of(file: Path) -> str | None:
    return digest(file.read_bytes()) if file.is_file() else None


def journal_of(source: Path) -> Path:
    source = Path(os.path.realpath(source))
    return source / NAME if os.path.isdir(source) else source.with_name(f".{source.name}{NAME}")


def refuse_half_written(sources: Iterable[Path]) -> None:
    for source in sources:
        if os.path.lexists(journal_of(source)):
            raise FontError(
                "a write was cut short, so the font may be half changed; "
                f"run `kernlint recover {shlex.quote(str(source))}` with --finish or --undo"
            )


def recover(sources: Iterable[Path], finish: bool) -> list[str]:
    """Returns the lines that tell what was done."""
    told = []
    for file in filter(os.path.lexists, map(journal_of, sources)):
        journal = Journal.read(file)
        with locked(step.file.parent for step in journal.steps), signals_held():
            if not file.exists():  # its writer was still at work, and has finished
                continue
            changed, edited = journal.settle(finish)
            journal.discard()
        told += [f"Left {path} as it is: it has been edited since." for path in edited]
        told.append(f"{'Finished' if finish else 'Undid'} the write, and changed {count(len(changed), 'file')}.")
    return told or ["No write was cut short."]

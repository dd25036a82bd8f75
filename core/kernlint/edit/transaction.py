"""Writes several files so that a failure, a signal or a kill loses nothing."""

import difflib
import io
import os
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from kernlint.edit.journal import Journal, Step, digest, digest_of, journal_of, refuse_half_written
from kernlint.edit.staging import is_temporary, locked, signals_held, stage, stage_link, temporary
from kernlint.errors import KernlintError
from kernlint.formats.package import archive_root

Inode = tuple[int, int]
Stamp = tuple[Inode, int, int]


@dataclass
class Content:
    path: Path
    """The first by which it was reached."""
    old: bytes | None
    new: bytes | None


class Transaction:
    """Made before the sources are read, so that it can tell whether they have changed since.

    Paths that lead to one file, by symbolic or hard links, share its content.
    """

    def __init__(self, watched: Iterable[Path]) -> None:
        self._watched = list(watched)
        refuse_half_written(self._watched)
        self._stamps = self._stamp_all()
        self._by_path: dict[Path, Content] = {}
        self._by_identity: dict[tuple[Inode | Path, str], Content] = {}

    def read(self, path: Path) -> bytes | None:
        """A path may lead into a .ufoz. None if there is no such file."""
        return self._content(path).new

    def write(self, path: Path, data: bytes) -> None:
        self._content(path).new = data

    @property
    def changed(self) -> list[Path]:
        return [content.path for content in self._by_identity.values() if content.new != content.old]

    def diff(self) -> Iterator[str]:
        for path in self.changed:
            content = self._content(path)
            old, new = ((data or b"").decode(errors="replace").splitlines() for data in (content.old, content.new))
            yield from difflib.unified_diff(old, new, f"a/{path}", f"b/{path}", lineterm="")

    def commit(self) -> None:
        """Every file is first written in full beside its original; only then do they change places."""
        files = self._files()
        if not files:
            return
        folders = self._folders()
        with locked([*folders, *(name.parent for names in files for name in names)]), signals_held() as signals:
            refuse_half_written(self._watched)
            steps = [Step(name, digest_of(name), digest(data)) for names, data in files.items() for name in names]
            journal = Journal(self._journal_copies() if len(steps) > 1 else [], steps)
            try:
                for names, data in files.items():
                    _prepare(names, data)
                    if signals:
                        raise KernlintError("interrupted; nothing was written")
                self._refuse_if_changed()
            except BaseException:
                journal.discard()
                raise
            _exchange(journal)
            for folder in (folder for folder in folders if os.access(folder, os.W_OK)):
                for name in filter(is_temporary, os.listdir(folder)):  # of a run that was killed while it prepared
                    (folder / name).unlink()

    def _content(self, path: Path) -> Content:
        if path not in self._by_path:
            file, member = _file_and_member(path)
            identity = _identity(file), member
            if identity not in self._by_identity:
                data = _read(file, member)
                self._by_identity[identity] = Content(path, data, data)
            self._by_path[path] = self._by_identity[identity]
        return self._by_path[path]

    def _files(self) -> dict[tuple[Path, ...], bytes]:
        """The new content of each file, by all the names that it has in the sources."""
        names: dict[Inode | Path, set[Path]] = {}
        members: dict[Inode | Path, dict[str, bytes]] = {}
        for path, content in self._by_path.items():
            if content.new is not None and content.new != content.old:
                file, member = _file_and_member(path)
                names.setdefault(identity := _identity(file), set()).add(file.resolve())
                members.setdefault(identity, {})[member] = content.new
        for name, (inode, *_) in self._stamps.items():
            if inode in names:
                names[inode].add(Path(name).resolve())
        return {
            tuple(sorted(names[identity])): own[""] if "" in own else _rezipped(min(names[identity]), own)
            for identity, own in members.items()
        }

    def _journal_copies(self) -> list[Path]:
        return [copy for copy in dict.fromkeys(map(journal_of, self._watched)) if os.access(copy.parent, os.W_OK)]

    def _folders(self) -> list[Path]:
        return [folder for path in self._watched for folder in (path, path / "glyphs") if folder.is_dir()]

    def _stamp_all(self) -> dict[str, Stamp]:
        files = [str(path) for path in self._watched if path.is_file()]
        for folder in self._folders():
            files += [entry.path for entry in os.scandir(folder) if entry.is_file() and not is_temporary(entry.name)]
        return {file: ((x.st_dev, x.st_ino), x.st_mtime_ns, x.st_size) for file in files if (x := os.stat(file))}

    def _refuse_if_changed(self) -> None:
        if changed := self._stamp_all().items() ^ self._stamps.items():
            raise KernlintError(f"{min(changed)[0]} changed while kernlint was working; nothing was written")


def _prepare(names: tuple[Path, ...], data: bytes) -> None:
    """Puts the new content and the old beside each of a file's names."""
    first = names[0]
    # Replacing a file needs no right to write it, so a read-only one has to be refused here.
    if first.exists() and not (os.access(first, os.W_OK) and first.stat().st_mode & 0o222):
        raise KernlintError(f"{first} is read-only; nothing was written")
    try:
        staged = stage(first, data)
        for name in names[1:]:
            stage_link(staged, name)
        for name in filter(Path.exists, names):
            stage_link(name, name, "old")
    except OSError as error:
        raise KernlintError(f"{first}: {error.strerror}; nothing was written") from error


def _exchange(journal: Journal) -> None:
    file = journal.steps[0].file
    try:
        journal.write()
        for file, _, _ in journal.steps:
            os.replace(temporary(file), file)
    except OSError as error:
        try:
            journal.settle(finish=False)
        except OSError:
            raise KernlintError(
                f"{file}: {error.strerror}; the font is half changed, so run `kernlint recover` on it"
            ) from error
        journal.discard()
        raise KernlintError(f"{file}: {error.strerror}; nothing was written") from error
    journal.discard()


def _identity(file: Path) -> Inode | Path:
    status = file.stat() if file.exists() else None
    # Some network volumes number no file.
    return (status.st_dev, status.st_ino) if status and status.st_ino else file.resolve()


def _file_and_member(path: Path) -> tuple[Path, str]:
    """The member is empty unless the path leads into an archive."""
    archive = next((parent for parent in path.parents[:2] if parent.is_file()), None)
    return (archive, path.relative_to(archive).as_posix()) if archive else (path, "")


def _read(file: Path, member: str) -> bytes | None:
    try:
        if not member:
            return file.read_bytes()
        with zipfile.ZipFile(file) as archive:
            return archive.read(archive_root(archive) + member)
    except (FileNotFoundError, KeyError):
        return None


def _rezipped(archive: Path, members: dict[str, bytes]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(archive) as old, zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as new:
        waiting = {archive_root(old) + name: content for name, content in members.items()}
        for member in old.infolist():
            new.writestr(member, waiting.pop(member.filename, b"") or old.read(member))
        for name, content in waiting.items():
            new.writestr(name, content)
    return data.getvalue()

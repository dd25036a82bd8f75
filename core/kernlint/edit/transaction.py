"""Writes several files so that a failure or a kill loses nothing."""

import difflib
import io
import os
import shutil
import signal
import tempfile
import threading
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from kernlint.errors import KernlintError
from kernlint.formats.package import archive_root

Stamp = tuple[int, int, int]


class Transaction:
    """Made before the sources are read, so that it can tell whether they have changed since."""

    def __init__(self, watched: Iterable[Path]) -> None:
        self._watched = list(watched)
        self._stamps = self._stamp_all()
        self._read: dict[Path, bytes | None] = {}
        self._written: dict[Path, bytes] = {}

    def read(self, path: Path) -> bytes | None:
        """A path may lead into a .ufoz. None if there is no such file."""
        if path not in self._read:
            archive = _archive_of(path)
            try:
                if archive:
                    with zipfile.ZipFile(archive) as opened:
                        self._read[path] = opened.read(archive_root(opened) + path.relative_to(archive).as_posix())
                else:
                    self._read[path] = path.read_bytes()
            except (FileNotFoundError, KeyError):
                self._read[path] = None
        return self._written.get(path, self._read[path])

    def write(self, path: Path, data: bytes) -> None:
        self.read(path)
        self._written[path] = data

    @property
    def changed(self) -> list[Path]:
        return [path for path, data in self._written.items() if data != self._read[path]]

    def diff(self) -> Iterator[str]:
        for path in self.changed:
            old, new = (
                (data or b"").decode(errors="replace").splitlines() for data in (self._read[path], self._written[path])
            )
            yield from difflib.unified_diff(old, new, f"a/{path}", f"b/{path}", lineterm="")

    def commit(self) -> None:
        """Every file is first written in full beside its original; only then do they change places."""
        staged: dict[Path, Path] = {}
        target = None
        try:
            for target, data in self._files().items():
                staged[target] = _stage(target, data)
            stamps = self._stamp_all(ignore=set(staged.values()))
            if changed := sorted(
                path for path in stamps.keys() | self._stamps.keys() if stamps.get(path) != self._stamps.get(path)
            ):
                raise KernlintError(f"{changed[0]} changed while kernlint was working; nothing was written")
            with _uninterrupted():
                for target, temporary in staged.items():
                    os.replace(temporary, target)
        except OSError as error:
            done = [str(path) for path, temporary in staged.items() if not temporary.exists()]
            raise KernlintError(
                f"{target}: {error.strerror}; " + (f"only {', '.join(done)} changed" if done else "nothing was written")
            ) from error
        finally:
            for temporary in staged.values():
                temporary.unlink(missing_ok=True)

    def _files(self) -> dict[Path, bytes]:
        files, archives = {}, dict[Path, dict[str, bytes]]()
        for path in self.changed:
            if archive := _archive_of(path):
                archives.setdefault(archive, {})[path.relative_to(archive).as_posix()] = self._written[path]
            else:
                files[path.resolve()] = self._written[path]
        return files | {archive.resolve(): _rezipped(archive, members) for archive, members in archives.items()}

    def _stamp_all(self, ignore: set[Path] | None = None) -> dict[str, Stamp]:
        skipped = {path.name for path in ignore or ()}
        files = [str(path) for path in self._watched if path.is_file()]
        for folder in (part for path in self._watched for part in (path, path / "glyphs") if part.is_dir()):
            files += [entry.path for entry in os.scandir(folder) if entry.is_file() and entry.name not in skipped]
        return {file: (stat.st_mtime_ns, stat.st_size, stat.st_ino) for file in files if (stat := os.stat(file))}


def _archive_of(path: Path) -> Path | None:
    return next((parent for parent in path.parents[:2] if parent.is_file()), None)


def _rezipped(archive: Path, members: dict[str, bytes]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(archive) as old, zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as new:
        waiting = {archive_root(old) + name: content for name, content in members.items()}
        for member in old.infolist():
            new.writestr(member, waiting.pop(member.filename, b"") or old.read(member))
        for name, content in waiting.items():
            new.writestr(name, content)
    return data.getvalue()


def _stage(target: Path, data: bytes) -> Path:
    # Replacing a file needs no right to write it, so a read-only one has to be refused here.
    if target.exists() and not (os.access(target, os.W_OK) and target.stat().st_mode & 0o222):
        raise KernlintError(f"{target} is read-only; nothing was written")
    handle, name = tempfile.mkstemp(prefix=".kernlint-", suffix=".tmp", dir=target.parent)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, name)
        else:
            os.chmod(name, target.parent.stat().st_mode & 0o666)
    except BaseException:
        os.unlink(name)
        raise
    return Path(name)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Holds back Ctrl-C and a polite kill, so that a change to several files is made whole."""
    held: list[int] = []
    signals = (signal.SIGINT, signal.SIGTERM) if threading.current_thread() is threading.main_thread() else ()
    handlers = {number: signal.signal(number, lambda number, _: held.append(number)) for number in signals}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for caught in held:
            signal.raise_signal(caught)

"""A file's new content is written in full beside it, and only then takes its place."""

import hashlib
import os
import signal
import stat
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

PREFIX, SUFFIX = ".kernlint-", ".tmp"
# These cannot be caught, come again at once if they are, or do not end a process.
NEVER_HELD = "KILL STOP SEGV BUS FPE ILL CHLD CONT INFO TSTP TTIN TTOU URG WINCH"


def temporary(target: Path, role: str = "new") -> Path:
    """The same in every run, so that what a killed one left can be found."""
    return target.with_name(f"{PREFIX}{hashlib.sha256(os.fsencode(target.name)).hexdigest()[:16]}-{role}{SUFFIX}")


def is_temporary(name: str) -> bool:
    return name.startswith(PREFIX) and name.endswith(SUFFIX)


def stage(target: Path, data: bytes, role: str = "new") -> Path:
    """The copy has the target's owner, group and permissions; for a new file, those of its folder."""
    staged, is_new = temporary(target, role), not target.exists()
    model = (target.parent if is_new else target).stat()
    staged.unlink(missing_ok=True)
    with open(staged, "xb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    if sys.platform != "win32":
        for owner in (-1, model.st_uid):  # anyone may choose among their own groups; only root gives a file away
            with suppress(OSError):
                os.chown(staged, owner, model.st_gid, follow_symlinks=False)
    staged.chmod(model.st_mode & 0o666 if is_new else stat.S_IMODE(model.st_mode))
    return staged


def stage_link(existing: Path, target: Path, role: str = "new") -> None:
    """A second name for `existing`, or a copy where the file system has no hard links."""
    temporary(target, role).unlink(missing_ok=True)
    try:
        os.link(existing, temporary(target, role))
    except OSError:
        stage(target, existing.read_bytes(), role)


def write_whole(target: Path, data: bytes) -> None:
    with signals_held():
        try:
            os.replace(stage(target, data), target)
        finally:
            temporary(target).unlink(missing_ok=True)


@contextmanager
def signals_held() -> Iterator[list[int]]:
    """Holds back every signal that would end the process until the block is over. Gives those that have come."""
    held: list[int] = []
    never = {getattr(signal, f"SIG{name}", None) for name in NEVER_HELD.split()}
    numbers = signal.valid_signals() - never if threading.current_thread() is threading.main_thread() else ()
    handlers = {
        number: signal.signal(number, lambda number, _: held.append(number))
        for number in numbers
        if signal.getsignal(number) not in (signal.SIG_IGN, None)
    }
    try:
        yield held
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for caught in held:
            signal.raise_signal(caught)


@contextmanager
def locked(folders: Iterable[Path]) -> Iterator[None]:
    """Waits until no other kernlint is writing in these folders."""
    with ExitStack() as handles:
        if sys.platform != "win32":
            import fcntl

            for folder in sorted({folder.resolve() for folder in folders}):
                with suppress(OSError):  # network volumes may have no locks
                    handle = os.open(folder, os.O_RDONLY)
                    handles.callback(os.close, handle)
                    fcntl.flock(handle, fcntl.LOCK_EX)
        yield

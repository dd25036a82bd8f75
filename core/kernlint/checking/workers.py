"""Runs jobs in other processes, which never outlive this one. One that dies costs only the job that it had."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, TypeVar, cast

Job = TypeVar("Job")
Outcome = TypeVar("Outcome")


@dataclass(frozen=True)
class Died:
    status: int

    def __str__(self) -> str:
        if self.status >= 0:
            return f"ended with status {self.status}"
        return f"was ended by signal {-self.status}" + (", perhaps for lack of memory" if self.status == -9 else "")


def in_workers(
    task: Callable[[Job], Outcome],
    jobs: Sequence[Job],
    workers: int,
    prepare: Callable[[], None],
    done: Callable[[], object],
) -> list[Outcome | Died]:
    """The outcomes, in the jobs' order. What a task raises is raised here."""
    from multiprocessing.connection import wait

    context: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    waiting, outcomes = deque(range(len(jobs))), dict[int, Outcome | Died]()
    processes: dict[Any, Any] = {}
    busy: dict[Any, int] = {}

    def start() -> Any:
        own_end, far_end = context.Pipe()
        process = context.Process(target=_work, args=(far_end, task, prepare), daemon=True)
        with _interrupts_blocked():
            process.start()
            processes[own_end] = process
        far_end.close()
        return own_end

    try:
        while waiting or busy:
            while waiting and len(busy) < workers:
                connection = next((idle for idle in processes if idle not in busy), None) or start()
                busy[connection] = waiting.popleft()
                with suppress(OSError):  # its death is seen below
                    connection.send(jobs[busy[connection]])
            connection = cast(Any, wait(list(busy))[0])
            try:
                outcome = connection.recv()
            except (EOFError, OSError):
                process = processes.pop(connection)
                process.join()
                outcome = Died(process.exitcode)
            if isinstance(outcome, BaseException):
                raise outcome
            outcomes[busy.pop(connection)] = outcome
            done()
    finally:
        for process in processes.values():
            process.kill()
        for process in processes.values():
            process.join()
    return [outcomes[place] for place in range(len(jobs))]


@contextmanager
def _interrupts_blocked() -> Iterator[None]:
    """A worker inherits this, so that Ctrl-C cannot reach it while it starts."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _work(connection: Any, task: Callable[[Any], object], prepare: Callable[[], None]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to answer
    threading.Thread(target=_end_with_parent, daemon=True).start()
    prepare()
    with suppress(EOFError, OSError):  # the parent has gone
        while True:
            job = connection.recv()
            try:
                outcome = task(job)
            except BaseException as error:
                outcome = error
            connection.send(outcome)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)

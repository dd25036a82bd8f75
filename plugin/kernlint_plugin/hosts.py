"""A main thread for editors that have no event loop to lend."""

from __future__ import annotations

import queue
from typing import Callable

from kernlint_plugin.panel import Panel


class WaitingHost:
    """Runs the panel's work until it has an answer to show."""

    def __init__(self) -> None:
        self._work: queue.Queue[Callable[[], object]] = queue.Queue()

    def soon(self, work: Callable[[], object]) -> None:
        self._work.put(work)

    def later(self, _seconds: float, work: Callable[[], object]) -> None:
        self._work.put(work)

    def step(self) -> None:
        self._work.get()()

    def settle(self, panel: Panel) -> None:
        while panel.busy or not self._work.empty():
            self.step()

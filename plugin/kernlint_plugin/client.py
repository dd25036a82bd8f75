"""The engine as a child process. Threads do the waiting; every answer arrives on the main thread."""

from __future__ import annotations

import json
import os
import queue
import subprocess
import threading
from contextlib import suppress
from functools import partial
from typing import Callable

from kernlint_plugin.editor import Data, Host

PROTOCOL = 1
REINSTALL = "Run `kernlint install` for this editor again, then restart the editor."


class Client:
    def __init__(self, command: list[str], host: Host, on_failure: Callable[[str], None]) -> None:
        self._host, self._on_failure = host, on_failure
        self._waiting: dict[int, Callable[[Data], None]] = {}
        self._outbox: queue.Queue[Data | None] = queue.Queue()
        self._count, self._closed, self._has_greeted, self._last_words = 0, False, False, ""
        environment = {
            key: value
            for key, value in os.environ.items()
            if key not in ("PYTHONHOME", "PYTHONPATH", "PYTHONEXECUTABLE")
        }
        try:
            self.process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE, env=environment
            )
        except OSError as error:
            cause = (
                "is missing from" if isinstance(error, FileNotFoundError) else f"cannot be run ({error.strerror}) from"
            )
            host.soon(partial(self._fail, f"The engine {cause} {command[0]}. {REINSTALL}"))
            return
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()
        for work in (self._write, self._read):
            threading.Thread(target=work, daemon=True).start()

    def ask(self, request: Data, on_answer: Callable[[Data], None]) -> None:
        self._count += 1
        self._waiting[self._count] = on_answer
        self._outbox.put({"id": self._count, **request})

    def close(self) -> None:
        """The engine ends when its input does."""
        self._closed = True
        self._outbox.put(None)

    def _write(self) -> None:
        assert self.process.stdin
        with suppress(OSError), self.process.stdin as requests:  # the reader reports a dead engine
            for request in iter(self._outbox.get, None):
                requests.write(json.dumps(request).encode() + b"\n")
                requests.flush()

    def _listen(self) -> None:
        assert self.process.stderr
        with self.process.stderr as complaints:
            for line in complaints:
                self._last_words = line.decode(errors="replace").strip() or self._last_words

    def _read(self) -> None:
        assert self.process.stdout
        with self.process.stdout as answers, suppress(ValueError):
            for line in answers:
                self._host.soon(partial(self._receive, json.loads(line)))
        self._listener.join(2)
        self.process.kill()
        self.process.wait()
        cause = f" ({self._last_words})" if self._last_words else ""
        self._host.soon(partial(self._stopped, cause))

    def _stopped(self, cause: str) -> None:
        if self._has_greeted:
            self._fail(f"The engine stopped{cause}. Restart it; if it stops again, reinstall kernlint.")
        else:
            self._fail(f"The engine could not start{cause}. Install kernlint again. {REINSTALL}")

    def _receive(self, message: Data) -> None:
        self._has_greeted = True
        if message.get("protocol", PROTOCOL) != PROTOCOL:
            self._fail(
                "The engine's version differs from this panel's. Run `kernlint install` again, and restart the editor."
            )
        elif not self._closed and message.get("id") in self._waiting:
            self._waiting.pop(message["id"])(message)

    def _fail(self, message: str) -> None:
        if not self._closed:
            self.close()
            self._on_failure(message)

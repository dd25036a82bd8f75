"""A progress line on a terminal, for runs long enough to need one."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

DELAY, TICK = 0.7, 0.2  # seconds


@contextmanager
def progress(total: int) -> Iterator[Callable[[], object]]:
    """Gives the function to call as each master is done."""
    if not sys.stderr.isatty():
        yield lambda: None
        return
    from tqdm import tqdm

    finished = threading.Event()
    layout = "Checking {bar:20} {n}/{total} masters, {elapsed}"
    with tqdm(total=total, bar_format=layout, delay=DELAY, leave=False, miniters=0) as bar:

        def tick() -> None:
            while not finished.wait(TICK):
                bar.update(0)

        clock = threading.Thread(target=tick, daemon=True)
        clock.start()
        try:
            yield bar.update
        finally:
            finished.set()
            clock.join()

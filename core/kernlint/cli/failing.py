"""However a command fails, it ends with one line and a status that is not mistaken for findings."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

from kernlint.cli.common import CANNOT_CHECK, INTERRUPTED, complain
from kernlint.errors import explained
from kernlint.formats.overwriting import OutputIsRead


@contextmanager
def failing_plainly() -> Iterator[None]:
    try:
        yield
    except (click.ClickException, click.exceptions.Exit):
        raise
    except KeyboardInterrupt:
        raise click.exceptions.Exit(INTERRUPTED) from None
    except (Exception, OutputIsRead) as error:
        complain(explained(error) if isinstance(error, Exception) else str(error))
        _drop_unwritable_output()
        raise click.exceptions.Exit(CANNOT_CHECK) from None


def _drop_unwritable_output() -> None:
    """Python would try again on its way out, and change the status."""
    for stream in filter(None, (sys.__stdout__, sys.__stderr__)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())

"""The `kernlint` command. Heavy modules are imported inside the commands, so that help is instant."""

import atexit
import gc
import logging
import os
from typing import Any

import click

from kernlint.cli.accept import accept
from kernlint.cli.check import check
from kernlint.cli.diff import diff
from kernlint.cli.editors import install, serve
from kernlint.cli.explain import explain
from kernlint.cli.failing import failing_plainly
from kernlint.cli.fix import fix
from kernlint.cli.recover import recover
from kernlint.cli.rules import rules
from kernlint.cli.suggest import suggest


class Commands(click.Group):
    """Runs `check` unless the first argument names another command."""

    def parse_args(self, context: click.Context, arguments: list[str]) -> list[str]:
        named = bool(arguments) and arguments[0] in (*self.commands, "--help", "-h", "--version")
        return super().parse_args(context, arguments if named else ["check", *arguments])

    def make_context(self, *arguments: Any, **settings: Any) -> click.Context:
        with failing_plainly():  # help and the version are printed from here
            return super().make_context(*arguments, **settings)

    def invoke(self, context: click.Context) -> None:
        with failing_plainly():
            super().invoke(context)

    def format_options(self, context: click.Context, formatter: click.HelpFormatter) -> None:
        check.format_options(context, formatter)
        self.format_commands(context, formatter)


@click.group(
    cls=Commands,
    commands=[check, diff, explain, accept, fix, suggest, recover, rules, install, serve],
    subcommand_metavar="[PATH]... | COMMAND ...",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
@click.version_option(package_name="kernlint")
def main() -> None:
    """Lists the few pairs of a font that are worth a look.

    Exit status: 0 nothing at or above --fail-on, 1 findings at that level, 2 could not check.
    """
    # The matrices that numpy multiplies are small, and its threads would only compete with the models'.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(200_000)  # a font is a great many small objects, and hardly any of them are garbage
    atexit.register(gc.freeze)  # nor is it worth sorting them on the way out
    bytes(30_000_000)  # once glibc has freed a block this large, it reuses the memory of arrays instead of mapping more
    logging.disable(logging.WARNING)  # font libraries remark on things that are no concern of a check

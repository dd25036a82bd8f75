"""`kernlint accept PATH ID...`"""

from pathlib import Path

import click

from kernlint.cli.common import (
    decisions_option,
    languages_option,
    master_option,
    naming,
    read_text,
    say,
    text_option,
    with_decisions,
)
from kernlint.config.options import Options
from kernlint.errors import KernlintError
from kernlint.wording import count


@click.command()
@click.argument("path")
@click.argument("ids", nargs=-1, metavar="[ID]...")
@click.option("--all", "everything", is_flag=True, help="Accept all that is listed, to adopt kernlint on an old font.")
@click.option("--reason", default="", metavar="TEXT", help="Why; it is kept with the record.")
@click.option("--prune", is_flag=True, help="Remove the records that have lapsed.")
@click.option("--built", multiple=True, metavar="FONT", help="As in the check that gave the findings.")
@decisions_option
@text_option
@languages_option
@master_option
def accept(
    path: str,
    ids: tuple[str, ...],
    everything: bool,
    reason: str,
    prune: bool,
    built: tuple[str, ...],
    decisions: Path | None,
    text: Path | None,
    languages: tuple[str, ...],
    master: str | None,
) -> None:
    """Record findings as deliberate, so that they are not listed again."""
    ids = with_decisions(ids, decisions, "accept")
    if not (ids or everything or prune) or (ids and everything):
        raise click.UsageError("give the ids of findings, or --all, or --prune")
    if reason.encode(errors="replace").decode() != reason:
        raise KernlintError("the reason is not UTF-8 text")
    from kernlint.accepting import storing
    from kernlint.checking.preparing import options_for, validate
    from kernlint.checking.settling import accept_by_id
    from kernlint.edit.journal import refuse_half_written
    from kernlint.formats.opening import open_family

    given = Options(languages=languages, text=read_text(text) if text else None, master=master, built=built)
    validate(given)
    with naming(path):
        family, options = open_family(Path(path)), options_for(Path(path), given)
        refuse_half_written([Path(path), *family.sources])
        if ids or everything:
            added = accept_by_id(family, ids or None, options, reason)
            say(
                [f"Accepted {count(number, 'finding')} in {file}" for file, number in added.items()]
                or ["Nothing to accept."]
            )
        if prune:
            say([f"Pruned {count(storing.prune(family), 'record')}."])

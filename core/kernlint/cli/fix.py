"""`kernlint fix PATH ID...`"""

from pathlib import Path

import click

from kernlint.cli.common import (
    complain,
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
@click.argument("ids", nargs=-1, metavar="[ID[=VALUE]]...")
@click.option("--tidy", is_flag=True, help="Make only clean-ups that change no pair's value.")
@click.option("--diff", is_flag=True, help="Show the changes, and write nothing.")
@decisions_option
@text_option
@languages_option
@master_option
def fix(
    path: str,
    ids: tuple[str, ...],
    tidy: bool,
    diff: bool,
    decisions: Path | None,
    text: Path | None,
    languages: tuple[str, ...],
    master: str | None,
) -> None:
    """Apply findings' suggestions to a source. ID=-75 uses your own value."""
    ids = with_decisions(ids, decisions, "fix")
    if bool(ids) == tidy:
        raise click.UsageError("give either the ids of findings or --tidy")
    from kernlint.checking.preparing import options_for, validate
    from kernlint.checking.settling import fixes_by_id
    from kernlint.edit.fixing import read_requests
    from kernlint.edit.sources import open_for_editing
    from kernlint.edit.tidying import plan_tidying

    validate(given := Options(languages=languages, text=read_text(text) if text else None, master=master))
    with naming(path):
        family, sources = open_for_editing(Path(path))
        if tidy:
            edits, told = plan_tidying(family, master)
        else:
            edits, told, refused = fixes_by_id(family, sources, read_requests(ids), options_for(Path(path), given))
            if refused:
                for line in refused:
                    complain(f"{path}: {line}")
                raise KernlintError("nothing was written")
        sources.apply(edits)
    if diff:
        say(sources.files.diff())
        if not sources.files.changed:
            click.echo("Nothing would change.", err=True)
        return
    sources.files.commit()
    say([*told, f"Changed {count(len(sources.files.changed), 'file')}."])

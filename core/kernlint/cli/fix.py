"""`kernlint fix PATH ID...`"""

from pathlib import Path

import click

from kernlint.cli.common import complain, master_option, naming, say
from kernlint.config.options import Options
from kernlint.errors import KernlintError
from kernlint.wording import count


@click.command()
@click.argument("path")
@click.argument("ids", nargs=-1, metavar="[ID[=VALUE]]...")
@click.option("--tidy", is_flag=True, help="Make only clean-ups that change no pair's value.")
@click.option("--diff", is_flag=True, help="Show the changes, and write nothing.")
@master_option
def fix(path: str, ids: tuple[str, ...], tidy: bool, diff: bool, master: str | None) -> None:
    """Apply findings' suggestions to a source. ID=-75 uses your own value."""
    if bool(ids) == tidy:
        raise click.UsageError("give either the ids of findings or --tidy")
    from kernlint.checking.lookup import find_by_id, not_found
    from kernlint.checking.preparing import options_for
    from kernlint.edit.fixing import plan_fixes, read_requests
    from kernlint.edit.sources import open_for_editing
    from kernlint.edit.tidying import plan_tidying

    with naming(path):
        family, sources = open_for_editing(Path(path))
        if tidy:
            edits, told = plan_tidying(family, master)
        else:
            wanted = read_requests(ids)
            found, unknown = find_by_id(family, list(wanted), options_for(Path(path), Options(master=master)))
            edits, told, refused = plan_fixes(family, sources, wanted, found)
            refused += [not_found(unknown)] if unknown else []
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

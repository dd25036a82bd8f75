"""`kernlint recover PATH --finish|--undo`"""

from pathlib import Path

import click

from kernlint.cli.common import naming, say


@click.command()
@click.argument("path", type=click.Path(exists=True, path_type=Path))
@click.option("--finish", is_flag=True, help="Write the files that were still to be written.")
@click.option("--undo", is_flag=True, help="Put back the files that were already written.")
def recover(path: Path, finish: bool, undo: bool) -> None:
    """Finish or undo a write that was cut short. Files edited since are left alone."""
    if finish == undo:
        raise click.UsageError("give either --finish or --undo")
    from kernlint.edit import journal
    from kernlint.formats.discovery import find_fonts, is_folder_of_fonts
    from kernlint.formats.opening import open_family

    with naming(str(path)):
        fonts = list(map(Path, find_fonts(str(path)).paths)) if is_folder_of_fonts(str(path)) else [path]
        masters = open_family(path).sources if path.suffix.lower() == ".designspace" else ()
        say(journal.recover([*fonts, *masters], finish))

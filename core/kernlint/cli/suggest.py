"""`kernlint suggest PATH`"""

from pathlib import Path

import click

from kernlint.cli.common import check_output, languages_option, master_option, naming, output_option, show
from kernlint.cli.reporting import render
from kernlint.config.options import DEVICES, Options
from kernlint.formats.suffixes import COMPILED_SUFFIXES
from kernlint.wording import count


@click.command()
@click.argument("path")
@click.option("--spacing", is_flag=True, help="Propose sidebearings instead, from your n, o, H and O.")
@click.option("--write", is_flag=True, help="Write the listed proposals into the source.")
@click.option(
    "--format", "form", type=click.Choice(["text", "json", "html"]), default="text", help="The report's form."
)
@output_option
@click.option(
    "--top",
    type=click.IntRange(min=1),
    metavar="N",
    help="List only the N least certain, with the groups that they need.",
)
@master_option
@languages_option
@click.option("--device", type=click.Choice(DEVICES), default="auto", help="Where the models run.")
def suggest(
    path: str,
    spacing: bool,
    write: bool,
    form: str,
    output: Path | None,
    top: int | None,
    master: str | None,
    languages: tuple[str, ...],
    device: str,
) -> None:
    """Propose the kerning that a font lacks, least certain first."""
    from kernlint.checking.preparing import options_for, validate
    from kernlint.edit.sources import open_for_editing
    from kernlint.formats.opening import open_family
    from kernlint.propose.proposals import plan_proposals, propose

    check_output(output)
    validate(options := Options(top=top, master=master, languages=languages, device=device))
    with naming(path):
        only_shown = not write and Path(path).suffix.lower() in COMPILED_SUFFIXES
        family, sources = (open_family(Path(path)), None) if only_shown else open_for_editing(Path(path))
        result, listed = propose(path, family, sources, options_for(Path(path), options), spacing)
        if sources and write:
            sources.apply(plan_proposals(family, sources, listed))
    # A proof is drawn from the font as it was, and a list that cannot be shown is not written.
    show(render(result, form), output)
    if sources and write:
        sources.files.commit()
        written, changed = count(len(result.findings), "listed proposal"), count(len(sources.files.changed), "file")
        click.echo(f"Wrote {written}, and changed {changed}.", err=True)

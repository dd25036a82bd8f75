"""`kernlint suggest PATH`"""

from pathlib import Path
from typing import Any

import click

from kernlint.cli.common import (
    check_output,
    comma_list,
    decisions_option,
    languages_option,
    master_option,
    naming,
    output_option,
    pattern_list,
    show,
    with_decisions,
)
from kernlint.cli.reporting import as_arguments, render
from kernlint.config.options import DEVICES, Options
from kernlint.formats.suffixes import COMPILED_SUFFIXES
from kernlint.propose.steering import HANDS, Steering
from kernlint.wording import count


@click.command()
@click.argument("path")
@click.argument("ids", nargs=-1, metavar="[ID[=VALUE]]...")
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
@click.option("--scripts", multiple=True, callback=comma_list, metavar="LIST", help="Only these, as in Cyrl,Grek.")
@click.option("--glyphs", multiple=True, callback=pattern_list, metavar="PATTERNS", help="Only these, as in 'T,*.sc'.")
@click.option("--min-confidence", type=click.FloatRange(0, 100), metavar="PERCENT", help="Nothing less certain.")
@click.option("--min-size", type=click.FloatRange(0), metavar="UNITS", help="Nothing smaller.")
@click.option("--max-entries", type=click.IntRange(1), metavar="N", help="Only the N new entries that matter most.")
@click.option("--hand", type=click.Choice(list(HANDS)), help="Kern a fifth more, or a fifth less.")
@click.option("--ask", type=click.IntRange(1), metavar="N", help="List the N pairs that you should set yourself.")
@decisions_option
@master_option
@languages_option
@click.option("--device", type=click.Choice(DEVICES), default="auto", help="Where the models run.")
def suggest(
    path: str,
    ids: tuple[str, ...],
    write: bool,
    form: str,
    output: Path | None,
    top: int | None,
    decisions: Path | None,
    master: str | None,
    languages: tuple[str, ...],
    device: str,
    **steering: Any,
) -> None:
    """Propose the kerning that a font lacks, least certain first. With ids, only those proposals."""
    from kernlint.checking.preparing import options_for, validate
    from kernlint.edit.fixing import read_requests
    from kernlint.edit.sources import open_for_editing
    from kernlint.formats.opening import open_family
    from kernlint.propose.proposals import plan_proposals, propose

    check_output(output)
    validate(options := Options(top=top, master=master, languages=languages, device=device))
    given = {name: value for name, value in steering.items() if value is not None}
    wishes = Steering(**given, taken=read_requests(with_decisions(ids, decisions, "take")) or None)
    with naming(path):
        only_shown = not write and Path(path).suffix.lower() in COMPILED_SUFFIXES
        family, sources = (open_family(Path(path)), None) if only_shown else open_for_editing(Path(path))
        result, listed = propose(path, family, sources, options_for(Path(path), options), wishes)
        if sources and write:
            sources.apply(plan_proposals(family, sources, listed))
    # A proof is drawn from the font as it was, and a list that cannot be shown is not written.
    show(
        render(result, form, {"suggest": as_arguments(write=True, master=master, languages=languages, **given)}), output
    )
    if sources and write:
        sources.files.commit()
        written, changed = count(len(result.findings), "listed proposal"), count(len(sources.files.changed), "file")
        click.echo(f"Wrote {written}, and changed {changed}.", err=True)

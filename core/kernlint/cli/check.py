"""`kernlint PATH...`"""

import gc
from pathlib import Path

import click

from kernlint.cli.common import (
    CANNOT_CHECK,
    FOUND,
    check_output,
    comma_list,
    complain,
    languages_option,
    master_option,
    output_option,
    read_text,
    show,
    text_option,
)
from kernlint.cli.progress import progress
from kernlint.cli.reporting import FORMATS, as_arguments, render
from kernlint.config.options import DEVICES, FAIL_LEVELS, Options


@click.command()
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option("--format", "form", type=click.Choice(FORMATS), default="text", help="The report's form.")
@output_option
@click.option(
    "--summary",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Also append the report to this file, as Markdown.",
)
@click.option("--top", type=click.IntRange(min=1), metavar="N", help="List the N most suspect, however weak.")
@click.option("--select", multiple=True, callback=comma_list, metavar="RULES", help="Run only these rules.")
@click.option("--ignore", multiple=True, callback=comma_list, metavar="RULES", help="Leave these rules out.")
@click.option("--fail-on", type=click.Choice(FAIL_LEVELS), help="The level that gives status 1; error by default.")
@master_option
@languages_option
@text_option
@click.option("--built", multiple=True, metavar="FONT", help="Compare the source with this compiled font.")
@click.option("--since", metavar="REV", help="Only what is new since this git revision.")
@click.option("--device", type=click.Choice(DEVICES), default="auto", help="Where the models run.")
def check(
    paths: tuple[str, ...],
    form: str,
    output: Path | None,
    summary: Path | None,
    top: int | None,
    select: tuple[str, ...],
    ignore: tuple[str, ...],
    fail_on: str | None,
    master: str | None,
    languages: tuple[str, ...],
    text: Path | None,
    built: tuple[str, ...],
    since: str | None,
    device: str,
) -> None:
    """Check fonts, or the fonts in folders. This is the default command."""
    from kernlint.checking.batch import Batch
    from kernlint.checking.preparing import validate

    check_output(output, summary)
    proof_text = read_text(text) if text else None
    options = Options(top, select, ignore, languages, proof_text, master, built, device, since, fail_on)
    validate(options)
    gc.freeze()  # so that collections skip the imported modules
    batch = Batch(paths or ["."], options, outlast_bugs=True)
    with progress(len(batch.jobs)) as advance:
        result = batch.run(advance, parallel=True)
    for failure in result.failures:
        complain(f"{failure.path}: {failure.message}")
    repeated = as_arguments(text=text, languages=languages if text else (), master=master)
    show(
        render(result, form, {"fix": repeated, "accept": repeated + as_arguments(built=tuple(map(Path, built)))}),
        output,
    )
    if summary:
        show(render(result, "markdown"), summary, append=True)
    failed = any(font.fails for font in result.fonts)
    raise SystemExit(CANNOT_CHECK if result.failures else FOUND * failed)

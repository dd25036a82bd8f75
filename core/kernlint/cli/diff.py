"""`kernlint diff OLD NEW`"""

from pathlib import Path

import click

from kernlint.cli.common import CANNOT_CHECK, check_output, complain, master_option, output_option, show
from kernlint.cli.progress import progress
from kernlint.config.options import DEVICES, Options


@click.command()
@click.argument("paths", nargs=-1, metavar="OLD NEW | [PATH]... --since REV")
@click.option("--since", metavar="REV", help="Compare fonts, or the fonts in folders, with this git revision.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json", "html", "markdown"]),
    default="text",
    help="The report's form.",
)
@output_option
@master_option
@click.option("--device", type=click.Choice(DEVICES), default="auto", help="Where the models run.")
def diff(
    paths: tuple[str, ...], since: str | None, form: str, output: Path | None, master: str | None, device: str
) -> None:
    """Show what changed for readers between two versions of a font."""
    if not since and len(paths) != 2:
        raise click.UsageError("give the old font and the new, or --since REV")
    from kernlint.checking.batch import Batch
    from kernlint.checking.comparing import compare_batch
    from kernlint.report import differences

    check_output(output)
    options = Options(master=master, device=device, since=since)
    new, old = (paths or (".",), None) if since else (paths[1:], Path(paths[0]))
    with Batch(new, options, outlast_bugs=True, old=old) as batch:
        with progress(len(batch.jobs)) as advance:
            comparison = compare_batch(batch, advance, parallel=True)
        for failure in comparison.failures:
            complain(f"{failure.path}: {failure.message}")
        if form == "html":
            from kernlint.checking.proof_masters import compared_masters
            from kernlint.report.proof.comparison import render_comparison

            show(render_comparison(comparison, lambda font: compared_masters(batch, font)), output)
        else:
            show(getattr(differences, f"render_{form}")(comparison), output)
    raise SystemExit(CANNOT_CHECK if comparison.failures else 0)

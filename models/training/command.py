"""`kernlint-train FONTS SETTINGS OUTPUT`: from a folder of fonts to the ONNX models."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import click

from kernlint.errors import KernlintError
from kernlint.wording import count, printable

from .settings import read_settings


@click.command()
@click.argument("fonts", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("settings", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("output", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--cases",
    multiple=True,
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder of fonts with real faults and their cases.json, for the ranker.",
)
def main(fonts: Path, settings: Path, output: Path, cases: tuple[Path, ...]) -> None:
    """Trains the models on the FONTS folder, and writes them with training.json to OUTPUT.

    The same command again resumes from the last checkpoint.
    """
    try:
        run(fonts, settings, output, cases)
    except ModuleNotFoundError as error:
        click.echo(f"kernlint-train: {error.name} is missing; install kernlint with its train extra", err=True)
        raise SystemExit(2) from error
    except KernlintError as error:
        click.echo("\n".join(f"kernlint-train: {printable(line)}" for line in str(error).splitlines()), err=True)
        raise SystemExit(2) from error


def run(fonts: Path, settings_file: Path, output: Path, case_folders: Sequence[Path] = ()) -> None:
    from .corpus import find_fonts, load_corpus
    from .data_checks import find_errors, find_warnings, split_by_design
    from .ranker.known_faults import read_cases
    from .ranker.stage import ranker_stage
    from .stages import group_stage, pair_stage, spacing_stage

    settings = read_settings(settings_file)
    cases = [case for folder in case_folders for case in read_cases(folder)]
    samples, unreadable = load_corpus(fonts, output / "samples")
    samples = [sample for sample in samples if not sample.name.startswith(settings.left_out)]
    split = split_by_design(samples, settings)
    if errors := [*(x for x in unreadable if not x.startswith(settings.left_out)), *find_errors(split, settings)]:
        raise KernlintError("\n".join(errors))
    warnings = list(find_warnings(split))
    click.echo(f"{count(len(samples), 'sample')}; {count(len(warnings), 'warning')} will be recorded in training.json")
    designs = {
        path: design
        for path, design in find_fonts(fonts).items()
        if not path.relative_to(fonts).as_posix().startswith(settings.left_out)
    }
    stages = {
        "spacing": spacing_stage(split, settings, output),
        "pairs": pair_stage(split, settings, output),
        "groups": group_stage(split, designs, settings, output),
    }
    held_out_designs = {sample.design for sample in split.held_out}
    held_out = {path: design for path, design in designs.items() if design in held_out_designs}
    stages["ranker"] = ranker_stage(held_out, cases, settings.seed, output)
    record = {
        "settings": asdict(settings),
        "training": {"samples": len(split.training), "designs": len({sample.design for sample in split.training})},
        "held_out_designs": sorted(held_out_designs),
        **stages,
        "warnings": warnings,
    }
    (output / "training.json").write_text(json.dumps(record, indent=1) + "\n", encoding="utf-8")
    for name, stage in stages.items():
        click.echo(f"Held out, {name}: {json.dumps(stage['held_out_figures'])}")

"""Trains, exports and measures each model. A stage returns its part of training.json."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from kernlint.errors import KernlintError
from kernlint.predict.models import Models

from .calibration import Calibration, fit_calibration
from .corpus import Sample
from .data_checks import Split
from .evaluation import evaluate, planted_logits
from .export import export_group_model, export_pair_models, export_spacing_model
from .glyph_evaluation import evaluate_groups, evaluate_spacing
from .group_corpus import load_move_examples
from .group_model import GroupLoss, GroupModel
from .pair_models import PairModels, pair_loss
from .settings import Settings
from .spacing_model import SpacingModel, spacing_loss
from .trainer import a_font_a_step, train


def spacing_stage(split: Split, settings: Settings, output: Path) -> dict[str, Any]:
    loss = a_font_a_step(spacing_loss, split.training)
    model = train(SpacingModel, loss, settings.spacing_steps, split.training, settings, output / "spacing.pt")
    difference = export_spacing_model(model, _example(split).margins, output)
    return {"difference_from_pytorch": difference, "held_out_figures": evaluate_spacing(Models(output), split.held_out)}


def pair_stage(split: Split, settings: Settings, output: Path) -> dict[str, Any]:
    loss, example = a_font_a_step(pair_loss, split.training), _example(split).matrix
    models = train(lambda: PairModels(settings), loss, settings.steps, split.training, settings, output / "pairs.pt")
    export_pair_models(models, example, output, Calibration())
    calibration = fit_calibration(*planted_logits(Models(output), split.held_out, seed=1))
    return {
        "difference_from_pytorch": export_pair_models(models, example, output, calibration),
        "calibration": calibration._asdict(),
        "held_out_figures": evaluate(Models(output), split.held_out),
    }


def group_stage(split: Split, designs: Mapping[Path, str], settings: Settings, output: Path) -> dict[str, Any]:
    examples, held_out_designs = load_move_examples(designs, output), {sample.design for sample in split.held_out}
    training, held_out = (
        [x for path, x in examples.items() if (designs[path] in held_out_designs) == held] for held in (False, True)
    )
    if not any(font.faulty.any() for font in training):
        raise KernlintError("no training font has kerning groups to learn from; the other models were written")
    model = train(GroupModel, GroupLoss(training), settings.group_steps, split.training, settings, output / "groups.pt")
    return {
        "fonts": len(training),
        "difference_from_pytorch": export_group_model(model, training[0], output),
        "held_out_figures": evaluate_groups(Models(output), held_out),
    }


def _example(split: Split) -> Sample:
    return max(split.training, key=lambda sample: sample.kerned_pairs)

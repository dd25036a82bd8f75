"""The training loop: seeded, and resumable from its last checkpoint."""

from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from tqdm import tqdm

from kernlint.errors import KernlintError
from kernlint.predict.inputs import EXPECTED, KERNED, VALUE, VARIANT

from .batches import Batch, make_batch, vary
from .corpus import Sample
from .discriminator import SAME_VALUE, Belief, Discriminator
from .kerning_model import KerningModel
from .settings import Settings

UNKERNED_WEIGHT = 0.12  # a zero is weak evidence: the designer may never have looked
TRAINING_FAULTS = 150
"""The faults a font that the loss assumes. Logits are shifted to a realistic number when they are used."""
WELL_KERNED = 250  # pairs; fonts with fewer are drawn less often
UNFINISHED_STEPS = 0.12
WARM_UP_STEPS = 100


class Models(nn.Module):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.kerning = KerningModel(settings)
        self.discriminator = Discriminator(settings)

    def forward(self, batch: Batch) -> tuple[Tensor, Belief]:
        traits, firsts, seconds = self.kerning(*batch.shapes)
        cells = batch.evidence_cells
        arguments = (firsts, traits, cells, firsts, traits, cells, seconds, *batch.apart, batch.rows, batch.columns)
        return traits, self.discriminator(*arguments)


def losses(models: Models, batch: Batch) -> dict[str, Tensor]:
    traits, belief = models(batch)
    values = batch.cells[:, :, VALUE].clamp(-5, 5)
    kerned = (values.abs() > SAME_VALUE).float()
    weights = batch.cell_weights * (1 - batch.cells[:, :, VARIANT])
    size_weights = weights * (UNKERNED_WEIGHT + (1 - UNKERNED_WEIGHT) * kerned)
    misses = functional.smooth_l1_loss(traits[:, :, EXPECTED], values, reduction="none", beta=0.05)
    guessed = functional.binary_cross_entropy_with_logits(traits[:, :, KERNED], kerned, reduction="none")

    real = values[batch.rows, batch.columns]
    surprise = -belief.log_density(real).clamp(min=-20)
    parts = {
        "size": 2 * _mean(misses, size_weights),
        "kerned": 0.5 * _mean(guessed, weights),
        "belief": 0.5 * _mean(surprise, batch.sound_weights + 1500 * batch.fault_weights),
    }
    if batch.unfinished:
        return parts
    sound, _ = models.discriminator.judge(belief, real)
    faulty, repairs = models.discriminator.judge(belief, batch.planted)
    false_alarms = (batch.sound_weights * functional.softplus(sound)).sum() / TRAINING_FAULTS
    seen = batch.fault_weights * faulty.detach().sigmoid()
    return parts | {
        "verdict": 2 * (false_alarms + (batch.fault_weights * functional.softplus(-faulty)).sum()),
        "repair": 2 * _mean(torch.log1p(((repairs - real) / 0.15) ** 2) * 0.15, seen),
    }


def _mean(values: Tensor, weights: Tensor) -> Tensor:
    return (values * weights).sum() / (weights.sum() + 1e-6)


def draw_chances(samples: Sequence[Sample]) -> np.ndarray:
    """Large families must not drown the others, and a font with hardly any kerning teaches little."""
    family_sizes = Counter((sample.design, sample.rtl) for sample in samples)
    chances = np.array([min(s.kerned_pairs / WELL_KERNED, 1) / family_sizes[s.design, s.rtl] ** 0.5 for s in samples])
    return chances / chances.sum()


def train(samples: Sequence[Sample], settings: Settings, checkpoint: Path) -> Models:
    torch.set_num_threads(settings.threads)
    torch.set_flush_denormal(True)
    torch.manual_seed(settings.seed)
    models = Models(settings)
    optimisers = _optimisers(models)
    run = {"settings": asdict(settings), "samples": [sample.name for sample in samples]}
    done = 0
    if checkpoint.exists():
        state = torch.load(checkpoint)
        if state["run"] != run:
            raise KernlintError(f"{checkpoint} is from other settings or fonts; choose another folder or remove it")
        done = state["step"]
        for part, part_state in zip((models, *optimisers), state["parts"], strict=True):
            part.load_state_dict(part_state)

    chances = draw_chances(samples)
    recent: deque[float] = deque(maxlen=200)
    progress = tqdm(range(done, settings.steps), "Training", settings.steps, initial=done, mininterval=5, unit="step")
    for step in progress:
        random = np.random.default_rng([settings.seed, step])  # so that a resumed run takes the very same steps
        matrix = vary(samples[random.choice(len(samples), p=chances)].matrix, settings, random)
        if (matrix.cells.judged & ~matrix.variant).any():
            rate = settings.learning_rate * min((step + 1) / WARM_UP_STEPS, 1, (1 - step / settings.steps) / 0.8)
            batch = make_batch(matrix, random, settings.queries, random.random() < UNFINISHED_STEPS)
            recent.append(_step(models, optimisers, batch, rate))
            progress.set_postfix(loss=f"{np.mean(recent):.3f}", refresh=False)
        if (step + 1) % settings.checkpoint_steps == 0 or step + 1 == settings.steps:
            parts = [part.state_dict() for part in (models, *optimisers)]
            torch.save({"run": run, "step": step + 1, "parts": parts}, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
    return models


def _optimisers(models: Models) -> list[torch.optim.Optimizer]:
    linear = [module.weight for module in models.modules() if isinstance(module, nn.Linear)]
    matrices = [weight for weight in linear if min(weight.shape) >= 16]
    rest = [parameter for parameter in models.parameters() if all(parameter is not matrix for matrix in matrices)]
    return [
        torch.optim.Muon(matrices, weight_decay=0.03, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(rest, betas=(0.9, 0.99), weight_decay=0, fused=True),
    ]


def _step(models: Models, optimisers: list[torch.optim.Optimizer], batch: Batch, rate: float) -> float:
    models.zero_grad()
    loss = torch.stack(list(losses(models, batch).values())).sum()
    loss.backward()
    nn.utils.clip_grad_norm_(models.parameters(), 2.0, error_if_nonfinite=True)
    for optimiser in optimisers:
        for group in optimiser.param_groups:
            group["lr"] = rate
        optimiser.step()
    return loss.item()

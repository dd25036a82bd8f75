"""The training loop: seeded, and resumable from its last checkpoint."""

from collections import Counter, deque
from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TypeVar

import numpy as np
import torch
from torch import Tensor, nn
from tqdm import tqdm

from kernlint.errors import KernlintError

from .corpus import Sample
from .settings import Settings

M = TypeVar("M", bound=nn.Module)
WELL_KERNED = 250  # pairs; fonts with fewer are drawn less often
RTL_FAVOUR = 3  # few designs have Hebrew
WARM_UP_STEPS = 100
DECAY_SHARE = 0.8  # of the steps, over which the learning rate falls to zero


def draw_chances(samples: Sequence[Sample]) -> np.ndarray:
    """Large families must not drown the others, and a font with hardly any kerning teaches little."""
    family_sizes = Counter((sample.design, sample.rtl) for sample in samples)
    chances = np.array(
        [
            (RTL_FAVOUR if s.rtl else 1) * min(s.kerned_pairs / WELL_KERNED, 1) / family_sizes[s.design, s.rtl] ** 0.5
            for s in samples
        ]
    )
    return chances / chances.sum()


def a_font_a_step(
    loss: Callable[[M, Sample, np.random.Generator], Tensor | None], samples: Sequence[Sample]
) -> Callable[[M, np.random.Generator], Tensor | None]:
    chances = draw_chances(samples)
    return lambda model, random: loss(model, samples[random.choice(len(samples), p=chances)], random)


def train(
    build: Callable[[], M],
    loss: Callable[[M, np.random.Generator], Tensor | None],
    steps: int,
    samples: Sequence[Sample],
    settings: Settings,
    checkpoint: Path,
) -> M:
    """A step whose `loss` is None has nothing to learn from."""
    torch.set_num_threads(settings.threads)
    torch.set_flush_denormal(True)
    torch.manual_seed(settings.seed)
    model = build()
    optimisers = _optimisers(model)
    run = {"settings": asdict(settings), "samples": [sample.name for sample in samples]}
    done = 0
    parts: list[torch.nn.Module | torch.optim.Optimizer] = [model, *optimisers]
    if checkpoint.exists():
        state = torch.load(checkpoint)
        if state["run"] != run:
            raise KernlintError(f"{checkpoint} is from other settings or fonts; choose another folder or remove it")
        done = state["step"]
        for part, part_state in zip(parts, state["parts"], strict=True):
            part.load_state_dict(part_state)

    recent: deque[float] = deque(maxlen=200)
    progress = tqdm(range(done, steps), f"Training {checkpoint.stem}", steps, initial=done, mininterval=5, unit="step")
    for step in progress:
        random = np.random.default_rng([settings.seed, step])  # so that a resumed run takes the very same steps
        torch.manual_seed(random.integers(1 << 32))
        rate = settings.learning_rate * min((step + 1) / WARM_UP_STEPS, 1, (1 - step / steps) / DECAY_SHARE)
        if (error := loss(model, random)) is not None:
            recent.append(_step(model, optimisers, error, rate))
            progress.set_postfix(loss=f"{np.mean(recent):.3f}", refresh=False)
        if (step + 1) % settings.checkpoint_steps == 0 or step + 1 == steps:
            states = [part.state_dict() for part in parts]
            torch.save({"run": run, "step": step + 1, "parts": states}, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
    return model


def _optimisers(model: nn.Module) -> list[torch.optim.Optimizer]:
    linear = [module.weight for module in model.modules() if isinstance(module, nn.Linear)]
    matrices = [weight for weight in linear if min(weight.shape) >= 16]
    rest = [parameter for parameter in model.parameters() if all(parameter is not matrix for matrix in matrices)]
    return [
        torch.optim.Muon(matrices, weight_decay=0.1, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(rest, betas=(0.9, 0.99), weight_decay=0, fused=True),
    ]


def _step(model: nn.Module, optimisers: list[torch.optim.Optimizer], loss: Tensor, rate: float) -> float:
    model.zero_grad()
    loss.backward()
    nn.utils.clip_grad_norm_(model.parameters(), 2.0, error_if_nonfinite=True)
    for optimiser in optimisers:
        for group in optimiser.param_groups:
            group["lr"] = rate
        optimiser.step()
    return loss.item()

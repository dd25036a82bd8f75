"""The kerning model and the discriminator, which are trained together, and their loss."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from kernlint.predict.inputs import EXPECTED, KERNED, VALUE, VARIANT

from .batches import Batch, make_batch
from .belief import Belief
from .corpus import Sample
from .discriminator import SAME_VALUE, Discriminator
from .kerning_model import KerningModel
from .neighbours import Lines
from .settings import Settings
from .variations import vary

UNKERNED_WEIGHT = 0.12  # a zero is weak evidence: the designer may never have looked
TRAINING_FAULTS = 150
"""The faults a font that the loss assumes. Exporting shifts the logits to a realistic number."""
UNFINISHED_STEPS = 0.3


class PairModels(nn.Module):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        self.kerning = KerningModel(settings)
        self.discriminator = Discriminator(settings)

    def forward(self, batch: Batch) -> tuple[Tensor, Belief]:
        traits, firsts, seconds = self.kerning(*batch.shapes)
        rows = Lines(firsts, firsts, batch.first_families, batch.first_families, batch.rows)
        columns = Lines(seconds, seconds, batch.second_families, batch.second_families, batch.columns)
        whole = traits, batch.evidence_cells
        return traits, self.discriminator(rows, columns, whole, whole)


def pair_loss(models: PairModels, sample: Sample, random: np.random.Generator) -> Tensor | None:
    matrix = vary(sample.matrix, models.settings.sides, random)
    if not (matrix.cells.judged & ~matrix.variant).any():
        return None
    batch = make_batch(matrix, random, models.settings.queries, random.random() < UNFINISHED_STEPS)
    traits, belief = models(batch)
    values = batch.cells[:, :, VALUE].clamp(-5, 5)
    kerned = (values.abs() > SAME_VALUE).float()
    weights = batch.cell_weights * (1 - batch.cells[:, :, VARIANT])
    misses = functional.smooth_l1_loss(traits[:, :, EXPECTED], values, reduction="none", beta=0.05)
    guessed = functional.binary_cross_entropy_with_logits(traits[:, :, KERNED], kerned, reduction="none")
    from_shapes = 2 * _mean(misses, weights * (UNKERNED_WEIGHT + (1 - UNKERNED_WEIGHT) * kerned))
    from_shapes = from_shapes + 0.5 * _mean(guessed, weights)

    real = values[batch.rows, batch.columns]
    query_weights = batch.sound_weights + 1500 * batch.fault_weights
    surprise = 0.5 * _mean(-belief.log_density(real).clamp(min=-20), query_weights)
    if batch.unfinished:
        proposed = functional.smooth_l1_loss(belief.if_kerned()[1], real, reduction="none", beta=0.03)
        return from_shapes + surprise + 4 * _mean(proposed, query_weights * (real.abs() > SAME_VALUE))

    sound, _ = models.discriminator.judge(belief, real)
    faulty, repairs = models.discriminator.judge(belief, batch.planted)
    false_alarms = (batch.sound_weights * functional.softplus(sound)).sum() / TRAINING_FAULTS
    overlooked = (batch.fault_weights * functional.softplus(-faulty)).sum()
    repair = _mean(0.15 * torch.log1p(((repairs - real) / 0.15) ** 2), batch.fault_weights * faulty.detach().sigmoid())
    return from_shapes + surprise + 2 * (false_alarms + overlooked + repair)


def _mean(values: Tensor, weights: Tensor) -> Tensor:
    return (values * weights).sum() / (weights.sum() + 1e-6)

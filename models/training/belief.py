"""The discriminator's distribution over a cell's value."""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

SMALLEST_SCALE = 0.03


class Belief(NamedTuple):
    """A distribution over a cell's value: zero, the inherited value, or one of some logistic components."""

    hidden: Tensor
    log_weights: Tensor
    means: Tensor
    scales: Tensor
    inherited: Tensor
    guesses: Tensor

    def log_density(self, values: Tensor) -> Tensor:
        z = (values[:, None] - self.means).abs() / self.scales
        spread = -z - 2 * functional.softplus(-z) - self.scales.log()
        spikes = torch.stack([values, values - self.inherited], 1).abs()
        # A spike has a density too, so that the values next to it count as near misses.
        spiked = -spikes / SMALLEST_SCALE + 2.8
        return torch.logsumexp(self.log_weights + torch.cat([spiked, spread], 1), 1)

    def if_kerned(self) -> tuple[Tensor, Tensor]:
        """The chance that the value is neither zero nor inherited, and its mean if so."""
        logits = self.log_weights[:, 2:]
        return logits.exp().sum(1), (logits.softmax(1) * self.means).sum(1)

    def centre_and_spread(self) -> tuple[Tensor, Tensor]:
        """The distribution's mean, and its mean distance from that."""
        places = torch.cat([0 * self.inherited[:, None], self.inherited[:, None], self.means], 1)
        widths = functional.pad(self.scales * 1.39, (2, 0))
        weights = self.log_weights.exp()
        centre = (weights * places).sum(1)
        return centre, (weights * ((places - centre[:, None]) ** 2 + widths**2 + 1e-6).sqrt()).sum(1)

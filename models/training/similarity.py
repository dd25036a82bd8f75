"""Learned ways in which one side is like another."""

import torch
from torch import Tensor, nn

from kernlint.measure.profiles import BANDS

from .kerning_model import CODE_WIDTH

KEY_WIDTH = 8


def squared_distances(points: Tensor, others: Tensor) -> Tensor:
    """For each head, between all points and all others."""
    lengths = (points * points).sum(2)[:, :, None] + (others * others).sum(2)[:, None]
    return lengths - 2 * points @ others.transpose(1, 2)


def sign(values: Tensor) -> Tensor:
    """WebGPU lacks the Sign operator."""
    return (values > 0).float() - (values < 0).float()


def attend(logits: Tensor, allowed: Tensor) -> Tensor:
    """Weights over the last axis. The floor keeps out denormal numbers, which are slow."""
    return torch.softmax(logits + (allowed - 1) * 100, -1).clamp(min=1e-9) * allowed


class Similarity(nn.Module):
    """Weights from each side to the evidence sides by their shapes, for each head. One more head weighs all alike."""

    def __init__(self, heads: int, across: bool = False) -> None:
        """`across` compares first sides with second sides, whose embeddings differ."""
        super().__init__()
        self.heads = heads
        self.keys = nn.ModuleList(nn.Linear(CODE_WIDTH, heads * (KEY_WIDTH + 1)) for _ in range(1 + across))
        self.band_weights = nn.Parameter(torch.randn(heads, 1, BANDS))
        self.reach = nn.Parameter(torch.linspace(1, 2.5, heads)[:, None, None])
        self.sharpness = nn.Parameter(torch.linspace(1.2, 0.3 if across else -0.7, heads)[:, None, None])

    def forward(self, codes: Tensor, evidence_codes: Tensor, allowed: Tensor) -> Tensor:
        logits, _ = self._logits(codes, evidence_codes)
        return attend(torch.cat([logits, 0 * logits[:1]]), allowed)

    def nearest(self, codes: Tensor, evidence_codes: Tensor) -> tuple[Tensor, Tensor]:
        """The weights of the learned heads, and the mean log distance of the shapes that they weigh."""
        logits, distances = self._logits(codes, evidence_codes)
        weights = attend(logits, torch.ones(1))
        return weights, (weights * distances).sum(2)

    def _logits(self, codes: Tensor, evidence_codes: Tensor) -> tuple[Tensor, Tensor]:
        profiles, keys, _ = self._parts(codes, self.keys[0])
        other_profiles, other_keys, trust = self._parts(evidence_codes, self.keys[-1])
        distances = torch.log(squared_distances(profiles, other_profiles).clamp(min=0) + 1e-3)
        return trust - squared_distances(keys, other_keys) - self.sharpness.exp() * distances, distances

    def _parts(self, codes: Tensor, to_keys: nn.Module) -> tuple[Tensor, Tensor, Tensor]:
        profiles = torch.exp(-codes[:, :BANDS] * self.reach.exp()) * (self.band_weights.softmax(2) * 4).sqrt()
        keys = to_keys(codes[:, BANDS:]).reshape(-1, self.heads, KEY_WIDTH + 1).transpose(0, 1)
        return profiles, keys[:, :, 1:], keys[:, :, :1].transpose(1, 2)

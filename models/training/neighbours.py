"""What the other rows of a grid say of a cell. With everything transposed, the same code serves for columns.

Nothing here may depend on the cell's own group pair: that is what lets one pass judge a real and a planted value.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from kernlint.measure.profiles import BANDS

from .kerning_model import CODE_WIDTH
from .similarity import KEY_WIDTH, Similarity, attend, sign, squared_distances

FOLDS, HABIT_HEADS, HABIT_FEATURES = 3, 3, 5
RECORD_FEATURES = 3
# The channels of a block of cells. The first four are multiplied by the cell's weight as evidence.
MASS, KERNED_MASS, RESIDUAL_MASS, VALUE_MASS, PLAIN_VALUE, PLAIN_KNOWN, PLAIN_USE = range(7)


class Lines(NamedTuple):
    """The rows, or the columns, that are asked about, and those that serve as evidence."""

    codes: Tensor
    evidence_codes: Tensor
    families: Tensor
    evidence_families: Tensor
    queried: Tensor

    @property
    def apart(self) -> Tensor:
        return (self.families[:, None] - self.evidence_families).abs().clamp(max=1)


class Blocks(NamedTuple):
    """Cells, shaped (channel, line, crossing line)."""

    own: Tensor
    """The lines asked about, at the crossing evidence lines."""
    core: Tensor
    """The evidence lines, at the crossing evidence lines."""
    evidence: Tensor
    """The evidence lines, at the crossing lines asked about."""


def _fold(families: Tensor) -> Tensor:
    return families - FOLDS * torch.floor((families + 0.5) / FOLDS)


class Neighbours(nn.Module):
    def __init__(self, heads: int) -> None:
        super().__init__()
        self.similarity = Similarity(heads - 1)
        self.habit_keys = nn.Linear(CODE_WIDTH, HABIT_HEADS * KEY_WIDTH)
        self.habit_sharpness = nn.Parameter(torch.tensor([[1.5, -1.0], [0.0, 1.2], [0.5, 0.5]]))

    def forward(self, lines: Lines, crossing: Lines, blocks: Blocks) -> tuple[Tensor, Tensor, Tensor]:
        """Weights by shape; and for each queried cell, those weights' track record and what like-kerned lines say."""
        apart = lines.apart
        weights = self.similarity(lines.codes, lines.evidence_codes, apart)
        places = lines.queried * crossing.families.shape[0] + crossing.queried
        record = self._track_record(weights, crossing.apart, blocks).flatten(1).index_select(1, places)
        return weights, torch.log(record.T + 0.005) + 2.5, self._habits(lines, crossing, blocks, apart, places)

    def _track_record(self, weights: Tensor, crossing_apart: Tensor, blocks: Blocks) -> Tensor:
        """How well each head foretells the rest of the line: its error, its size, and how much the line leaves out."""
        mass, kerned, value = blocks.own[MASS], blocks.own[KERNED_MASS], blocks.own[VALUE_MASS]
        guess = (weights @ blocks.core[VALUE_MASS]) / (weights @ blocks.core[MASS] + 1e-4)
        size = guess.abs()
        parts = torch.cat([(guess * mass - value).abs(), size * mass, size * (mass - kerned)])
        return (parts @ crossing_apart.T) / (mass @ crossing_apart.T + 0.1)

    def _habits(self, lines: Lines, crossing: Lines, blocks: Blocks, apart: Tensor, places: Tensor) -> Tensor:
        """Averages over the lines that are kerned alike, as judged on the folds that the cell is not in."""
        outside = (_fold(crossing.evidence_families) - torch.arange(FOLDS).float()[:, None, None]).abs().clamp(max=1)
        counted, core_known = blocks.own[PLAIN_USE] * outside, blocks.core[PLAIN_KNOWN]
        signs = [sign(block[PLAIN_VALUE]) for block in (blocks.own, blocks.core)]
        roots = [way * block[PLAIN_VALUE].abs().sqrt() for way, block in zip(signs, blocks[:2], strict=True)]
        distances = []
        for own, core in (roots, signs):
            sizes = (own * own * counted) @ core_known.T + counted @ (core * core * core_known).T
            distances.append(
                (((sizes - 2 * (own * counted) @ (core * core_known).T).clamp(min=0) + 0.1) / (sizes + 0.3)).log()
            )
        keys, evidence_keys = (
            self.habit_keys(codes[:, BANDS:]).reshape(-1, HABIT_HEADS, KEY_WIDTH).transpose(0, 1) for codes in lines[:2]
        )
        sharpness = self.habit_sharpness.exp()[:, :, None, None, None]
        logits = -sharpness[:, 0] * distances[0] - sharpness[:, 1] * distances[1]
        weights = attend(logits - squared_distances(keys, evidence_keys)[:, None], apart)

        height, width = lines.families.shape[0], crossing.families.shape[0]
        folds = _fold(crossing.families).long().index_select(0, crossing.queried)
        sums = weights.flatten(0, 2) @ blocks.evidence[: VALUE_MASS + 1].permute(1, 2, 0).flatten(1)
        sums = sums.reshape(HABIT_HEADS, -1, 4).index_select(1, folds * height * width + places)
        nearness = (weights * distances[0]).sum(3).flatten(1).index_select(1, folds * height + lines.queried)
        return averages(sums, nearness)


def averages(sums: Tensor, nearness: Tensor) -> Tensor:
    """From a block's first four channels summed by each head for each cell, to (cell, feature, head)."""
    mass, kerned, residual, value = sums.unbind(2)
    mass = mass + 1e-4
    features = [2 * value / mass, 2 * kerned / mass, 3 * residual / (kerned + 0.003 * mass + 1e-5)]
    return torch.stack([*features, 0.5 * (mass + 1e-3).log() + 0.5, nearness + 1]).permute(2, 0, 1)

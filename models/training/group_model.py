"""The group model: does this glyph belong in that other home, rather than where it is?"""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from kernlint.predict.moves import MOVE_FEATURES
from kernlint.predict.sides import NAMED_CHARACTERS

from .group_faults import MoveExamples
from .kerning_model import DROPOUT, mlp

WIDTH, CHARACTER_WIDTH = 64, 8
ASSUMED_FAULTS = 10
FAULTY_A_STEP, SOUND_A_STEP = 256, 768
FORGOTTEN_NAMES = 0.6
NOISE = 0.1


class GroupModel(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.characters = nn.Embedding(2 * len(NAMED_CHARACTERS) + 2, CHARACTER_WIDTH)
        nn.init.normal_(self.characters.weight, std=0.2)
        self.encoder = nn.Sequential(*mlp(MOVE_FEATURES + 3 * CHARACTER_WIDTH, WIDTH, WIDTH), nn.SiLU())
        self.verdict = nn.Sequential(nn.Dropout(DROPOUT), *mlp(2 * WIDTH, WIDTH, 1))

    def forward(self, features: Tensor, characters: Tensor, allowed: Tensor) -> tuple[Tensor]:
        """For each move, the log of its chance over that of the glyph being where it should."""
        glyph, twin, mate = self.characters(characters).unbind(2)
        hidden = self.encoder(torch.cat([features, glyph, 3 * glyph * twin, 3 * glyph * mate], 2))
        rivals = hidden.mean(1, keepdim=True).expand_as(hidden)
        logits = 3 * self.verdict(torch.cat([hidden, rivals], 2))[:, :, 0]
        return (logits + (allowed - 1) * 50,)


class GroupLoss:
    def __init__(self, fonts: Sequence[MoveExamples]) -> None:
        self.examples = x = MoveExamples(
            *map(np.concatenate, zip(*(vars(font).values() for font in fonts), strict=True))
        )
        self.running = [np.cumsum(x.weights * part / len(fonts), dtype=float) for part in (x.faulty, ~x.faulty)]

    def __call__(self, model: GroupModel, random: np.random.Generator) -> Tensor:
        counts, x = (FAULTY_A_STEP, SOUND_A_STEP), self.examples
        rows = np.concatenate(
            [np.searchsorted(r, random.random(n) * r[-1]) for r, n in zip(self.running, counts, strict=True)]
        )
        characters = x.characters[rows] * (random.random((len(rows), 1, 1)) > FORGOTTEN_NAMES)
        features = x.features[rows] + random.normal(0, NOISE, (len(rows), 1, MOVE_FEATURES)).astype(np.float32)
        logits = model(*map(torch.from_numpy, (features, characters, x.allowed[rows])))[0]
        faulty, sound = logits.logsumexp(1).split(counts)
        overlooked = functional.softplus(-faulty).mean() * self.running[0][-1]
        false_alarms = functional.softplus(sound).mean() * self.running[1][-1] / ASSUMED_FAULTS
        right = torch.from_numpy(x.right[rows] * x.allowed[rows])[:FAULTY_A_STEP]
        return overlooked + false_alarms - 0.5 * (logits[:FAULTY_A_STEP].log_softmax(1) * right).sum(1).mean()

"""The kerning model: shapes in, expected kerning out. It never sees the font's kerning."""

from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional

from kernlint.measure.profiles import BANDS
from kernlint.predict.inputs import SIDE_FEATURES, STYLE_FEATURES
from kernlint.predict.sides import NAMED_CHARACTERS

from .settings import Settings

TEMPERATURES = (0.03, 0.1, 0.3)
BLURS = (0.3, 1.5, 4.0, 8.0)  # in bands
WEIGHTINGS = 2
GAPS = len(TEMPERATURES) * len(BLURS) * WEIGHTINGS
TRAITS = 16
"""Channels for each pair: the expected kerning, the logit that designers kern it, and what the discriminator wants."""
CODE_WIDTH = 64
STYLE_WIDTH = 24
CHARACTER_WIDTH = 16
DROPOUT = 0.1  # on whatever could tell the network which font it is


def mlp(*widths: int) -> nn.Sequential:
    layers: list[nn.Module] = []
    for width_in, width_out in pairwise(widths):
        layers += [nn.Linear(width_in, width_out), nn.SiLU()]
    return nn.Sequential(*layers[:-1])


class SideEncoder(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.characters = nn.Embedding(len(NAMED_CHARACTERS) + 1, CHARACTER_WIDTH)
        nn.init.normal_(self.characters.weight, std=0.1)
        self.layers = mlp(SIDE_FEATURES + BANDS + 1 + CHARACTER_WIDTH + STYLE_WIDTH, width, width, CODE_WIDTH)

    def forward(self, sides: Tensor, characters: Tensor, style: Tensor) -> Tensor:
        near_ink, margins = torch.exp(-10 * sides[:, :BANDS]), 8 * sides[:, BANDS : BANDS + 1]
        styles = style.expand(sides.shape[0], -1)
        embedding = self.layers(torch.cat([sides - 0.3, near_ink, margins, self.characters(characters), styles], 1))
        return functional.dropout(embedding, DROPOUT, self.training)


class SoftGaps(nn.Module):
    """Soft minima of the gap of every pair, as matrix products. Blurring lets a band see diagonal neighbours."""

    temperatures: Tensor
    blurs: Tensor

    def __init__(self) -> None:
        super().__init__()
        distances = (torch.arange(BANDS)[:, None] - torch.arange(BANDS)).float()
        blurs = torch.stack([torch.softmax((-0.5 * (distances / blur) ** 2).clamp(min=-20), 1) for blur in BLURS])
        self.register_buffer("blurs", blurs.repeat_interleave(WEIGHTINGS, 0).repeat(len(TEMPERATURES), 1, 1))
        temperatures = torch.tensor(TEMPERATURES).repeat_interleave(len(BLURS) * WEIGHTINGS)
        self.register_buffer("temperatures", temperatures[:, None, None])
        self.band_weights = nn.Parameter(torch.randn(GAPS, 1, BANDS) * 0.3)

    def forward(self, firsts: Tensor, seconds: Tensor) -> Tensor:
        near_first = torch.exp(-firsts[:, :BANDS] / self.temperatures) @ self.blurs * self.band_weights.softmax(2)
        near_second = torch.exp(-seconds[:, :BANDS] / self.temperatures)
        gaps = -self.temperatures * torch.log(near_first @ near_second.transpose(1, 2))
        return gaps.permute(1, 2, 0)


class KerningModel(nn.Module):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        width = settings.pair_width
        self.style = mlp(STYLE_FEATURES, 64, STYLE_WIDTH)
        self.encoders = nn.ModuleList(SideEncoder(settings.side_width) for _ in range(2))
        self.from_sides = nn.ModuleList(nn.Linear(CODE_WIDTH + 1, width) for _ in range(2))
        self.gaps = SoftGaps()
        self.from_gaps = nn.Linear(GAPS + 1, width, bias=False)
        self.pair = nn.Sequential(nn.ReLU(), nn.Linear(width, width), nn.ReLU(), nn.Linear(width, TRAITS))

    def forward(
        self,
        firsts: Tensor,
        first_characters: Tensor,
        seconds: Tensor,
        second_characters: Tensor,
        style: Tensor,
        fit: Tensor,
    ) -> tuple[Tensor, Tensor, Tensor]:
        """The traits of every pair, and a code for each first and second side: its profile, then its embedding."""
        style = self.style(functional.dropout(style[None] - 0.3, 2 * DROPOUT, self.training) + 0.3)
        terms, codes = [], []
        for place, (sides, characters) in enumerate(((firsts, first_characters), (seconds, second_characters))):
            embedding, margins = self.encoders[place](sides, characters, style), sides[:, BANDS : BANDS + 1]
            terms.append(self.from_sides[place](torch.cat([embedding, 8 * margins], 1)))
            codes.append(torch.cat([sides[:, :BANDS] + margins, embedding], 1))
        gaps = torch.cat([self.gaps(firsts, seconds) * 6 - 1.5, fit[:, :, None]], 2)
        return self.pair(self.from_gaps(gaps) + terms[0][:, None] + terms[1]), codes[0], codes[1]

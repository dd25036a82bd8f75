"""The discriminator: what would this designer choose here, and is the present value a mistake?

A cell's evidence never includes its own group, so one pass over a font can judge both its real value and a planted
fault in every cell.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from kernlint.measure.profiles import BANDS
from kernlint.predict.inputs import COMMONNESS, EXPECTED, INHERITED, KERNED, KNOWN, UNFINISHED, VALUE, VARIANT

from .kerning_model import CODE_WIDTH, TRAITS, mlp
from .settings import Settings

KEY_WIDTH = 8
CHANNELS = 8
COMPONENTS = 3
SMALLEST_SCALE = 0.03
LARGEST_VALUE = 8.0
SAME_VALUE = 0.02
VERDICT_WIDTH = 96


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
        places = torch.cat([torch.zeros_like(self.inherited)[:, None], self.inherited[:, None], self.means], 1)
        widths = functional.pad(self.scales * 1.39, (2, 0))
        weights = self.log_weights.exp()
        centre = (weights * places).sum(1)
        return centre, (weights * ((places - centre[:, None]) ** 2 + widths**2 + 1e-6).sqrt()).sum(1)


class Similarity(nn.Module):
    """Weights from each side to the evidence sides, for each head. The last head weighs all alike."""

    def __init__(self, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.keys = nn.Linear(CODE_WIDTH, heads * (KEY_WIDTH + 1))
        self.band_weights = nn.Parameter(torch.randn(heads, 1, BANDS))
        self.reach = nn.Parameter(torch.linspace(1, 2.5, heads)[:, None, None])
        self.sharpness = nn.Parameter(torch.linspace(1.2, -0.7, heads)[:, None, None])

    def forward(self, codes: Tensor, evidence_codes: Tensor, apart: Tensor) -> Tensor:
        (profiles, keys, _), (other_profiles, other_keys, trust) = self._parts(codes), self._parts(evidence_codes)
        shape_distances = _squared_distances(profiles, other_profiles).clamp(min=0)
        logits = trust - _squared_distances(keys, other_keys) - self.sharpness.exp() * torch.log(shape_distances + 1e-3)
        logits = torch.cat([logits, torch.zeros_like(logits[:1])])
        # The floor keeps out denormal numbers, which are slow.
        return torch.softmax(logits + (apart - 1) * 100, 2).clamp(min=1e-9) * apart

    def _parts(self, codes: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        profiles = torch.exp(-codes[:, :BANDS] * self.reach.exp()) * (self.band_weights.softmax(2) * 4).sqrt()
        keys = self.keys(codes[:, BANDS:]).reshape(-1, self.heads, KEY_WIDTH + 1).transpose(0, 1)
        return profiles, keys[:, :, 1:], keys[:, :, :1].transpose(1, 2)


def _asinh(values: Tensor) -> Tensor:
    """The ONNX exporter lacks torch.asinh."""
    return values.sign() * torch.log(values.abs() + (values * values + 1).sqrt())


def _squared_distances(points: Tensor, others: Tensor) -> Tensor:
    lengths = (points * points).sum(2)[:, :, None] + (others * others).sum(2)[:, None]
    return lengths - 2 * points @ others.transpose(1, 2)


class Discriminator(nn.Module):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.similarities = nn.ModuleList(Similarity(settings.heads - 1) for _ in range(2))
        self.heads, width = settings.heads, settings.cell_width
        averages = 3 * settings.heads
        guesses = 4 * settings.heads + 1
        self.testimony = nn.Sequential(nn.Linear(TRAITS + 6, 16), nn.ReLU(), nn.Linear(16, 3))
        self.from_sides = nn.ModuleList(nn.Linear(CODE_WIDTH, width, bias=False) for _ in range(2))
        self.from_cell = nn.Linear(averages * CHANNELS + TRAITS + 4, width)
        self.blocks = nn.ModuleList(mlp(width, width, width) for _ in range(2))
        self.distribution = nn.Linear(width, 2 + COMPONENTS * (3 + guesses))
        self.to_verdict = nn.Linear(width, VERDICT_WIDTH)
        self.from_value = nn.Linear(2 * guesses + 2 * COMPONENTS + 12, VERDICT_WIDTH, bias=False)
        self.verdict = nn.Sequential(nn.SiLU(), *mlp(VERDICT_WIDTH, VERDICT_WIDTH, 1 + 2 * (COMPONENTS + 3)))

    def channels(self, traits: Tensor, cells: Tensor) -> Tensor:
        """What each cell tells the others, times its weight as evidence, which is channel 0."""
        values = cells[:, :, VALUE].clamp(-LARGEST_VALUE, LARGEST_VALUE)
        kerned = (values.abs() > SAME_VALUE).float()
        residuals = values - traits[:, :, EXPECTED]
        repeats = cells[:, :, VARIANT] * ((cells[:, :, VALUE] - cells[:, :, INHERITED]).abs() < SAME_VALUE)
        facts = torch.stack(
            [values, kerned, cells[:, :, COMMONNESS], cells[:, :, VARIANT], repeats, cells[:, :, UNFINISHED]], 2
        )
        learned = self.testimony(torch.cat([traits, facts], 2))
        surprise = kerned - traits[:, :, KERNED].sigmoid()
        told = [torch.ones_like(values), kerned, kerned * residuals, values, surprise, kerned * residuals.abs()]
        weights = cells[:, :, KNOWN] * learned[:, :, 0].sigmoid()
        return torch.cat([torch.stack(told, 2), learned[:, :, 1:]], 2) * weights[:, :, None]

    def averages(
        self,
        row_weights: Tensor,
        column_weights: Tensor,
        own: Tensor,
        evidence: Tensor,
        rows: Tensor,
        columns: Tensor,
    ) -> Tensor:
        """Channel sums down each queried cell's column, along its row, and both ways: (cell, 3 x head, channel).

        `own` holds the queried rows' channels in the evidence columns, which are the leading columns of `evidence`.
        """
        heads, height, breadth, width = self.heads, own.shape[0], own.shape[1], evidence.shape[1]
        down = (row_weights.flatten(0, 1) @ evidence.flatten(1)).reshape(heads, height, width, CHANNELS)
        along = column_weights.flatten(0, 1) @ own.transpose(0, 1).flatten(1)
        both = column_weights @ down[:, :, :breadth].transpose(1, 2).flatten(2)
        by_row, by_column = rows * width + columns, columns * height + rows
        picked = [
            sums.reshape(heads, -1, CHANNELS).index_select(1, places).transpose(0, 1)
            for sums, places in ((down, by_row), (along, by_column), (both, by_column))
        ]
        return torch.cat(picked, 1)

    def believe(self, sums: Tensor, traits: Tensor, cells: Tensor, sides: Tensor) -> Belief:
        """All arguments have a row for each queried cell. The cell's own value is not looked at."""
        mass, kerned, residual, value, surprise, miss, *learned = sums.unbind(2)
        per_mass, per_kerned = 1 / (mass + 1e-4), 1 / (kerned + 0.003 * mass + 1e-5)
        residual, value = residual * per_kerned, value * per_mass
        features = [torch.log(mass + 1e-3) * 0.5 + 0.5, kerned * per_mass * 2, residual * 3, value * 2]
        features += [surprise * per_mass * 2, miss * per_kerned * 4, *(channel * per_mass for channel in learned)]
        inherited = cells[:, INHERITED].clamp(-LARGEST_VALUE, LARGEST_VALUE)
        facts = torch.stack([inherited, cells[:, COMMONNESS] * 2, cells[:, VARIANT], cells[:, UNFINISHED] * 2], 1)
        hidden = self.from_cell(torch.cat([*features, traits, facts], 1)) + sides
        for block in self.blocks:
            hidden = hidden + block(functional.layer_norm(hidden, [self.from_cell.out_features]))
        hidden = functional.layer_norm(hidden, [self.from_cell.out_features])

        # Each component's mean is a blend of plain guesses, so that a neighbour's very value can be copied.
        expected = traits[:, EXPECTED, None]
        down, along, both = residual.chunk(3, 1)
        plain_down, plain_along, _ = value.chunk(3, 1)
        guesses = torch.cat(
            [plain_down, plain_along, expected + (down + along) / 2, expected + down + along - both, expected], 1
        )
        outputs = self.distribution(hidden)
        logits, offsets, scales, blends = outputs.split(
            [2 + COMPONENTS, COMPONENTS, COMPONENTS, COMPONENTS * guesses.shape[1]], 1
        )
        means = (blends.reshape(-1, COMPONENTS, guesses.shape[1]).softmax(2) * guesses[:, None]).sum(2) + offsets * 0.2
        scales = SMALLEST_SCALE + functional.softplus(scales) * 0.2
        return Belief(self.to_verdict(hidden), logits.log_softmax(1), means, scales, inherited, guesses)

    def judge(self, belief: Belief, values: Tensor) -> tuple[Tensor, Tensor]:
        """The evidence, as a logit, that these values are mistakes, and the values that they should then have."""
        values = values.clamp(-LARGEST_VALUE, LARGEST_VALUE)
        value, size = values[:, None], values.abs()
        centre, spread = belief.centre_and_spread()
        misses = value - belief.guesses
        facts = [
            values, size, (size < SAME_VALUE).float(), ((values - belief.inherited).abs() < SAME_VALUE).float(),
            (values - centre).abs(), torch.log(spread + 0.02), torch.log1p((values - centre).abs() / (spread + 0.02)),
            _asinh(belief.log_density(values)), _asinh(belief.log_density(-values)), centre,
            belief.log_weights[:, 0] * 0.3, belief.log_weights[:, 1] * 0.3,
        ]  # fmt: skip
        features = [misses.abs().clamp(max=2), torch.exp(-12 * misses.abs()), torch.stack(facts, 1)]
        features += [_asinh((value - belief.means) / belief.scales), belief.log_weights[:, 2:].exp()]
        outputs = self.verdict(belief.hidden + self.from_value(torch.cat(features, 1)))
        options = torch.cat([value * 0, belief.inherited[:, None], -value, belief.means], 1)
        choices, nudges = outputs[:, 1:].chunk(2, 1)
        return outputs[:, 0] * 3, (choices.softmax(1) * (options + 0.1 * nudges)).sum(1)

    def side_terms(self, first_codes: Tensor, second_codes: Tensor, rows: Tensor, columns: Tensor) -> Tensor:
        firsts, seconds = self.from_sides[0](first_codes[:, BANDS:]), self.from_sides[1](second_codes[:, BANDS:])
        return firsts.index_select(0, rows) + seconds.index_select(0, columns)

    def forward(
        self,
        first_codes: Tensor,
        traits: Tensor,
        cells: Tensor,
        evidence_codes: Tensor,
        evidence_traits: Tensor,
        evidence_cells: Tensor,
        second_codes: Tensor,
        rows_apart: Tensor,
        columns_apart: Tensor,
        rows: Tensor,
        columns: Tensor,
    ) -> Belief:
        """Judges the cells at `rows` and `columns` of a strip of the grid, by the evidence rows and leading columns."""
        breadth = columns_apart.shape[1]
        evidence = self.channels(evidence_traits, evidence_cells)
        own = (
            evidence[:, :breadth] if cells is evidence_cells else self.channels(traits[:, :breadth], cells[:, :breadth])
        )
        row_weights = self.similarities[0](first_codes, evidence_codes, rows_apart)
        column_weights = self.similarities[1](second_codes, second_codes[:breadth], columns_apart)
        sums = self.averages(row_weights, column_weights, own, evidence, rows, columns)
        places = rows * cells.shape[1] + columns
        queried = [matrix.flatten(0, 1).index_select(0, places) for matrix in (traits, cells)]
        return self.believe(sums, queried[0], queried[1], self.side_terms(first_codes, second_codes, rows, columns))

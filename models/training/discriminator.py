"""The discriminator: what would this designer choose here, and is the present value a mistake?

A cell's evidence never includes its own group, so one pass over a font can judge both its real value and a planted
fault in every cell.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from kernlint.measure.profiles import BANDS
from kernlint.predict.inputs import COMMONNESS, EXPECTED, INHERITED, KERNED, KNOWN, UNFINISHED, VALUE, VARIANT

from .belief import SMALLEST_SCALE, Belief
from .kerning_model import CODE_WIDTH, DROPOUT, TRAITS, mlp
from .mirror import MIRROR_HEADS, Mirror
from .neighbours import HABIT_FEATURES, HABIT_HEADS, RECORD_FEATURES, Blocks, Lines, Neighbours
from .settings import Settings
from .similarity import sign

CHANNELS = 8
COMPONENTS = 3
LARGEST_VALUE = 8.0
SAME_VALUE = 0.02
VERDICT_WIDTH = 96


def _asinh(values: Tensor) -> Tensor:
    """The ONNX exporter lacks torch.asinh."""
    return sign(values) * torch.log(values.abs() + (values * values + 1).sqrt())


class Discriminator(nn.Module):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.heads, self.width = heads, width = settings.heads, settings.cell_width
        self.neighbours = nn.ModuleList(Neighbours(heads) for _ in range(2))
        self.mirror = Mirror()
        copiers = 2 * HABIT_HEADS + MIRROR_HEADS
        features = heads * (3 * CHANNELS + 2 * RECORD_FEATURES) + copiers * HABIT_FEATURES + TRAITS + 4
        guesses = 4 * heads + 1 + copiers
        self.testimony = nn.Sequential(nn.Linear(TRAITS + 6, 16), nn.ReLU(), nn.Linear(16, 3))
        self.from_sides = nn.ModuleList(nn.Linear(CODE_WIDTH, width, bias=False) for _ in range(2))
        self.from_cell = nn.Linear(features, width)
        self.blocks = nn.ModuleList(mlp(width, width, width) for _ in range(2))
        self.distribution = nn.Linear(width, 2 + COMPONENTS * (3 + guesses))
        self.to_verdict = nn.Linear(width, VERDICT_WIDTH)
        self.from_value = nn.Linear(2 * guesses + 2 * COMPONENTS + 12, VERDICT_WIDTH, bias=False)
        self.verdict = nn.Sequential(nn.SiLU(), *mlp(VERDICT_WIDTH, VERDICT_WIDTH, 1 + 2 * (COMPONENTS + 3)))

    def forward(
        self, rows: Lines, columns: Lines, strip: tuple[Tensor, Tensor], evidence: tuple[Tensor, Tensor]
    ) -> Belief:
        """Judges cells of a `strip` of rows by the `evidence` rows, both given as their cells' traits and features.

        The evidence columns are the leading ones.
        """
        breadth = columns.evidence_families.shape[0]
        told, plain = self._testify(*evidence)
        own_told, own_plain = told[:, :breadth], plain[:, :, :breadth]
        if strip is not evidence:
            own_told, own_plain = self._testify(strip[0][:, :breadth], strip[1][:, :breadth])
        by_rows = Blocks(own_plain, plain[:, :, :breadth], plain)
        by_columns = Blocks(*(block.transpose(1, 2) for block in by_rows[::-1]))
        row_weights, row_record, row_habits = self.neighbours[0](rows, columns, by_rows)
        column_weights, column_record, column_habits = self.neighbours[1](columns, rows, by_columns)
        sums = self._sums(row_weights, column_weights, own_told, told, rows.queried, columns.queried)

        places = rows.queried * columns.families.shape[0] + columns.queried
        traits, cells = (matrix.flatten(0, 1).index_select(0, places) for matrix in strip)
        sides = [
            layer(functional.dropout(x.codes[:, BANDS:], 2 * DROPOUT, self.training)).index_select(0, x.queried)
            for layer, x in zip(self.from_sides, (rows, columns), strict=True)
        ]
        habits = torch.cat([row_habits, column_habits, self.mirror(rows, columns, by_rows.core, places)], 2)
        records = torch.cat([row_record, column_record], 1)
        return self._believe(sums, records, habits, traits, cells, sides[0] + sides[1])

    def _testify(self, traits: Tensor, cells: Tensor) -> tuple[Tensor, Tensor]:
        """What each cell tells the others, times its weight as evidence; and the channels of a `Blocks`."""
        values, inherited, known, commonness, variant, unfinished = (
            cells[:, :, channel] for channel in (VALUE, INHERITED, KNOWN, COMMONNESS, VARIANT, UNFINISHED)
        )
        repeats = variant * ((values - inherited).abs() < SAME_VALUE).float()
        values = values.clamp(-LARGEST_VALUE, LARGEST_VALUE)
        kerned = (values.abs() > SAME_VALUE).float()
        facts = torch.stack([values, kerned, commonness, variant, repeats, unfinished], 2)
        trust, *learned = self.testimony(torch.cat([traits, facts], 2)).unbind(2)
        residuals, surprise = kerned * (values - traits[:, :, EXPECTED]), kerned - traits[:, :, KERNED].sigmoid()
        weights = known * trust.sigmoid()
        told = [
            weights,
            *(weights * channel for channel in (kerned, residuals, values, surprise, residuals.abs(), *learned)),
        ]
        use = known * (commonness + 0.3) * (1 - 0.9 * variant)
        return torch.stack(told, 2), torch.stack([*told[:4], values * kerned, known, use])

    def _sums(
        self, row_weights: Tensor, column_weights: Tensor, own: Tensor, evidence: Tensor, rows: Tensor, columns: Tensor
    ) -> Tensor:
        """Channel sums down each queried cell's column, along its row, and both ways: (cell, channel, 3 x head)."""
        heads, height, breadth, width = self.heads, own.shape[0], own.shape[1], evidence.shape[1]
        down = (row_weights.flatten(0, 1) @ evidence.flatten(1)).reshape(heads, height, width, CHANNELS)
        along = column_weights.flatten(0, 1) @ own.transpose(0, 1).flatten(1)
        both = column_weights @ down[:, :, :breadth].transpose(1, 2).flatten(2)
        by_row, by_column = rows * width + columns, columns * height + rows
        picked = [
            sums.reshape(heads, -1, CHANNELS).index_select(1, places)
            for sums, places in ((down, by_row), (along, by_column), (both, by_column))
        ]
        return torch.cat(picked).flatten(1).T.reshape(-1, CHANNELS, 3 * heads)

    def _believe(
        self, sums: Tensor, records: Tensor, habits: Tensor, traits: Tensor, cells: Tensor, sides: Tensor
    ) -> Belief:
        """All arguments have a row for each queried cell. The cell's own value is not looked at."""
        mass, kerned, residual, value, surprise, miss, *learned = sums.unbind(1)
        per_mass, per_kerned = 1 / (mass + 1e-4), 1 / (kerned + 0.003 * mass + 1e-5)
        residual, value = residual * per_kerned, value * per_mass
        features = [torch.log(mass + 1e-3) * 0.5 + 0.5, kerned * per_mass * 2, residual * 3, value * 2]
        features += [surprise * per_mass * 2, miss * per_kerned * 4, *(channel * per_mass for channel in learned)]
        inherited = cells[:, INHERITED].clamp(-LARGEST_VALUE, LARGEST_VALUE)
        facts = torch.stack([inherited, cells[:, COMMONNESS] * 2, cells[:, VARIANT], cells[:, UNFINISHED] * 2], 1)
        hidden = self.from_cell(torch.cat([*features, records, habits.flatten(1), traits, facts], 1)) + sides
        for block in self.blocks:
            hidden = hidden + block(functional.layer_norm(hidden, [self.width]))
        hidden = functional.layer_norm(hidden, [self.width])

        # Each component's mean is a blend of plain guesses, so that a neighbour's very value can be copied.
        expected = traits[:, EXPECTED, None]
        (down, along, both), (plain_down, plain_along, _) = residual.chunk(3, 1), value.chunk(3, 1)
        corrected = [expected + (down + along) / 2, expected + down + along - both, expected]
        guesses = torch.cat([plain_down, plain_along, *corrected, habits[:, 0] / 2], 1)
        sizes = [2 + COMPONENTS, COMPONENTS, COMPONENTS, self.distribution.out_features - 2 - 3 * COMPONENTS]
        logits, offsets, scales, blends = self.distribution(hidden).split(sizes, 1)
        means = (blends.reshape(-1, COMPONENTS, sizes[-1] // COMPONENTS).softmax(2) * guesses[:, None]).sum(
            2
        ) + offsets * 0.2
        scales = SMALLEST_SCALE + functional.softplus(scales) * 0.2
        return Belief(
            self.to_verdict(hidden), logits - logits.logsumexp(1, keepdim=True), means, scales, inherited, guesses
        )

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

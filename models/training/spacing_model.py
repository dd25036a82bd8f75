"""The spacing model: how much white would this designer leave beside a side, given the font's other sides?"""

from dataclasses import replace

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from kernlint.arrays import Floats
from kernlint.measure.profiles import BANDS
from kernlint.predict.inputs import commonness
from kernlint.predict.margins import SPACING_FEATURES, WHITE_SCALE, WIDEST_WHITE, Margins, spacing_inputs
from kernlint.predict.sides import NAMED_CHARACTERS

from .corpus import Sample
from .kerning_model import CHARACTER_WIDTH, CODE_WIDTH, mlp
from .similarity import Similarity
from .variations import Redrawing, commonest

HEADS, ROUNDS, TOLD = 6, 2, 10
GUESSES = HEADS * ROUNDS + 2
SHIFTS = (22, 65)  # in thousandths of an em
GROSS_SHIFTS, GROSS_SHARE = (65, 1000), 0.25
FAULTY_EVIDENCE = 0.02  # the most of the other sides that are wrong
TRAINING_FAULTS = 15
ASSUMED_FAULTS = 5
REFERENCES_ONLY, NO_EVIDENCE = 0.25, 0.08  # of the steps
GLYPHS_A_STEP = 112


class SpacingModel(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.characters = nn.Embedding(len(NAMED_CHARACTERS) + 1, CHARACTER_WIDTH)
        nn.init.normal_(self.characters.weight, std=0.1)
        self.encoder = mlp(SPACING_FEATURES + BANDS + CHARACTER_WIDTH, 128, 128, CODE_WIDTH + 1)
        self.testimony = mlp(CODE_WIDTH + 2, 64, ROUNDS * TOLD)
        self.similarities = nn.ModuleList(Similarity(HEADS - 1) for _ in range(ROUNDS))
        self.updates = nn.ModuleList(mlp(CODE_WIDTH + HEADS * (TOLD + 2) + 4, 128, CODE_WIDTH) for _ in range(ROUNDS))
        self.estimate = mlp(CODE_WIDTH, 128, GUESSES + 2)
        self.verdict = mlp(CODE_WIDTH + 2 * GUESSES + 4, 96, 64, 1)

    def believe(
        self, sides: Tensor, characters: Tensor, whites: Tensor, evidence: Tensor, opposites: Tensor
    ) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """Each side's hidden state, plain guesses, expected white and spread, without looking at its own white."""
        depths = sides[:, :BANDS]
        encoded = self.encoder(torch.cat([sides - 0.3, torch.exp(-10 * depths), self.characters(characters)], 1))
        embedding, by_shape = encoded[:, 1:], encoded[:, :1] + sides[:, -1:] + 1
        residuals = whites[:, None] - by_shape
        told = self.testimony(torch.cat([embedding, whites[:, None] / 2, residuals], 1)).chunk(ROUNDS, 1)
        seen = evidence.gather(1, opposites[:, None])
        opposite = torch.cat([residuals, whites[:, None] / 2], 1).index_select(0, opposites) * seen
        hidden, guesses = embedding, [by_shape, by_shape + opposite[:, :1]]
        for similarity, update, testimony in zip(self.similarities, self.updates, told, strict=True):
            weights = similarity(torch.cat([depths, hidden], 1), torch.cat([depths, embedding], 1), evidence)
            averages = weights @ torch.cat([residuals, residuals * residuals, testimony], 1)
            means, squares = averages[:, :, :1], averages[:, :, 1:2]
            scatter = ((squares - means * means).clamp(min=0) + 1e-3).log() * 0.3
            heard = torch.cat([means, scatter, averages[:, :, 2:]], 2).transpose(0, 1).flatten(1)
            hidden = hidden + update(torch.cat([hidden, heard, opposite, seen, evidence.mean(1, keepdim=True)], 1))
            guesses.append(by_shape + means[:, :, 0].T)
        outputs, all_guesses = self.estimate(hidden), torch.cat(guesses, 1)
        expected = (outputs[:, 2:].softmax(1) * all_guesses).sum(1) + 0.3 * outputs[:, 0]
        return hidden, all_guesses, expected, 0.02 + 0.3 * functional.softplus(outputs[:, 1])

    def judge(self, belief: tuple[Tensor, Tensor, Tensor, Tensor], whites: Tensor) -> Tensor:
        hidden, guesses, expected, spread = belief
        miss, misses = whites - expected, (whites[:, None] - guesses).abs()
        facts = torch.stack(
            [miss.clamp(-3, 3), miss.abs().clamp(max=3), (miss.abs() / spread).log1p(), spread.log()], 1
        )
        return 3 * self.verdict(torch.cat([hidden, misses.clamp(max=3), torch.exp(-6 * misses), facts], 1))[:, 0]

    def forward(self, *arguments: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The log-odds that each side's white is a mistake, the white expected, and its spread."""
        belief = self.believe(*arguments)
        return self.judge(belief, arguments[2]) + float(np.log(ASSUMED_FAULTS / TRAINING_FAULTS)), belief[2], belief[3]


def spacing_loss(model: SpacingModel, sample: Sample, random: np.random.Generator) -> Tensor:
    margins, em = _vary(sample.margins, sample.matrix.style.x_height, random), sample.matrix.style.em * WHITE_SCALE
    chance = random.random()
    references_only = chance < REFERENCES_ONLY + NO_EVIDENCE
    trusted = (margins.references & (chance > NO_EVIDENCE)) | (not references_only)
    arguments = list(map(torch.from_numpy, spacing_inputs(margins, trusted)))
    whites, count = arguments[2], len(margins.letters)

    def moved(shifts: Floats) -> Tensor:
        return (whites + torch.from_numpy(shifts).float()).clamp(-WIDEST_WHITE, WIDEST_WHITE)

    spoiled = random.random(count) < random.uniform(0, FAULTY_EVIDENCE) * (not references_only)
    features, characters, _, evidence, opposites = arguments
    seen = moved(margin_faults(count, em, random, GROSS_SHARE) * spoiled)
    belief = model.believe(features, characters, seen, evidence, opposites)
    weights = torch.from_numpy((0.15 + commonness(margins.shapes.shares)) * ~(trusted & references_only))
    # Student's t with three degrees of freedom, since some glyphs are spaced by rules of their own.
    surprise = 2 * (((whites - belief[2]) / belief[3]) ** 2 / 3).log1p() + belief[3].log()
    loss = (surprise * weights).sum() / weights.sum()
    if references_only:
        return loss
    sound, faulty = (
        model.judge(belief, whites),
        model.judge(belief, moved(margin_faults(count, em, random, GROSS_SHARE))),
    )
    false_alarms = (functional.softplus(sound) * weights).sum() / TRAINING_FAULTS
    return loss + false_alarms + (functional.softplus(-faulty) * weights).sum() / weights.sum()


def margin_faults(count: int, em: float, random: np.random.Generator, gross_share: float = 0) -> Floats:
    """In the unit that `em` is given in."""
    sizes = random.uniform(*SHIFTS, count)
    is_gross = random.random(count) < gross_share
    gross = np.exp(random.uniform(np.log(GROSS_SHIFTS[0]), np.log(GROSS_SHIFTS[1]), count))
    return np.where(is_gross, gross, sizes) * random.choice([-1, 1], count) * em / 1000


def _vary(margins: Margins, x_height: float, random: np.random.Generator) -> Margins:
    count = len(margins.glyphs)
    margins = margins.take(
        commonest(margins.shapes.shares[:count], 100.0 * margins.references[:count], GLYPHS_A_STEP, random)
    )
    return replace(margins, shapes=Redrawing.choose(x_height, random).apply(margins.shapes, margins.is_left, random))

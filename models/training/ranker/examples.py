"""Runs the rules on sound, planted and really faulty fonts, and keeps each suspect's signs with its answer."""

from collections.abc import Callable, Container, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kernlint.analysis.evidence import CERTAIN
from kernlint.analysis.inspection import Inspection
from kernlint.findings import Concern, Finding
from kernlint.formats.opening import open_family
from kernlint.rank.ranking import Lead, Ranking
from kernlint.rank.scoring import size_sign, use_signs
from kernlint.rank.weights import BIAS, EVERY_KIND
from kernlint.rules import RULES

from .known_faults import RealCase
from .planting import Planted, Planter
from .starting_weights import STARTING_WEIGHTS

LOWEST_SCORE, MOST_SUSPECTS, MOST_TRIED = -8.0, 400, 40
THOROUGH = 0.5  # of the kerning that the shapes call for; with less, a font is not finished
SOUND_CONTACTS = 0.3
VALUES = ("too-loose", "too-tight")


class Planting(NamedTuple):
    plant: Callable[[Planter], Planted | None]
    times: int
    """In each font."""
    share: float
    """Of a finished font's faults."""
    rules: tuple[str, ...]
    kinds: tuple[str, ...]
    """Of evidence that would name the cause."""


SINGLE_PAIRS = ("pair", "unusual pair", "mirror", "master", "tight entry")
PLANTINGS = (
    Planting(Planter.slip, 5, 0.36, (*VALUES, "asymmetric-pair", "master-outlier", "collision"), SINGLE_PAIRS),
    Planting(Planter.lost_side, 1, 0.05, ("missing-kerning",), ("unkerned side",)),
    Planting(Planter.lost_class, 1, 0.04, ("missing-kerning",), ("unkerned class",)),
    Planting(Planter.scaled_side, 1, 0.02, VALUES, ("scaled side",)),
    Planting(Planter.run, 1, 0.05, VALUES, ("like pairs", "unusual pair")),
    Planting(Planter.forgotten_exceptions, 1, 0.1, ("collision",), ("contact",)),
    Planting(Planter.closed_gap, 1, 0.02, ("collision",), ("contact across",)),
    Planting(Planter.margin, 5, 0.17, ("sidebearing",), ("margin",)),
    Planting(Planter.drifted_margin, 1, 0.03, ("sidebearing",), ("drifted margin",)),
    Planting(Planter.word_space, 1, 0.01, ("word-space",), ("word space",)),
    Planting(Planter.group, 3, 0.13, ("wrong-group", "missing-group"), ("group",)),
    Planting(Planter.ungrouped_accents, 1, 0.02, ("missing-group",), ("accented letters",)),
)


class Example(NamedTuple):
    signs: dict[tuple[str, str], float]
    """By the kind of evidence and the sign's name."""
    faults: float
    """How many of a font's faults it stands for; 0 if it is not known to be one."""

    @property
    def soundness(self) -> float:
        """How far it counts as sound. Nobody has labelled a released font's own collisions, and many are faults."""
        return SOUND_CONTACTS if ("contact", BIAS) in self.signs else 1


def planted_examples(path: Path, seed: int) -> list[Example]:
    """The untouched font's suspects, and the suspects that name each planted fault. None for an unfinished font."""
    family = open_family(path)
    sound = Inspection(family, member := family.members[0], member.master(), device="cpu")
    plain = next((each for each in sound.plain_pairs if not each.judged.grid.rtl), None)
    if plain is None or (plain.needs * plain.kerned).sum() <= THOROUGH * plain.needs.sum():
        return []
    suspects = list(_suspects(sound, RULES, MOST_SUSPECTS))
    examples = [Example(_signs(lead), 0) for lead, _ in suspects]
    planter = Planter(plain, np.random.default_rng([seed, *path.name.encode()]))
    for planting in (each for each in PLANTINGS for _ in range(each.times)):
        if planted := planting.plant(planter):
            faulty = Inspection(family, member, planted.master, device="cpu", earlier=sound.font)
            naming: dict[str, Lead] = {}
            for lead, finding in _suspects(faulty, planting.rules, MOST_TRIED, planting.kinds):
                if planted.fault.is_named_by(finding, telling=1):
                    naming.setdefault(lead.evidence.kind, lead)
            examples += [Example(_signs(lead), planting.share / planting.times) for lead in naming.values()]
    return examples


def real_examples(case: RealCase) -> list[Example]:
    suspects = list(_suspects(inspect(case), RULES, MOST_SUSPECTS))
    naming = [lead for lead, finding in suspects if case.fault.is_named_by(finding)]
    # A commit may change many pairs at once, and not all of them were wrong.
    weight = (1 if case.is_evident else 0.5) / max(len(naming[:3]), 1)
    others = [Example(_signs(lead), 0) for lead, finding in suspects if not case.fault.is_named_by(finding)]
    return [*(Example(_signs(lead), weight) for lead in naming[:3]), *others]


def inspect(case: RealCase) -> Inspection:
    family = open_family(case.path)
    member = family.choose(case.master if len(family.members) > 1 else None)[0]
    return Inspection(family, member, member.master(), device="cpu")


def _suspects(
    inspection: Inspection, rules: Container[str], most: int, kinds: Container[str] | None = None
) -> Iterator[tuple[Lead, Finding]]:
    ranking, seen = (
        Ranking(
            inspection,
            [rule for name, rule in RULES.items() if name in rules and rule.concern is not Concern.WORD],
            STARTING_WEIGHTS,
        ),
        set(),
    )
    leads = [lead for lead in ranking.leads if lead.evidence.kind != CERTAIN and lead.score > LOWEST_SCORE]
    wanted = (
        lead for lead in sorted(leads, key=lambda lead: -lead.score) if kinds is None or lead.evidence.kind in kinds
    )
    described = ((lead, candidate.finding) for lead in wanted if (candidate := ranking.describe(lead)))
    for lead, finding in islice(described, most):
        if finding.id not in seen:
            seen.add(finding.id)
            yield lead, finding


def _signs(lead: Lead) -> dict[tuple[str, str], float]:
    evidence = lead.evidence

    def own(values: object) -> float:
        return float(np.broadcast_to(np.asarray(values, float), np.shape(evidence.sizes))[lead.place])

    shared = {"size": size_sign(own(evidence.sizes)), **use_signs(lead.share)}
    signs = {(evidence.kind, sign): own(values) for sign, values in {BIAS: 1, **evidence.signs}.items()}
    return signs | {(EVERY_KIND, sign): float(value) for sign, value in shared.items()}

"""One master under check: what every rule may look at, each part worked out once."""

import math
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import numpy as np

from kernlint.arrays import Floats
from kernlint.config.ignoring import with_glyph_names
from kernlint.config.options import Options
from kernlint.findings import Finding, Pair
from kernlint.font.family import Family, Member
from kernlint.font.kerning import Kerning
from kernlint.font.roles import COMMON, Kind
from kernlint.language.audience import Audience
from kernlint.measure.font import MeasuredFont
from kernlint.predict.devices import consider_gpu, models_on, on_spare_core
from kernlint.predict.grid import Grid, build_grids
from kernlint.predict.models import CPU, Models
from kernlint.predict.verdicts import Verdicts, run_models
from kernlint.rank.ranking import Candidate, probability, worth

P = ParamSpec("P")
T = TypeVar("T")
OPAQUE_NAME = re.compile(r"(uni|u|afii|cid|glyph|gid)[0-9A-F]{3,}")
COMMON_PARTNERS = 60
TRIAL_SIDES = 200
ROUNDING_STEPS = (20, 10, 5, 4, 2)
HABIT = 0.85  # the share of entries that makes a habit


class Inspection:
    def __init__(self, family: Family, member: Member, options: Options, earlier: MeasuredFont | None = None) -> None:
        self.master = master = member.master()
        self.location = member.location
        self.siblings = family.siblings(member)
        self.family_members = [other for other in family.members if other is member or other in self.siblings]
        self.shared: dict[object, Any] = {}
        self.options = with_glyph_names(options, master)
        self.font = MeasuredFont(master, earlier)
        self.audience = Audience(self.font.roles, options.languages, options.text)

    @property
    def models(self) -> Models:
        return models_on(self.options.device)

    @cached_property
    def directions(self) -> list[bool]:
        """False for left to right, and True if the font also has right-to-left glyphs."""
        return [False, True] if self.font.reads_rtl(self.font.profiles.names) else [False]

    @cached_property
    def edited_kernings(self) -> list[tuple[bool, Kerning]]:
        """Each table of kerning that the designer edits, and whether it is only for right to left. None if compiled."""
        ltr, rtl = map(self.master.edited_kerning, (False, True))
        return (
            []
            if self.master.compiled
            else [(False, ltr)]
            if rtl is ltr or not rtl.entries
            else [(False, ltr), (True, rtl)]
        )

    def commonest(self, names: Sequence[str]) -> list[str]:
        """The partners that a glyph outside all the word lists is tried with."""
        return sorted(names, key=lambda name: -self.audience.general.glyph_share(name, 0))[:COMMON_PARTNERS]

    def is_selected(self, rule: str) -> bool:
        return rule in self.options.select

    @cached_property
    def grids(self) -> list[Grid]:
        return build_grids(self.font, self.audience.general)

    @cached_property
    def _judging(self) -> Callable[[], list[tuple[Grid, Verdicts]]]:
        grids = [] if self.monospaced else self.grids
        for grid in grids if self.options.device == "auto" else ():
            corner = grid.matrix.take(slice(TRIAL_SIDES), slice(TRIAL_SIDES))
            consider_gpu(grid.cells.values.size, partial(run_models, matrix=corner))
        models = self.models

        def judge() -> list[tuple[Grid, Verdicts]]:
            return [(grid, run_models(models, grid.matrix)) for grid in grids]

        return on_spare_core(judge) if models.provider is CPU else judge

    def start_judging(self) -> None:
        """Runs the models on another core, if there is one to spare, while the rules that need none get on."""
        _ = self._judging

    @cached_property
    def judged(self) -> list[tuple[Grid, Verdicts]]:
        """Nothing in a monospace, whose pairs are not meant to be even."""
        return self._judging()

    @cached_property
    def monospaced(self) -> bool:
        letters = self.font.encoded_letters
        widths = Counter(round(self.master.glyphs[name].advance) for name in letters)
        return len(letters) >= 10 and widths.most_common(1)[0][1] >= 0.9 * len(letters)

    @cached_property
    def rounding_step(self) -> int:
        """What this designer's values are multiples of."""
        values = np.array([value for value in self.master.kerning.entries.values() if value])
        coarsest = self.master.units_per_em / 100 if len(values) >= 20 else self.master.units_per_em / 200
        habits = (
            step for step in ROUNDING_STEPS if step <= coarsest and np.sum(values % step == 0) >= HABIT * len(values)
        )
        return next(habits, 1)

    def shares_of(self, grid: Grid) -> Floats:
        """Each cell's share of the text that the check is for."""
        general = not self.audience.narrowed and not self.audience.proof
        return grid.cells.shares if general else self.audience.set_shares(grid.firsts.members, grid.seconds.members)

    def rounded(self, value: float, up: bool = False) -> int:
        return (math.ceil if up else round)(float(value) / self.rounding_step) * self.rounding_step

    def label(self, name: str) -> str:
        """A glyph's name, or its letter where the name is only a number."""
        role = self.font.roles.get(name)
        readable = role and role.encoded and role.kind in (Kind.UPPER, Kind.LOWER) and role.script != COMMON
        return role.text if role and readable and OPAQUE_NAME.fullmatch(name) else name

    def labels(self, names: Sequence[str]) -> str:
        return " ".join(map(self.label, names))

    def in_word(self, pair: Pair) -> str:
        word = self.audience.example(*pair)
        return f", in {word}" if word else ""

    def candidate(self, finding: Finding, logit: float, size: float, share: float) -> Candidate:
        """Gives the finding its confidence and its worth. `size` is the error in font units."""
        merit = float(worth(logit, abs(size) / self.master.units_per_em, share))
        if self.audience.narrowed and not share:
            merit = -math.inf
        in_proof_text = any(self.audience.in_proof_text(*pair) for pair in finding.pairs)
        return Candidate(replace(finding, confidence=probability(logit)), merit, in_proof_text)


def once(work: Callable[Concatenate[Inspection, P], T]) -> Callable[Concatenate[Inspection, P], T]:
    """For work that several rules share: it is done once for each master."""

    @wraps(work)
    def shared(inspection: Inspection, *arguments: P.args, **keywords: P.kwargs) -> T:
        key = work, arguments
        if key not in inspection.shared:
            inspection.shared[key] = work(inspection, *arguments, **keywords)
        return inspection.shared[key]

    return shared

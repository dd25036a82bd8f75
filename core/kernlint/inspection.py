"""One master under check: what every rule may look at, each part worked out once."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from kernlint.arrays import Floats
from kernlint.findings import Finding, Pair
from kernlint.font.master import Master
from kernlint.font.roles import COMMON, LETTERS, Kind
from kernlint.language.audience import Audience
from kernlint.measure.font import MeasuredFont
from kernlint.options import Options
from kernlint.predict.grid import Grid, build_grids
from kernlint.predict.models import shipped_models
from kernlint.predict.verdicts import Verdicts, run_models
from kernlint.ranking import Candidate, worth

OPAQUE_NAME = re.compile(r"(uni|u|afii|cid|glyph|gid)[0-9A-F]{3,}")
ROUNDING_STEPS = (20, 10, 5, 4, 2)
HABIT = 0.85  # the share of entries that makes a habit


class Inspection:
    def __init__(self, master: Master, options: Options) -> None:
        self.master = master
        self.options = options
        self.font = MeasuredFont(master)
        self.audience = Audience(self.font.roles, options.languages, options.text)

    @cached_property
    def grids(self) -> list[Grid]:
        return build_grids(self.font, self.audience.general)

    @cached_property
    def judged(self) -> list[tuple[Grid, Verdicts]]:
        """Nothing in a monospace, whose pairs are not meant to be even."""
        grids = [] if self.monospaced else self.grids
        return [(grid, run_models(shipped_models(), grid.matrix)) for grid in grids]

    @cached_property
    def monospaced(self) -> bool:
        roles, measured = self.font.roles, self.font.profiles.names
        letters = [name for name in measured if roles[name].encoded and roles[name].kind in LETTERS]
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

    def rounded(self, value: float) -> int:
        return round(value / self.rounding_step) * self.rounding_step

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
        """`size` is the error in font units."""
        merit = float(worth(logit, size / self.master.units_per_em, share))
        return Candidate(finding, merit, bool(finding.pairs) and self.audience.in_proof_text(*finding.pairs[0]))

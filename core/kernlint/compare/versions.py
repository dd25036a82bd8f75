"""Two versions of a master, with the old one seen in the new one's names and units."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from kernlint.analysis.survey import Survey
from kernlint.arrays import Floats
from kernlint.font.direction import Pair
from kernlint.font.master import Master
from kernlint.font.roles import Role
from kernlint.formats.built import built_names

ADDED_BY_BUILDS = {".notdef", ".null", "NULL", "CR", "nonmarkingreturn"}
RAREST_USE = 1e-9  # of running text
USE_POWER = 0.3


class Versions:
    def __init__(self, old: Master, new: Master, device: str = "auto") -> None:
        self.old, self.new = Survey(old, device), Survey(new, device)
        self.scale = new.units_per_em / old.units_per_em
        self.rounds = old.compiled != new.compiled or self.scale != 1
        """Whether a build or a scaling lies between them, and may have rounded every value."""

    @cached_property
    def old_names(self) -> dict[str, str]:
        """For each glyph that both have: by its code point, else its name, else the text that it stands for."""
        old_roles, new_roles = self.old.font.roles, self.new.font.roles
        by_name = built_names(self.new.master, self.old.master)
        names = {new: old for new, old in by_name.items() if new in new_roles and old in old_roles}
        taken, unmatched = set(names.values()), dict[Role, list[str]]()
        for name in (name for name, role in old_roles.items() if role.text and name not in taken):
            unmatched.setdefault(old_roles[name], []).append(name)
        for name in (name for name in new_roles if name not in names and unmatched.get(new_roles[name])):
            names[name] = unmatched[new_roles[name]].pop(0)
        return names

    @property
    def came(self) -> list[str]:
        return [name for name in self.new.font.roles if name not in self.old_names and name not in ADDED_BY_BUILDS]

    @property
    def went(self) -> list[str]:
        kept = {*self.old_names.values(), *ADDED_BY_BUILDS}
        return [name for name in self.old.font.roles if name not in kept]

    def as_it_was(self, names: Sequence[str]) -> list[str]:
        return [self.old_names[name] for name in names]

    def old_kerning(self, firsts: Sequence[str], seconds: Sequence[str], rtl: bool) -> Floats:
        return self.old.master.kerning_for(rtl).matrix(self.as_it_was(firsts), self.as_it_was(seconds)) * self.scale

    def example(self, pair: Pair) -> str | None:
        return self.new.usage.example(*pair)

    def weight(self, size: Floats | float, share: Floats | float) -> Floats:
        """`size` is in font units, and `share` is of running text."""
        return np.abs(size) / self.new.master.units_per_em * (np.asarray(share) + RAREST_USE) ** USE_POWER

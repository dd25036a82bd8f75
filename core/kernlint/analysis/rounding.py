"""Rounds values the way that this designer does."""

import math

import numpy as np

from kernlint.font.master import Master

STEPS = (20, 10, 5, 4, 2)
HABIT = 0.85  # the share of entries that makes a habit
FEWEST_ENTRIES = 20


class Rounding:
    def __init__(self, master: Master) -> None:
        values = np.array([value for value in master.kerning.entries.values() if value])
        coarsest = master.units_per_em / (100 if len(values) >= FEWEST_ENTRIES else 200)
        habits = (step for step in STEPS if step <= coarsest and np.sum(values % step == 0) >= HABIT * len(values))
        self.step = next(habits, 1)

    def nearest(self, value: float) -> int:
        return round(float(value) / self.step) * self.step

    def up(self, value: float) -> int:
        return math.ceil(float(value) / self.step) * self.step

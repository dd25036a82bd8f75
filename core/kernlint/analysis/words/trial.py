"""Moves some glyphs in every listed word that has them, and measures again."""

import numpy as np

from kernlint.analysis.words.causes import Faults
from kernlint.analysis.words.drawings import BOTTOM, LEFT, RIGHT, TOP
from kernlint.analysis.words.shaped import ShapedWords
from kernlint.arrays import Ints, distinct_rows

MARGIN = 1  # in cells: a mended contact stays clear when it is rounded another way


class MoveTrial:
    """Lengths are in the masks' cells."""

    def __init__(self, words: ShapedWords, moving: Ints, staying: Ints, faults: Faults, furthest: int) -> None:
        """`moving` and `staying` pair places in the setting."""
        setting, drawings, reach = words.setting, words.drawings, (furthest + 4) * words.drawings.cell
        exists = (np.minimum(moving, staying) >= 0) & (np.maximum(moving, staying) < len(setting.glyphs))
        moving, staying = moving[exists], staying[exists]
        one, other = setting.boxes[moving], setting.boxes[staying]
        near = np.abs(setting.words[moving] - setting.words[staying]) <= 1
        for low, high in ((LEFT, RIGHT), (BOTTOM, TOP)):
            near &= (one[:, low] < other[:, high] + reach) & (other[:, low] < one[:, high] + reach)
        moving, staying = moving[near], staying[near]
        codes = np.minimum(moving, staying) << 32 | np.maximum(moving, staying)
        is_fault = np.isin(codes, faults.firsts << 32 | faults.seconds)
        self.covers_faults = bool(np.isin(faults.firsts << 32 | faults.seconds, codes).all())
        across, up = (drawings.cells(x[moving] - x[staying]) for x in (setting.x, setting.y))
        columns = setting.glyphs[staying], setting.glyphs[moving], across, up, is_fault
        leads = distinct_rows(~is_fault, *columns)[0]  # the faults first, since most moves fail on them
        self._placements = list(zip(*(column[leads].tolist() for column in columns), strict=True))
        self._mask = drawings.mask

    def clears(self, across: int, up: int) -> bool:
        """Whether the move parts all the faults, and brings nothing else together."""
        short = across - MARGIN * int(np.sign(across)), up - MARGIN * int(np.sign(up))
        for staying, moving, x, y, is_fault in self._placements:
            one, other = self._mask(staying), self._mask(moving)
            if is_fault and one.is_near(other, x + short[0], y + short[1]):
                return False
            if one.is_near(other, x + across, y + up):
                was_close = not is_fault and one.is_near(other, x, y)
                if not was_close or one.overlap(other, x + across, y + up) > one.overlap(other, x, y):
                    return False
        return True

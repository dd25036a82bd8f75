"""Plants one slip at a time in the Armenian and Georgian reference fonts, and prints the share that is listed.

usage: python tests/benchmarks/armenian_and_georgian.py     (it needs ../shared)
"""

import logging
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from fontTools.pens.transformPen import TransformPen

from kernlint.checking.family_list import LONGEST_LIST
from kernlint.checking.review import Review
from kernlint.config.options import Options
from kernlint.font.direction import Regrouping, facing_side
from kernlint.font.family import Family, Member
from kernlint.formats.opening import open_family

SHAPED = Path(__file__).parents[3] / "shared" / "judge" / "shaped"
FONTS = {"Armn": "NotoSerifArmenian-VF.ttf", "Geor": "NotoSansGeorgian-VF.ttf"}
PLACES, SLIPS = ("wght=400", "wght=700"), 20
COMMON = 1e-5  # of running text


def review(master, earlier=None):
    member = Member(master.name, lambda: replace(master, notes=[]))
    return Review(Family([member]), member, Options(device="cpu"), earlier)


class Planter:
    """Each method gives a faulty master, and a test for the finding that names its fault."""

    def __init__(self, inspection, script, random):
        self.master, self.random, self.em = inspection.master, random, inspection.master.units_per_em
        font, self.kerning = inspection.font, inspection.master.kerning
        self.letters = [
            x
            for x in font.encoded_letters
            if font.roles[x].script == script and inspection.usage.glyph_share(x, 0) > 10 * COMMON
        ]
        met = np.argwhere(inspection.usage.shares(self.letters, self.letters) > COMMON)
        self.pairs = [(self.letters[row], self.letters[column]) for row, column in met]
        self.kerned = [pair for pair in self.pairs if abs(self.kerning.value(*pair)) >= 0.02 * self.em]

    def pick(self, items):
        return items[self.random.integers(len(items))]

    def amount(self, least, most):
        return round(self.random.uniform(least, most) * self.em) * self.pick([-1, 1])

    def pair(self):
        is_stray = not self.kerned or self.random.random() < 0.25
        pair = self.pick(self.pairs if is_stray else self.kerned)
        entry, value = self.kerning.entry_to_edit(*pair), self.kerning.value(*pair)
        shifted = value + self.amount(0.03, 0.08)
        faulty = self.kerning.edited({entry: shifted if is_stray else self.pick([0, -value, shifted])})
        return replace(self.master, kerning=faulty), lambda x: x.pairs[:1] and faulty.entry(*x.pairs[0]) == entry

    def group(self):
        def is_kerned_by_group(name, position):
            key = self.kerning.key(name, position)
            return len(self.kerning.members(key)) > 2 and any(pair[position] == name for pair in self.kerned)

        name, position = self.pick([(x, p) for x in self.letters for p in (0, 1) if is_kerned_by_group(x, p)])
        faulty = self.kerning.regrouped([Regrouping(name, position, False, None)])
        return replace(self.master, kerning=faulty), partial(names_side, name, facing_side(position, False))

    def margin(self):
        name, side, amount = self.pick(self.letters), self.pick(["left", "right"]), self.amount(0.025, 0.05)
        old, moved = self.master.glyphs[name], (1, 0, 0, 1, amount * (side == "left"), 0)
        glyph = replace(old, advance=old.advance + amount, draw=lambda pen: old.draw(TransformPen(pen, moved)))
        return replace(self.master, glyphs={**self.master.glyphs, name: glyph}), partial(names_side, name, side)


def names_side(name, side, finding):
    return finding.side == side and name in (finding.glyph, *finding.companions)


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    print("| Script | Pairs | Groups | Margins | Findings in the untouched font |\n|---|---|---|---|---|")
    for script, file in FONTS.items():
        sound = [review(open_family(SHAPED / file).choose(place)[0].master()) for place in PLACES]
        found = {Planter.pair: [], Planter.group: [], Planter.margin: []}
        for each in sound:
            planter = Planter(each.inspection, script, np.random.default_rng(1))
            for plant in [*found] * SLIPS:
                master, is_named = plant(planter)
                found[plant].append(
                    any(map(is_named, review(master, each.inspection.font).shortlist.findings[:LONGEST_LIST]))
                )
        shares = " | ".join(f"{np.mean(own):.2f}" for own in found.values())
        print(
            f"| {script} | {shares} | {' and '.join(str(len(each.shortlist.findings)) for each in sound)} |", flush=True
        )

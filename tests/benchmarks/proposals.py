"""How near `kernlint suggest` comes to the designers of the judge's 24 fonts, over A-Z and a-z.

usage: python tests/benchmarks/proposals.py     (it needs ../shared)
"""

import random
import string
from dataclasses import replace
from pathlib import Path

import numpy as np

import kernlint
from kernlint.config.options import Options
from kernlint.font.family import Family, Member
from kernlint.font.kerning import Kerning
from kernlint.predict.margins import WHITE_SCALE, gather_margins, side_whites
from kernlint.propose.kerning import KerningProposals
from kernlint.propose.spacing import margin_shifts
from kernlint.propose.unfinished import Unfinished

PLANTED = Path(__file__).parents[3] / "shared" / "judge" / "planted"


def inspect(master):
    return Unfinished(master, Options())


def completed(master, kerning, letters):
    entries, groups = dict(kerning.entries), dict(kerning.groups)
    unfinished = replace(master, kerning=kerning)
    family = Family([Member(master.name, lambda: unfinished)])
    for finding in KerningProposals(family, {inspect(unfinished): ()}).listed()[0]:
        entries |= dict(finding.changes)
        if finding.group:
            groups[finding.group] = [*groups.get(finding.group, ()), finding.glyph, *finding.companions]
    return Kerning(entries, groups).matrix(letters, letters)


def respaced(master, shifts):
    """`shifts` has each letter's added white on the right and on the left."""

    def moved(name, right, left):
        def draw(pen):
            pen.addComponent(f"{name} as drawn", (1, 0, 0, 1, left, 0))

        return replace(master.glyphs[name], advance=master.glyphs[name].advance + left + right, draw=draw)

    drawn = {f"{name} as drawn": replace(master.glyphs[name], exported=False) for name in shifts}
    return replace(
        master, glyphs={**master.glyphs, **drawn, **{name: moved(name, *both) for name, both in shifts.items()}}
    )


def figures(path):
    font = kernlint.load(path)
    master, scale = font.master, 1000 / font.master.units_per_em
    letters = [master.cmap[letter] for letter in string.ascii_letters]
    real = master.kerning.matrix(letters, letters)
    kerned = np.abs(real) * scale >= 10
    errors = np.abs(completed(master, Kerning(), letters) - real) * scale
    found = {
        "Nothing kept: pairs kerned by 10 or more": errors[kerned].mean(),
        "  the same, left unkerned": np.abs(real[kerned]).mean() * scale,
        "Nothing kept: all pairs": errors.mean(),
        "  the same, left unkerned ": np.abs(real).mean() * scale,
    }

    entries = sorted(master.kerning.entries.items())
    fifth = Kerning(dict(random.Random(1).sample(entries, len(entries) // 5)), master.kerning.groups)
    removed = (real != 0) & np.array(
        [[master.kerning.entry(a, b) not in fifth.entries for b in letters] for a in letters]
    )
    errors = np.abs(completed(master, fifth, letters) - real) * scale
    found["A fifth kept: the pairs whose entry was removed"] = errors[removed].mean()
    found["  the same, left as they are"] = np.abs(fifth.matrix(letters, letters) - real)[removed].mean() * scale
    found["  only those kerned by 10 or more"] = errors[removed & kerned].mean()
    found["A fifth kept: all pairs"] = errors.mean()
    found["  the same, left as they are "] = np.abs(fifth.matrix(letters, letters) - real).mean() * scale

    inspection = inspect(master)
    everything = gather_margins(font, inspection.usage, None)
    margins = everything.take(np.array([everything.glyphs.index(name) for name in letters]))
    whites = side_whites(margins.shapes) * font.frame.cap_height / WHITE_SCALE
    capitals = np.tile(np.arange(52) >= 26, 2)
    equal_area = np.where(
        capitals, whites[margins.references & capitals].mean(), whites[margins.references & ~capitals].mean()
    )
    with_references = margin_shifts(inspection, margins, margins.references)[0] * ~margins.references
    found["Sidebearings"] = np.abs(with_references[~margins.references]).mean() * scale
    found["  equal areas from the same four letters"] = np.abs(equal_area - whites)[~margins.references].mean() * scale

    centres = np.array([(x.min() + x.max()) / 2 for x in (font.outlines.edges(name)[..., 0] for name in letters)])
    distances = (np.array([master.glyphs[name].advance for name in letters]) - centres)[:, None] + real + centres
    alone = margin_shifts(inspection, margins, np.zeros(104, bool))[0]
    for title, shifts in (("from outlines alone", alone), ("given n, o, H and O", with_references)):
        spaced = respaced(master, dict(zip(letters, shifts.reshape(2, -1).T.tolist(), strict=True)))
        misses = shifts[:52, None] + shifts[52:] + completed(spaced, Kerning(), letters) - real
        found[f"Centre-to-centre distance {title}, in %"] = 100 * np.abs(misses).mean() / distances.mean()
    return found


if __name__ == "__main__":
    fonts = [figures(path) for path in sorted(PLANTED.glob("*.ufoz"))]
    print(f"Mean over {len(fonts)} fonts, in thousandths of an em")
    for title in fonts[0]:
        print(f"{np.mean([font[title] for font in fonts]):6.1f}  {title}")

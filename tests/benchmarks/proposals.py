"""How near `kernlint suggest` comes to the designers of the judge's 24 fonts, over A-Z and a-z.

usage: python tests/benchmarks/proposals.py     (it needs ../shared)
"""

import random
import string
from dataclasses import replace
from multiprocessing import Pool
from pathlib import Path

import numpy as np

import kernlint
from kernlint.config.options import Options
from kernlint.font.family import Family, Member
from kernlint.font.kerning import Kerning
from kernlint.predict.devices import workload
from kernlint.predict.margins import WHITE_SCALE, font_colour, gather_margins, side_whites
from kernlint.propose.kerning import KerningProposals
from kernlint.propose.spacing import margin_shifts
from kernlint.propose.steering import Steering
from kernlint.propose.unfinished import Unfinished

PLANTED = Path(__file__).parents[3] / "shared" / "judge" / "planted"
CYRILLIC = "".join(map(chr, range(0x410, 0x450)))
FINISHED, GAINS = "A finished font: proposals", ("Gain in text: a quarter of the entries", "Gain in text: all entries")


def inspect(master, **steering):
    return Unfinished(master, Options(), Steering(**steering))


def proposals(master, kerning, **steering):
    unfinished = replace(master, kerning=kerning, rtl_kerning=None)
    family = Family([Member(master.name, lambda: unfinished)])
    return KerningProposals(family, {inspect(unfinished, **steering): ()}).listed()[0]


def written(kerning, findings):
    findings = [finding for finding in findings if not finding.rtl]
    regrouped = kerning.regrouped([move for finding in findings for move in finding.regroupings])
    return Kerning({**kerning.entries, **dict(x for finding in findings for x in finding.changes)}, regrouped.groups)


def completed(master, kerning, letters):
    return written(kerning, proposals(master, kerning)).matrix(letters, letters)


def answered(master, number):
    """Only the pairs that --ask chose, at the designer's values."""
    questions = proposals(master, Kerning(), ask=number)
    answers = {x.entry: master.kerning.value(*x.pairs[0]) for x in questions if x.entry and not x.rtl}
    return Kerning(answers, written(Kerning(), questions).groups)


def without(kerning, glyphs, keeps_own_groups):
    """As before these glyphs were kerned. They leave the groups that they share with others."""
    own = {name for name, members in kerning.groups.items() if glyphs.issuperset(members)}
    groups = {
        name: [x for x in members if x not in glyphs] for name, members in kerning.groups.items() if name not in own
    }
    groups |= {name: kerning.groups[name] for name in own if keeps_own_groups}
    return Kerning({entry: x for entry, x in kerning.entries.items() if (glyphs | own).isdisjoint(entry)}, groups)


def extending(font):
    master = font.master
    letters = [master.cmap[letter] for letter in CYRILLIC if letter in master.cmap]
    real = master.kerning.matrix(letters, letters)
    kerned = np.abs(real) * 1000 / master.units_per_em >= 10
    if kerned.sum() < 50:
        return {}
    cyrillic = {name for name, role in font.roles.items() if role.script == "Cyrl"}
    others, found = sorted(font.roles.keys() - cyrillic), {}
    for title, keeps_own_groups in (("Cyrillic ungrouped", False), ("Cyrillic with its own groups", True)):
        before = without(master.kerning, cyrillic, keeps_own_groups)
        after = written(before, proposals(master, before, scripts=("Cyrl",)))
        errors = np.abs(after.matrix(letters, letters) - real)
        found[f"{title}: error as a share of leaving it unkerned"] = errors[kerned].sum() / np.abs(real[kerned]).sum()
        found[f"{title}: error over all its pairs"] = errors.mean() * 1000 / master.units_per_em
        found[f"{title}: other pairs changed"] = (after.matrix(others, others) != before.matrix(others, others)).sum()
    return found | {"  all its pairs, left unkerned": np.abs(real).mean() * 1000 / master.units_per_em}


def steering(font, letters):
    master, scale = font.master, 1000 / font.master.units_per_em
    real = master.kerning.matrix(letters, letters)
    answers = answered(master, 50)
    errors = np.abs(completed(master, answers, letters) - real) * scale
    found = {
        "Only the 50 asked pairs: pairs kerned by 10 or more": errors[np.abs(real) * scale >= 10].mean(),
        "Only the 50 asked pairs: all pairs": errors.mean(),
        "  all pairs, left with those 50": np.abs(answers.matrix(letters, letters) - real).mean() * scale,
    }
    whole = written(Kerning(), proposals(master, Kerning()))
    quarter = written(Kerning(), proposals(master, Kerning(), max_entries=len(whole.entries) // 4))
    use = inspect(master).usage.shares(letters, letters)
    gains = [((np.abs(real) - np.abs(x.matrix(letters, letters) - real)) * use).sum() for x in (quarter, whole)]
    found |= dict(zip(GAINS, np.array(gains) * scale, strict=True))
    found[FINISHED] = len(finished := proposals(master, master.kerning))
    found["A second run: proposals for the finished font"] = len(proposals(master, written(master.kerning, finished)))
    found["A second run: proposals for the bare font"] = sum(not x.rtl for x in proposals(master, whole))
    return found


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
    with_references = (
        margin_shifts(inspection, margins, margins.references, font_colour(everything))[0] * ~margins.references
    )
    found["Sidebearings"] = np.abs(with_references[~margins.references]).mean() * scale
    found["  equal areas from the same four letters"] = np.abs(equal_area - whites)[~margins.references].mean() * scale

    centres = np.array([(x.min() + x.max()) / 2 for x in (font.outlines.edges(name)[..., 0] for name in letters)])
    distances = (np.array([master.glyphs[name].advance for name in letters]) - centres)[:, None] + real + centres
    alone = margin_shifts(inspection, margins, np.zeros(104, bool), font_colour(everything))[0]
    for title, shifts in (("from outlines alone", alone), ("given n, o, H and O", with_references)):
        spaced = respaced(master, dict(zip(letters, shifts.reshape(2, -1).T.tolist(), strict=True)))
        misses = shifts[:52, None] + shifts[52:] + completed(spaced, Kerning(), letters) - real
        found[f"Centre-to-centre distance {title}, in %"] = 100 * np.abs(misses).mean() / distances.mean()
    return found | steering(font, letters) | extending(font)


if __name__ == "__main__":
    workload.threads = 1
    with Pool() as pool:
        fonts = pool.map(figures, sorted(PLANTED.glob("*.ufoz")), 1)
    print("Means, and the number of fonts. Errors are in thousandths of an em.")
    for title in dict.fromkeys(title for font in fonts for title in font):
        values = [font[title] for font in fonts if title in font]
        print(f"{np.mean(values):8.2f} {len(values):3}  {title}")
    print(f"{np.median([font[FINISHED] for font in fonts]):8.2f}      {FINISHED}, median")
    quarter, whole = (sum(font[title] for font in fonts) for title in GAINS)
    print(f"{quarter / whole:8.2f}      Share of the gain that a quarter of the entries keep")

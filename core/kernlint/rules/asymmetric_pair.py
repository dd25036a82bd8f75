from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from kernlint.analysis.inspection import Inspection
from kernlint.findings import Evidence
from kernlint.measure.fit import SHAPE_DEPTH, limit_depth, side_distances
from kernlint.predict.grid import Grid
from kernlint.predict.verdicts import Verdicts
from kernlint.rank.ranking import Candidate, with_habit
from kernlint.rules.cells import cell_finding
from kernlint.rules.pair_values import CAUTION
from kernlint.rules.rule import Rule
from kernlint.wording import units

OPPOSITES = dict(zip("([{«‹)]}»›bdpq", ")]}»›([{«‹dbqp", strict=True))
MIRRORED = 0.015  # in cap heights, between two side shapes
SMALLEST_DIFFERENCE = 0.02  # of the em
WEAKEST_LOGIT = -3.0


def check(inspection: Inspection) -> list[Candidate]:
    return with_habit([x for grid, verdicts in inspection.judged for x in _asymmetries(inspection, grid, verdicts)])


def _asymmetries(inspection: Inspection, grid: Grid, verdicts: Verdicts) -> Iterator[Candidate]:
    font, kerning = inspection.font, inspection.master.kerning_for(grid.rtl)
    row_of, column_of = grid.firsts.side_of, grid.seconds.side_of
    plain = [
        name for name in row_of if name not in font.base_letters and inspection.audience.general.glyph_share(name, 0)
    ]
    mirror = {
        name: font.master.cmap.get(OPPOSITES.get(font.roles[name].text, ""), name) if font.roles[name].encoded else name
        for name in plain
    }
    names = [name for name in plain if mirror[name] in column_of]
    mirrors = [mirror[name] for name in names]
    # Each name's side in first place, and its mirror image's side in second place.
    margins, shapes = limit_depth(font.sides[grid.rtl][font.profiles.rows(names)], SHAPE_DEPTH)
    mirror_margins, mirror_shapes = limit_depth(font.sides[not grid.rtl][font.profiles.rows(mirrors)], SHAPE_DEPTH)
    kept = np.flatnonzero((side_distances(shapes, mirror_shapes) < MIRRORED) & (shapes.min(axis=1, initial=1) == 0))
    names, mirrors = [names[at] for at in kept], [mirrors[at] for at in kept]
    if not names:
        return
    values = kerning.matrix(names, mirrors)
    gaps = values + (margins[kept] + mirror_margins[kept].T) * font.frame.cap_height
    differences = np.where(np.abs(values.T - values) < np.abs(gaps.T - gaps), values.T - values, gaps.T - gaps)
    used = inspection.audience.shares(names, mirrors) > 0
    rows, columns = np.array([row_of[name] for name in names]), np.array([column_of[name] for name in mirrors])
    logits = verdicts.logit_matrix(grid)[rows][:, columns]
    # Of the two pairs, the one that the discriminator doubts more is the finding.
    uneven = (
        used & used.T & (np.abs(differences) >= SMALLEST_DIFFERENCE * font.master.units_per_em) & (logits > logits.T)
    )
    uneven &= (logits > WEAKEST_LOGIT) | (inspection.options.top is not None) | inspection.is_selected(RULE.name)
    seen = set()
    for i, j in np.argwhere(uneven).tolist():
        cell = int(rows[i]), int(columns[j])
        described = (
            None if cell in seen else cell_finding(inspection, grid, *cell, float(values[i, j] + differences[i, j]))
        )
        seen.add(cell)
        if described:
            finding, share = described
            pair, other = (names[i], mirrors[j]), Evidence(names[j], mirrors[i], round(float(values[j, i]), 1))
            message = (
                f"{inspection.labels(pair)} looks {'tight' if finding.shift > 0 else 'loose'}"
                f"{inspection.in_word(pair)}: {units(finding.current or 0)} now, "
                f"but its mirror image {inspection.labels(other[:2])} is {units(other.value)}"
            )
            pairs = tuple(dict.fromkeys([pair, *finding.pairs]))[: len(finding.pairs)]
            finding = replace(
                finding,
                rule=RULE.name,
                message=message,
                pairs=pairs,
                evidence=(other,),
                word=inspection.audience.example(*pair),
            )
            candidate = inspection.candidate(finding, float(logits[i, j]), finding.shift, share)
            yield replace(candidate, worth=candidate.worth + CAUTION)


RULE = Rule(
    name="asymmetric-pair",
    summary="Two pairs whose shapes are mirror images are kerned differently.",
    rationale="""
        A T should match T A, and ( H should match H ). The rule compares the two where both occur in text and their
        facing sides mirror each other, allowing for their margins, and names the one that the discriminator doubts
        more.
    """,
    false_alarms="Pairs that differ on purpose because reading runs one way, as with an opening and a closing bracket.",
    fix="Give the named pair the value of its mirror image, or change the other.",
    check=check,
    uses_verdicts=True,
)

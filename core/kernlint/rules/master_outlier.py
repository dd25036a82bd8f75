from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from kernlint.analysis.inspection import Inspection
from kernlint.predict.grid import Grid
from kernlint.predict.verdicts import Verdicts
from kernlint.rank.ranking import WORTH_LISTING, Candidate, with_habit, worth
from kernlint.rules.cells import cell_finding
from kernlint.rules.other_masters import other_masters
from kernlint.rules.rule import Rule
from kernlint.wording import some, units

SMALLEST_DEPARTURE = 0.025  # of the em
# Added to the discriminator's log-odds.
MISSING, OPPOSITE, OFF_TREND = 1.0, 1.5, 0.0
LEAST_MODEL_LOGIT = -4.0
USUAL_OUTLIERS = 0.003  # the share of a careful master's kerned pairs
MOST_FINDINGS = 40


def check(inspection: Inspection) -> list[Candidate]:
    if not inspection.siblings:
        return []
    return with_habit(
        [x for grid, verdicts in inspection.judged if grid.is_kerned for x in _outliers(inspection, grid, verdicts)]
    )


def _outliers(inspection: Inspection, grid: Grid, verdicts: Verdicts) -> Iterator[Candidate]:
    if not (found := other_masters(inspection, grid)):
        return
    em, rows, columns = inspection.master.units_per_em, verdicts.rows, verdicts.columns
    siblings, own, others, trend, expected = found
    low, high = others.min(axis=0), others.max(axis=0)
    departures = np.minimum(np.abs(own - expected), np.abs(own - trend))

    agreed = np.where(low * high > 0, np.minimum(np.abs(low), np.abs(high)), 0) >= SMALLEST_DEPARTURE * em
    missing, opposite = agreed & (own == 0), agreed & (own * low < 0)
    # Outside the others' range by more than they differ among themselves; two masters alone show no trend.
    outside = np.maximum(low - own, own - high)
    off_trend = (
        (outside > np.maximum(SMALLEST_DEPARTURE * em, (high - low) / 2))
        & (departures > np.abs(expected) / 3)
        & (len(siblings) > 1)
    )
    # Where the others give no clear value, this master's own similar pairs may call for a smaller step.
    repairs = verdicts.repairs * inspection.font.frame.cap_height
    is_step = ((repairs - own) * (expected - repairs) > 0) & (np.abs(repairs - own) >= SMALLEST_DEPARTURE * em)
    suggested = np.where(is_step & ~agreed, repairs, expected)
    odd = (missing | opposite | off_trend) & (departures >= SMALLEST_DEPARTURE * em)
    odd &= np.isclose(own, grid.cells.values[rows, columns] * inspection.font.frame.cap_height, atol=0.1)
    logits = verdicts.logits + np.select([missing, opposite], [MISSING, OPPOSITE], OFF_TREND)
    kerned = np.count_nonzero((own != 0) | (expected != 0))
    rarity = np.clip(np.log(USUAL_OUTLIERS * kerned + 3) - np.log(odd.sum() + 1), -1.5, 1)
    logits += rarity
    # Of two masters, only the discriminator can say which is wrong. More can outvote it, the more so as they agree.
    if len(siblings) > 1:
        agreement = np.log1p(departures / (high - low + SMALLEST_DEPARTURE * em)) * min(len(siblings), 3) / 2
        logits += np.maximum(LEAST_MODEL_LOGIT - verdicts.logits, 0) + agreement
    merits = worth(logits, departures / em, inspection.shares_of(grid)[rows, columns])
    order = np.flatnonzero(odd & ((merits >= WORTH_LISTING) | (inspection.options.top is not None)))
    variant = grid.firsts.shapes.variant[rows[order]] | grid.seconds.shapes.variant[columns[order]]
    seen = set()
    for at in order[np.lexsort((-merits[order], variant))].tolist():
        cause = grid.firsts.mains[rows[at]], grid.seconds.mains[columns[at]], own[at]
        described = (
            None if cause in seen else cell_finding(inspection, grid, rows[at], columns[at], float(suggested[at]))
        )
        seen.add(cause)
        if described:
            finding, share = described
            pair = finding.pairs[0]
            problem = (
                "is not kerned in this master"
                if missing[at]
                else f"is {units(own[at])}, {'the opposite way' if opposite[at] else 'off the trend'}"
            )
            elsewhere = some(
                [f"{units(value)} in {sibling.name}" for sibling, value in zip(siblings, others[:, at], strict=True)]
            )
            message = f"{inspection.labels(pair)} {problem}{inspection.in_word(pair)}: "
            message += f"it is {elsewhere}; about {finding.suggested} expected"
            yield inspection.candidate(
                replace(finding, rule=RULE.name, message=message), float(logits[at]), finding.shift, share
            )
        if len(seen) >= (inspection.options.top or MOST_FINDINGS):
            break


RULE = Rule(
    name="master-outlier",
    summary="A pair is missing, of opposite sign or off the trend in one master.",
    rationale="""
        A pair that one master lacks counts as zero there, and fades out in every instance near it. The rule fits a
        trend over the axes to the other masters, and weighs the departure together with the discriminator's view of
        this master alone.
    """,
    false_alarms="A shape that changes between masters, such as a heavy weight whose serifs leave no room to kern.",
    fix="Set the entry in the named master to about the suggested value.",
    check=check,
    uses_verdicts=True,
)

from collections.abc import Iterator

import numpy as np

from kernlint.analysis.cells import cell_fault
from kernlint.analysis.evidence import Evidence, Suspect
from kernlint.analysis.inspection import Inspection
from kernlint.analysis.judged import JudgedGrid
from kernlint.analysis.other_masters import OtherMasters
from kernlint.arrays import Bools, Floats
from kernlint.findings import Concern
from kernlint.rules.rule import Rule
from kernlint.wording import some, units

SMALLEST_DEPARTURE = 0.025  # of the em
USUAL_OUTLIERS = 0.003  # the share of a careful master's kerned pairs
LEAST_MODEL_LOGIT = -4.0


def check(inspection: Inspection) -> Iterator[Evidence]:
    for judged in inspection.judged if inspection.siblings else ():
        if judged.grid.is_kerned and (family := inspection.other_masters[judged.grid]):
            yield Outliers(judged, family).evidence()


class Outliers:
    """Arrays have an item for each verdict."""

    def __init__(self, judged: JudgedGrid, family: OtherMasters) -> None:
        self._judged, self._family = judged, family
        self._smallest = SMALLEST_DEPARTURE * judged.survey.master.units_per_em
        own, low, high = family.own, family.others.min(axis=0), family.others.max(axis=0)
        self._departures: Floats = np.minimum(np.abs(own - family.expected), np.abs(own - family.trend))
        self._scatter: Floats = high - low
        self._agreed: Bools = (low >= self._smallest) | (high <= -self._smallest)
        self._missing: Bools = self._agreed & (own == 0)
        self._opposite: Bools = self._agreed & (own * low < 0)
        # Outside the others' range by more than they differ among themselves; two masters alone show no trend.
        outside = np.maximum(low - own, own - high) > np.maximum(self._smallest, self._scatter / 2)
        self._off_trend: Bools = outside & (self._departures > np.abs(family.expected) / 3) & (len(family.siblings) > 1)

    def evidence(self) -> Evidence:
        judged, family, logits = self._judged, self._family, self._judged.logits
        odd = (self._missing | self._opposite | self._off_trend) & (self._departures >= self._smallest)
        odd &= np.isclose(family.own, judged.values, atol=0.1)
        places = judged.distinct(odd, logits)
        usual = USUAL_OUTLIERS * np.count_nonzero((family.own != 0) | (family.expected != 0))
        # Of two masters, only the models can say which is wrong. More can outvote them, the more so as they agree.
        votes = min(len(family.siblings), 3) if len(family.siblings) > 1 else 0
        signs = {
            "model": np.maximum(logits[places], LEAST_MODEL_LOGIT if votes else -np.inf),
            "missing": self._missing[places],
            "opposite": self._opposite[places],
            "masters in step": np.clip(np.log((usual + 3) / (odd.sum() + 1)), -1.5, 1),
            "agreement": votes * np.log1p(self._departures / (self._scatter + self._smallest))[places],
        }
        sizes = self._departures[places] / judged.survey.master.units_per_em
        return Evidence("master", signs, sizes, judged.shares[places], lambda at: self._describe(places[at]))

    def _wanted(self, place: int) -> float:
        """Where the others give no clear value, this master's own similar pairs may call for a smaller step."""
        own, repair, expected = self._family.own[place], self._judged.repairs[place], self._family.expected[place]
        is_step = (repair - own) * (expected - repair) > 0 and abs(repair - own) >= self._smallest
        return float(repair if is_step and not self._agreed[place] else expected)

    def _describe(self, place: int) -> Suspect | None:
        judged, family = self._judged, self._family
        described = cell_fault(
            judged.survey, judged.grid, judged.rows[place], judged.columns[place], self._wanted(place)
        )
        if described is None:
            return None
        fault, reach = described
        how = "the opposite way" if self._opposite[place] else "off the trend"
        problem = "is not kerned in this master" if self._missing[place] else f"is {units(family.own[place])}, {how}"
        elsewhere = [
            f"{units(x)} in {each.name}" for each, x in zip(family.siblings, family.others[:, place], strict=True)
        ]
        detail = f"it is {some(elsewhere)}; about {fault.suggested} expected"
        return Suspect(fault, f"{judged.survey.labels.run(fault.pairs[0])} {problem}", detail, reach)


RULE = Rule(
    name="master-outlier",
    concern=Concern.ENTRY,
    summary="A pair is missing, of opposite sign or off the trend in one master.",
    rationale="""
        A pair that one master lacks counts as zero there, and fades out in every instance near it. The rule fits a
        trend over the axes to the other masters, and weighs the departure together with how well the value suits the
        rest of this master.
    """,
    false_alarms="A shape that changes between masters, such as a heavy weight whose serifs leave no room to kern.",
    fix="Set the entry in the named master to about the suggested value.",
    check=check,
    uses_verdicts=True,
    says_why=3,
)

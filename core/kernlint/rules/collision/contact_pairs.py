"""Evidence on two glyphs whose ink meets."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

import numpy as np

from kernlint.analysis.cells import cell_fault
from kernlint.analysis.contacts import RAREST_CONTACT, Contacts, is_joined
from kernlint.analysis.evidence import Evidence, Reach, Suspect
from kernlint.analysis.inspection import Inspection
from kernlint.analysis.judged import PLAINLY_DOUBTED, JudgedGrid
from kernlint.analysis.touch import Touch
from kernlint.arrays import Ints
from kernlint.findings import MAX_PAIRS, Change, Fault
from kernlint.font.direction import FIRST, Pair
from kernlint.rules.collision.culprits import Culprit, Culprits
from kernlint.wording import some, units

COMMON_SHARE = 2e-5
DEEP_OVERLAP = 0.04  # in cap heights
MOST_CONFIRMED = 24  # pairs of one finding
IN_A_MONOSPACE = "a monospace needs a narrower drawing, not kerning"


class ContactPairs:
    def __init__(self, inspection: Inspection, contacts: Contacts, touch: Touch) -> None:
        self._inspection, self._contacts, self._touch = inspection, contacts, touch
        self._kerning = inspection.master.kerning_for(contacts.rtl)
        self._driven_together = (
            contacts.by_kerning & (contacts.overlaps > DEEP_OVERLAP) & (contacts.shares >= COMMON_SHARE)
        )

    def evidence(self) -> Iterator[Evidence]:
        unexplained = np.ones(len(self._contacts.firsts), bool)
        for judged in self._inspection.judged:
            if judged.grid.rtl == self._contacts.rtl:
                under = self._under_tight_entries(judged)
                unexplained[[at for contacts in under.values() for at in contacts]] = False
                yield self._on_entries(judged, under)
        yield self._on_glyphs(list(Culprits(self._inspection, self._contacts).among(unexplained)))

    def _under_tight_entries(self, judged: JudgedGrid) -> dict[int, Ints]:
        """An entry that the models find too tight is the cause of every contact among its pairs."""
        contacts, grid, logits = self._contacts, judged.grid, judged.verdicts.logits
        cap_height, numbers = self._inspection.font.frame.cap_height, {x: at for at, x in enumerate(contacts.glyphs)}

        def among(names: list[str]) -> np.ndarray:
            chosen = np.zeros(len(numbers), bool)
            chosen[[numbers[name] for name in names if name in numbers]] = True
            return chosen

        too_tight = (judged.repairs > judged.values) & (judged.values < 0) & (logits > PLAINLY_DOUBTED)
        under: dict[int, Ints] = {}
        for place in judged.distinct(too_tight & (judged.shares > 0), logits).tolist():
            row, column = judged.rows[place], judged.columns[place]
            inside = (
                among(grid.firsts.members[row])[contacts.firsts] & among(grid.seconds.members[column])[contacts.seconds]
            )
            found = np.flatnonzero(inside & (np.abs(contacts.kerns * cap_height - judged.values[place]) < 0.1))
            if (grid.firsts.leads[row], grid.seconds.leads[column]) in map(contacts.pair, found.tolist()):
                under[place] = found
        return under

    def _on_entries(self, judged: JudgedGrid, under: dict[int, Ints]) -> Evidence:
        places = np.array(list(under), int)
        return Evidence(
            "tight entry",
            {"model": judged.verdicts.logits[places]},
            (judged.repairs - judged.values)[places] / self._inspection.master.units_per_em,
            judged.shares[places],
            lambda at: self._describe_entry(judged, int(places[at]), under[places[at]]),
            np.array([self._driven_together[found].any() for found in under.values()], bool),
        )

    def _describe_entry(self, judged: JudgedGrid, place: int, under: Ints) -> Suspect | None:
        cell = int(judged.rows[place]), int(judged.columns[place])
        described = cell_fault(self._inspection, judged.grid, *cell, judged.repairs[place])
        if described is None:
            return None
        fault, reach = described
        by_pair = {self._contacts.pair(at): at for at in under.tolist()}
        pair = next((pair for pair in fault.pairs if pair in by_pair and self._touch.is_near(pair)), None)
        if pair is None:
            return None
        suggested = max(fault.suggested or 0, self._cleared(by_pair[pair]))
        changes = tuple(Change(change.entry, suggested) for change in fault.changes)
        fault = replace(fault, pairs=tuple(dict.fromkeys([pair, *fault.pairs])), suggested=suggested, changes=changes)
        detail = f"{units(fault.current or 0)} now, about {suggested} expected"
        return Suspect(fault, self._problem(pair), detail, reach, self._is_error(by_pair[pair]))

    def _on_glyphs(self, culprits: list[Culprit]) -> Evidence:
        """Each contact is evidence for its culprit's finding, if the outlines confirm it."""
        contacts, font = self._contacts, self._inspection.font
        shown = [culprit.contacts[:MOST_CONFIRMED] for culprit in culprits]
        places, owners = (
            np.concatenate([np.zeros(0, int), *shown]),
            np.repeat(np.arange(len(shown)), list(map(len, shown))),
        )
        described = cache(lambda owner: self._describe_culprit(culprits[owner]))
        signs = {
            "by kerning": contacts.by_kerning[places],
            "by accent": (contacts.by_accent & ~contacts.by_kerning)[places],
            "not touching": contacts.overlaps[places] <= 0,
            "in no language": contacts.shares[places] == 0,
            "joined script": is_joined(font),
            "others alike": np.log(
                np.bincount(owners, contacts.prominence[places])[owners] / contacts.prominence[places]
            ).clip(max=2),
        }
        return Evidence(
            "contact",
            signs,
            contacts.sizes[places] * font.frame.cap_height / font.master.units_per_em,
            contacts.shares[places] + RAREST_CONTACT,
            lambda at: described(owners[at]) if self._touch.is_near(contacts.pair(places[at])) else None,
            self._driven_together[places],
        )

    def _describe_culprit(self, culprit: Culprit) -> Suspect:
        contacts, labels = self._contacts, self._inspection.labels
        confirmed = [at for at in culprit.contacts[:MOST_CONFIRMED].tolist() if self._touch.is_near(contacts.pair(at))]
        confirmed.sort(key=lambda at: not self._driven_together[at])
        pairs = list(map(contacts.pair, confirmed))
        fault = Fault(
            pairs=tuple(pairs[:MAX_PAIRS]),
            current=self._kerning.value(*pairs[0]),
            pair_count=len(pairs),
            rtl=contacts.rtl,
            subject=f"{culprit.glyph} {'first' if culprit.position == FIRST else 'second'}",
        )
        if self._inspection.font.monospaced:
            fault, details = replace(fault, by_hand=IN_A_MONOSPACE), []
        else:
            changes = tuple(Change(contacts.pair(at), self._cleared(at)) for at in confirmed)
            fault = replace(fault, entry=pairs[0], suggested=changes[0].value, changes=changes)
            details = [f"{units(fault.current or 0)} now, {fault.suggested} clears it"]
        if len(pairs) > 1:
            details.append(f"also {some(list(map(labels.run, pairs[1:])), 5)}")
        return Suspect(
            fault, self._problem(pairs[0]), "; ".join(details), Reach.of(pairs), self._is_error(confirmed[0])
        )

    def _problem(self, pair: Pair) -> str:
        return f"{self._inspection.labels.run(pair)} {'collide' if self._touch.touches(pair) else 'nearly touch'}"

    def _is_error(self, at: int) -> bool:
        return bool(self._driven_together[at]) and self._touch.touches(self._contacts.pair(at))

    def _cleared(self, at: int) -> int:
        pair = self._contacts.pair(at)
        room = self._touch.room_needed(pair, float(self._contacts.overlaps[at]))
        return self._inspection.rounding.up(self._kerning.value(*pair) + room)

"""Evidence on two glyphs whose ink meets."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

import numpy as np

from kernlint.analysis.cells import cell_fault
from kernlint.analysis.contacts import RAREST_CONTACT, TORN_OPEN, WOULD_TEAR, Contacts, clear_gap
from kernlint.analysis.evidence import Evidence, Reach, Signs, Suspect
from kernlint.analysis.exceptions import covering_entries
from kernlint.analysis.inspection import Inspection
from kernlint.analysis.judged import PLAINLY_DOUBTED, JudgedGrid
from kernlint.analysis.touch import Touch
from kernlint.arrays import Ints
from kernlint.findings import MAX_PAIRS, Change, Fault, Severity
from kernlint.font.direction import FIRST, Pair
from kernlint.font.roles import LETTERS
from kernlint.rules.collision.culprits import Culprit, Culprits
from kernlint.wording import some, units

COMMON_SHARE = 2e-5
DEEP_OVERLAP = 0.04  # in cap heights
MOST_CONFIRMED = 24  # pairs of one finding
PLAIN_OVERLAP, REAL_SHARE = 0.035, 2e-6  # in cap heights, and of running text
NEVER_MET = 1e-10  # of running text
TORN_IF_LOOSE, TORN_JOIN = 0.1, 0.05  # of the em: less than TORN_OPEN parts a loose pair, or two letters that join
IN_A_MONOSPACE = "a monospace needs a narrower drawing, not kerning"


class ContactPairs:
    def __init__(self, inspection: Inspection, contacts: Contacts, touch: Touch) -> None:
        self._inspection, self._contacts, self._touch = inspection, contacts, touch
        self._kerning = inspection.master.kerning_for(contacts.rtl)
        self._driven_together = (
            contacts.by_kerning & (contacts.overlaps > DEEP_OVERLAP) & (contacts.shares >= COMMON_SHARE)
        )
        self._in_real_text = (contacts.overlaps > PLAIN_OVERLAP) & (contacts.shares >= REAL_SHARE)
        self._in_real_text &= not self._inspection.font.is_joined
        self._is_near = cache(self._confirm)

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
        contacts, grid, logits = self._contacts, judged.grid, judged.logits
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
            if self._inspection.font.is_joined:  # its letters touch without kerning, so no entry should part them
                inside &= contacts.by_kerning
            found = np.flatnonzero(inside & (np.abs(contacts.kerns * cap_height - judged.values[place]) < 0.1))
            if (grid.firsts.leads[row], grid.seconds.leads[column]) in map(contacts.pair, found.tolist()):
                under[place] = found
        return under

    def _on_entries(self, judged: JudgedGrid, under: dict[int, Ints]) -> Evidence:
        places = np.array(list(under), int)
        return Evidence(
            "tight entry",
            {"model": judged.logits[places]},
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
        pair = next((pair for pair in fault.pairs if pair in by_pair and self._is_near(by_pair[pair])), None)
        if pair is None:
            return None
        suggested = max(fault.suggested or 0, self._cleared(by_pair[pair]))
        changes = tuple(Change(change.entry, suggested) for change in fault.changes)
        fault = replace(fault, pairs=tuple(dict.fromkeys([pair, *fault.pairs])), suggested=suggested, changes=changes)
        detail = f"{units(fault.current or 0)} now, about {units(suggested)} expected"
        return Suspect(fault, self._problem(pair), detail, reach, severity=self._severity(by_pair[pair]))

    def _on_glyphs(self, culprits: list[Culprit]) -> Evidence:
        """Each contact is evidence for its culprit's finding, if the outlines confirm it."""
        contacts, font = self._contacts, self._inspection.font
        shown = [culprit.contacts[:MOST_CONFIRMED] for culprit in culprits]
        places, owners = (
            np.concatenate([np.zeros(0, int), *shown]),
            np.repeat(np.arange(len(shown)), list(map(len, shown))),
        )
        described = cache(lambda owner: self._describe_culprit(culprits[owner]))
        prominence, overlaps = contacts.prominence[places], contacts.overlaps[places]
        is_letter = np.array([font.roles[name].kind in LETTERS for name in contacts.glyphs], bool)
        signs: Signs = {
            "by kerning": contacts.by_kerning[places],
            "by accent": contacts.by_accent[places],
            "apostrophe": contacts.apostrophe[places],
            "gap": np.clip(-overlaps / contacts.nearness[places], 0, 2),
            "depth": np.log1p(np.maximum(overlaps, 0) / PLAIN_OVERLAP),
            "two letters": (is_letter[contacts.firsts] & is_letter[contacts.seconds])[places],
            "in no language": contacts.shares[places] < NEVER_MET,
            "joined script": font.is_joined,
            "others alike": np.log(np.bincount(owners, prominence)[owners] / prominence).clip(max=3),
        }
        return Evidence(
            "contact",
            signs,
            contacts.sizes[places] * font.frame.cap_height / font.master.units_per_em,
            contacts.shares[places] + RAREST_CONTACT,
            lambda at: described(owners[at]) if self._is_near(places[at]) else None,
            (self._driven_together | self._in_real_text)[places],
        )

    def _describe_culprit(self, culprit: Culprit) -> Suspect:
        contacts, shown = self._contacts, culprit.contacts[:MOST_CONFIRMED]
        confirmed = sorted(filter(self._is_near, shown.tolist()), key=lambda at: not self._driven_together[at])
        pairs, lead = list(map(contacts.pair, confirmed)), confirmed[0]
        fault = Fault(
            pairs=tuple(pairs[:MAX_PAIRS]),
            current=self._kerning.value(*pairs[0]),
            pair_count=len(pairs),
            rtl=contacts.rtl,
            subject=f"{culprit.glyph} {'first' if culprit.position == FIRST else 'second'}",
        )
        is_pressing = any(self._in_real_text[at] and self._touch.touches(contacts.pair(at)) for at in confirmed)
        suspect = Suspect(
            fault,
            self._problem(pairs[0]),
            reach=Reach.of([*pairs, *map(contacts.pair, culprit.contacts[MOST_CONFIRMED:].tolist())]),
            severity=self._severity(lead),
            is_pressing=is_pressing,
        )
        if self._inspection.font.monospaced:
            return replace(suspect, fault=replace(fault, by_hand=IN_A_MONOSPACE), also=self._others(pairs))
        suspect = replace(suspect, fault=replace(fault, entry=pairs[0], suggested=self._cleared(lead)))
        return replace(suspect, completed=lambda: self._with_fix(suspect, confirmed, culprit.contacts[MOST_CONFIRMED:]))

    def _with_fix(self, suspect: Suspect, confirmed: list[int], rest: Ints) -> Suspect:
        """It clears every contact of the cause, with as few entries as will do."""
        contacts, fault = self._contacts, suspect.fault
        confirmed = [*confirmed, *filter(self._is_near, rest.tolist())]
        pairs, lead = list(map(contacts.pair, confirmed)), fault.pairs[0]
        floors = {contacts.pair(at): self._cleared(at, exactly=False) for at in confirmed[1:]}
        floors = {lead: fault.suggested or 0, **floors}
        floors = {pair: value for pair, value in floors.items() if not self._would_tear(pair, value)}
        fault = replace(fault, pair_count=len(pairs))
        if lead in floors:
            changes = covering_entries(self._inspection, self._kerning, floors)
            entry = self._kerning.edited(changes).entry_to_edit(*lead)
            ordered = tuple(Change(*change) for change in {entry: changes[entry], **changes}.items())
            fault = replace(fault, entry=entry, suggested=changes[entry], changes=ordered)
        else:
            fault = replace(fault, entry=None, by_hand=WOULD_TEAR)
        detail = f"{units(fault.current or 0)} now, {units(fault.suggested or 0)} clears it"
        torn = [self._inspection.labels.run(pair) for pair in pairs if pair not in floors and lead in floors]
        left = f"; the fix leaves {some(torn, 3)}, where kerning would tear the word open" if torn else ""
        also = self._others(pairs) + left
        return replace(suspect, fault=fault, detail=detail, also=also, reach=Reach.of(pairs), completed=None)

    def _would_tear(self, pair: Pair, value: float) -> bool:
        font, em = self._inspection.font, self._inspection.master.units_per_em
        if not all(font.roles[name].kind in LETTERS for name in pair):
            return False
        if value >= (TORN_JOIN if font.is_joined else TORN_OPEN) * em:
            return True
        limit = TORN_IF_LOOSE * em
        return value >= limit and bool(font.fit(pair[:1], pair[1:], kerned=False)[0, 0] + value > limit)

    def _others(self, pairs: list[Pair]) -> str:
        return f"also {some(list(map(self._inspection.labels.run, pairs[1:])), 5)}" if len(pairs) > 1 else ""

    def _problem(self, pair: Pair) -> str:
        return f"{self._inspection.labels.run(pair)} {'collide' if self._touch.touches(pair) else 'nearly touch'}"

    def _confirm(self, at: int) -> bool:
        return self._touch.is_near(self._contacts.pair(at), float(self._contacts.nearness[at]))

    def _severity(self, at: int) -> Severity | None:
        return Severity.ERROR if self._driven_together[at] and self._touch.touches(self._contacts.pair(at)) else None

    def _cleared(self, at: int, exactly: bool = True) -> float:
        """The profiles give enough at once, but on diagonals a little more than the outlines would."""
        contacts, font = self._contacts, self._inspection.font
        pair, overlap = contacts.pair(at), float(contacts.overlaps[at])
        clear = max(clear_gap(font) / font.frame.cap_height, 1.15 * float(contacts.nearness[at]))
        if exactly or contacts.apostrophe[at]:
            room: float = self._touch.room_needed(pair, overlap, clear)
        else:
            room = (overlap + clear) * font.frame.cap_height
        return self._inspection.rounding.up(self._kerning.value(*pair) + room)

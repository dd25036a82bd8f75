from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from kernlint.analysis.evidence import Evidence, Suspect
from kernlint.analysis.inspection import Inspection
from kernlint.analysis.words.between import Crossing, close_contacts, crossings
from kernlint.analysis.words.one_word import places_of, set_word
from kernlint.analysis.words.setting import Setting
from kernlint.errors import DoesNotCompile, FontError
from kernlint.findings import MAX_PAIRS, Concern, Fault
from kernlint.font.direction import Pair
from kernlint.font.family import Member
from kernlint.font.roles import is_rtl
from kernlint.language.words import NO_LANGUAGE
from kernlint.measure.contact import Ink
from kernlint.measure.masks import CELLS_PER_EM
from kernlint.measure.outlines import Outlines
from kernlint.rules.rule import Rule
from kernlint.rules.words.describing import PLAIN_SIZE
from kernlint.wording import location_label, some

BY_HAND = "part them further in one of the two masters, or add an intermediate layer"


def check(inspection: Inspection) -> Iterator[Evidence]:
    words, neighbours = inspection.words, inspection.family.next_along_axes(inspection.member)
    if neighbours and not inspection.family.design_space:
        inspection.master.note("what lies between the masters is checked only in a saved font")
    elif words and neighbours and (suspects := close_contacts(words)).places:
        for neighbour in neighbours:
            try:
                found = list(crossings(words, suspects, neighbour.master()))
            except (FontError, DoesNotCompile) as error:
                inspection.master.note(f"the way to {neighbour.name} was not checked ({error})")
            else:
                yield Between(inspection, words.names, suspects.setting, neighbour).evidence(found)


class Between:
    def __init__(self, inspection: Inspection, names: Sequence[str], setting: Setting, neighbour: Member) -> None:
        self._inspection, self._names, self._setting, self._neighbour = inspection, names, setting, neighbour

    def evidence(self, found: list[Crossing]) -> Evidence:
        """A suspect for each glyph that is most to blame."""
        involved = Counter(name for crossing in found for name in self._pair(crossing))
        by_glyph: dict[str, list[Crossing]] = {}
        for crossing in sorted(found, key=lambda each: -(each.area**0.5) * each.share**0.3):
            by_glyph.setdefault(max(self._pair(crossing), key=involved.__getitem__), []).append(crossing)
        describers = [partial(self._describe, *cause) for cause in by_glyph.items()]
        sizes = np.sqrt([own[0].area for own in by_glyph.values()]) / CELLS_PER_EM + PLAIN_SIZE / 2
        shares = [sum(each.share for each in own) for own in by_glyph.values()]
        signs = {"depth": np.log(sizes / PLAIN_SIZE).clip(max=2)}
        return Evidence("contact between masters", signs, sizes, shares, lambda at: describers[at]())

    def _pair(self, crossing: Crossing) -> Pair:
        first, second = (self._names[self._setting.glyphs[at]] for at in crossing.places)
        return first, second

    def _describe(self, glyph: str, own: list[Crossing]) -> Suspect:
        words, labels = self._setting.lists[self._setting.sources[own[0].places[0]]], self._inspection.labels
        pairs, word = list(dict.fromkeys(map(self._pair, own))), self._setting.words_at(*own[0].places)
        here, there, space = (
            self._inspection.member.location,
            self._neighbour.location,
            self._inspection.family.design_space,
        )
        assert space
        location = space.user_location({axis: x + own[0].step * (there[axis] - x) for axis, x in here.items()})
        fault = Fault(
            pairs=tuple(pairs[:MAX_PAIRS]),
            pair_count=len(pairs),
            rtl=is_rtl(words.script),
            subject=glyph,
            language=None if words.code == NO_LANGUAGE else words.code,
            location=location,
            by_hand=BY_HAND,
        )
        problem = f"{' and '.join(map(labels.glyph, pairs[0]))} collide at {location_label(location)}, in {word}"
        detail = f"they are clear in {self._inspection.member.name} and in {self._neighbour.name}"
        also = f"also {some(list(map(labels.run, pairs[1:])), 3)}" if len(pairs) > 1 else ""
        shares = {words.code: sum(each.share for each in own)}
        suspect = Suspect(fault, problem, detail, also=also, word=word, shares=shares)
        return replace(suspect, completed=lambda: suspect if self._is_confirmed(fault, word, location) else None)

    def _is_confirmed(self, fault: Fault, word: str, location: Mapping[str, float]) -> bool:
        """In the true instance, which also has any intermediate drawings."""
        instance = self._inspection.family.choose(location_label(location))[0].master()
        placed = set_word(instance, word, fault.language)
        if not (places := places_of(fault.pairs[0], placed)):
            return False
        (one, other), outlines = (placed[at] for at in places), Outlines(instance)
        return Ink(outlines, one.name).is_within(Ink(outlines, other.name), other.x - one.x, 0, other.y - one.y)


RULE = Rule(
    name="between-masters",
    concern=Concern.WORD,
    summary="Two glyphs that are clear in two masters collide on the way from one to the other.",
    rationale="""
        A dot or an accent that passes above a stroke in one master, and beside it in the next, goes through it in
        between. The commonest glyphs that come close in a master are interpolated towards the next one on each axis.
        The worst place is confirmed in the true instance, and given as the finding's location.
    """,
    false_alarms="A place on an axis that no instance or user will ask for.",
    fix="Part the two further in one of the masters, or add an intermediate layer.",
    check=check,
)

"""Gathers contacts by the glyph whose side is most to blame, so that one accent makes one finding."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from kernlint.analysis.contacts import Contacts
from kernlint.analysis.survey import Survey
from kernlint.arrays import Bools, Ints, numbered
from kernlint.font.direction import POSITIONS, other

MOST_CULPRITS = 100
MOST_KIN, OTHER_PARTNERS = 7, 3


class Culprit(NamedTuple):
    glyph: str
    position: int
    contacts: Ints
    """The most telling first."""


class Culprits:
    """Again and again, the glyph whose side is in the most prominent contacts takes them all."""

    def __init__(self, survey: Survey, contacts: Contacts) -> None:
        self._contacts, kerning = contacts, survey.master.kerning_for(contacts.rtl)
        self._letters = numbered([survey.font.base_letters.get(name, name) for name in contacts.glyphs])
        self._groups = [numbered([kerning.key(name, position) for name in contacts.glyphs]) for position in POSITIONS]

    def among(self, unexplained: Bools) -> Iterator[Culprit]:
        waiting = np.argsort(-self._contacts.prominence, kind="stable")
        waiting = waiting[unexplained[waiting]]
        for _ in range(MOST_CULPRITS):
            if not len(waiting):
                return
            glyph, position = self._most_to_blame(waiting)
            taken = self._with_group_mates(waiting, glyph, position)
            kin = self._accented_forms(waiting, taken[0])
            yield Culprit(self._contacts.glyphs[glyph], position, self._telling_order(taken, kin, glyph, position))
            waiting = waiting[~np.isin(waiting, np.concatenate([taken, kin]), kind="table")]

    def _most_to_blame(self, waiting: Ints) -> tuple[int, int]:
        contacts, count = self._contacts, len(self._contacts.glyphs)
        blame = [np.bincount(contacts.glyphs_at(p)[waiting], contacts.prominence[waiting], count) for p in POSITIONS]
        position, glyph = divmod(int(np.argmax(blame)), count)
        return glyph, position

    def _with_group_mates(self, waiting: Ints, glyph: int, position: int) -> Ints:
        """The glyph's contacts, and those of the rest of its group with the same partners."""
        own, partners = (self._contacts.glyphs_at(p)[waiting] for p in (position, other(position)))
        is_partner = np.zeros(len(self._contacts.glyphs), bool)
        is_partner[partners[own == glyph]] = True
        groups = self._groups[position]
        return waiting[(groups[own] == groups[glyph]) & is_partner[partners]]

    def _accented_forms(self, waiting: Ints, worst: int) -> Ints:
        """The contacts of the same two letters, whatever their accents."""
        same = [
            self._letters[glyphs[waiting]] == self._letters[glyphs[worst]]
            for glyphs in map(self._contacts.glyphs_at, POSITIONS)
        ]
        return waiting[np.logical_and(*same)]

    def _telling_order(self, taken: Ints, kin: Ints, glyph: int, position: int) -> Ints:
        """The worst contact, its nearest accented forms, and a few other partners that show how far it goes."""
        own, partners = self._contacts.glyphs_at(position), self._contacts.glyphs_at(other(position))
        worst = taken[0]
        nearest_kin = kin[(own[kin] == own[worst]) | (partners[kin] == partners[worst])][:MOST_KIN]
        others = taken[(own[taken] == glyph) & (self._letters[partners[taken]] != self._letters[partners[worst]])]
        others = _first_of_each(others, self._letters[partners[others]])[:OTHER_PARTNERS]
        order = np.concatenate([taken[:1], nearest_kin[:2], others, nearest_kin, taken, kin])
        return _first_of_each(order, order)


def _first_of_each(items: Ints, labels: Ints) -> Ints:
    return items[np.sort(np.unique(labels, return_index=True)[1])]

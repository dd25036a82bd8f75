"""Compares some glyphs with every group, or lone kerned glyph, that could be their home."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from kernlint.arrays import Bools, Floats, Ints
from kernlint.predict.memberships import TWIN, Memberships

FAR = 1.0  # in cap heights: the distance of a glyph from itself, which is no evidence
# What speaks for a twin, on the scale of the logarithm of its distance.
SAME_LETTER, SAME_SCRIPT, SAME_FAR_HOME, PLAIN_TWIN, SAME_KIND = 1.5, 0.5, 0.3, 0.05, 20
PLACES = 1 << 12  # more than there are members


class Likeness(NamedTuple):
    """Of each member and each glyph. These matrices are large, so a `Homes` keeps only their totals."""

    distances: Floats
    others: Bools
    same_letter: Bools
    same_kind: Bools
    same_script: Bools
    same_far_home: Bools


def _likeness(sides: Memberships, glyphs: Ints, members: Ints) -> Likeness:
    others = members[:, None] != glyphs
    labels = (x.astype(np.int32) for x in (sides.letters, sides.kinds, sides.scripts, sides.far_homes))
    distances = np.where(others, sides.distances(members, glyphs), np.float32(FAR))
    return Likeness(distances, others, *((x[members, None] == x[glyphs]) & others for x in labels))


class Homes:
    """The `members` are in the order of their homes. Inside, matrices have a row a member or home, a column a glyph."""

    def __init__(self, sides: Memberships, glyphs: Ints, members: Ints) -> None:
        self.glyphs, self.members = glyphs, members
        numbers, self._starts, self._home_of = np.unique(sides.homes[members], return_index=True, return_inverse=True)
        self.own = np.searchsorted(numbers, sides.homes[glyphs]).clip(max=len(numbers) - 1)[:, None]
        is_own, likeness = numbers[:, None] == sides.homes[glyphs], _likeness(sides, glyphs, members)
        self._sizes = self._sum(likeness.others)
        self.has_mates: Bools = (self._sizes * is_own).sum(axis=0)[:, None] > 0
        self._forms = np.count_nonzero(likeness.same_letter, axis=0)[:, None]
        self._totals = self._add_up(sides, likeness)
        unlikeness = np.log(likeness.distances + np.float32(TWIN))
        for weight, shared in (
            (SAME_LETTER, likeness.same_letter),
            (SAME_SCRIPT, likeness.same_script),
            (SAME_FAR_HOME, likeness.same_far_home),
            (PLAIN_TWIN, ~sides.accented[members, None]),
            (SAME_KIND, likeness.same_kind),
        ):
            unlikeness -= np.float32(weight) * shared
        # With the member's place in the low bits, one minimum gives a home's score and its best twin.
        coded = (unlikeness * 1000).astype(np.int32) * PLACES + np.arange(len(members), dtype=np.int32)[:, None]
        scores, self._twins = np.divmod(self._least(coded), PLACES)
        self._scores = scores / 1000 + 2 * SAME_KIND * is_own

    def likeliest(self, count: int) -> tuple[Ints, Bools]:
        """For each glyph some other homes, the best first, and whether they have glyphs of its kind."""
        places = np.arange(count)
        chosen = np.argsort(self._scores.T, axis=1, kind="stable").take(places, axis=1, mode="clip")
        return chosen, (_at(self._scores, chosen) < -SAME_KIND / 2) & (places < len(self._scores))

    def twins(self, homes: Ints) -> Ints:
        return self.members[_at(self._twins, homes)]

    def features(self, homes: Ints) -> list[Floats]:
        """Of each glyph in each of its `homes`."""
        nearest, nearest_other_letter, total, scatter, twins, plain, relatives, bases, *shared = (
            _at(matrix, homes) for matrix in self._totals
        )
        sizes = _at(self._sizes, homes)
        each = 1 / np.maximum(sizes, 1)
        return [
            np.ones_like(each),
            *map(log_distance, (nearest, nearest_other_letter, total * each, scatter * each)),
            twins * each,
            np.log1p(sizes) / 2,
            np.log1p(plain),
            np.sign(relatives),
            relatives / (self._forms + 0.5),
            bases,
            *(count * each for count in shared),
        ]

    def _add_up(self, sides: Memberships, likeness: Likeness) -> list[Floats]:
        members, distances, others = self.members, likeness.distances, likeness.others
        from_lead = sides.distances_apart(members, members[self._starts][self._home_of])[:, None]
        plain, letter = ~sides.accented[members, None], likeness.same_letter
        summed: list[np.ndarray] = [
            distances * others,
            from_lead * others,
            distances < TWIN,
            plain & others,
            letter,
            letter & plain,
        ]
        return [
            self._least(distances),
            self._least(np.where(letter, np.float32(FAR), distances)),
            *map(self._sum, (*summed, likeness.same_kind, likeness.same_script, likeness.same_far_home)),
        ]

    def _least(self, values: np.ndarray) -> np.ndarray:
        return np.stack([part.min(axis=0) for part in self._by_home(values)])

    def _sum(self, values: Floats | Bools) -> Floats:
        return np.stack([part.sum(axis=0, dtype=np.float32) for part in self._by_home(values)])

    def _by_home(self, values: np.ndarray) -> list[np.ndarray]:
        """Reducing these parts one by one is several times faster than `reduceat`."""
        return [values[start:end] for start, end in pairwise([*self._starts.tolist(), len(values)])]


def log_distance(distances: Floats) -> Floats:
    return np.log(distances + 0.004) / 1.5 + 2


def _at(matrix: np.ndarray, homes: Ints) -> np.ndarray:
    return np.take_along_axis(matrix.T, homes, axis=1)

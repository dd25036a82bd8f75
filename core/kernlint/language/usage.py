"""How often glyphs meet in text, including alternates that have no code point."""

import unicodedata
import zlib
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from kernlint.arrays import Bools, Floats, Ints
from kernlint.font.direction import FIRST, SECOND, Pair
from kernlint.font.roles import CASE_TAGS, COMMON, Kind, Role
from kernlint.language.table import PairTable

# The ways in which text is set. Two glyphs meet only if they share one, in one script.
PLAIN, SMALL_CAPS, ALL_CAPS = 1, 2, 4
STYLES = (PLAIN, SMALL_CAPS, ALL_CAPS)
SCRIPT_BITS = {"Latn": 1, "Grek": 2, "Cyrl": 4, "Hebr": 8, "Armn": 16, "Geor": 32}
OTHER_SCRIPT, ANY_SCRIPT, STYLE_BITS = 64, 127, 7
GUESS_WEIGHT, RAREST_ACCENT = 0.1, 1e-4
TEXT_BITS, FIGURE_SETS = STYLE_BITS * len(STYLES), 41
ANY_FIGURES = (1 << FIGURE_SETS) - 1
COMMON_PARTNERS = 60
FOREIGN_SHARE = 1e-6  # of any pair in a script that has no word list
# How much of a character's use falls to a glyph that needs a feature.
SMALL_CAP_WEIGHT, CASE_WEIGHT, ALTERNATE_WEIGHT, MINOR_WEIGHT = 0.1, 0.1, 0.02, 0.001


def styles_of(role: Role) -> int:
    if role.kind is Kind.SMALL_CAP:
        return SMALL_CAPS
    if role.kind is Kind.LOWER:
        return PLAIN
    return ALL_CAPS if role.tags & CASE_TAGS else PLAIN | SMALL_CAPS | ALL_CAPS


@cache
def settings_of(role: Role) -> int:
    """A bit for each script and style in which the glyph is used, and above those the bits of its figure set."""
    scripts = ANY_SCRIPT if role.script == COMMON else SCRIPT_BITS.get(role.script, OTHER_SCRIPT)
    texts = sum(scripts << STYLE_BITS * place for place, style in enumerate(STYLES) if style & styles_of(role))
    own_set = 1 << zlib.crc32(" ".join(sorted(role.tags)).encode()) % FIGURE_SETS
    return texts | (own_set if role.text.isdecimal() else ANY_FIGURES) << TEXT_BITS


def meet(firsts: Ints, seconds: Ints) -> Bools:
    """Whether glyphs of these settings can stand together. Old-style figures, say, never meet lining ones."""
    texts = (1 << TEXT_BITS) - 1
    same_text = (firsts & texts).astype(np.int32) & (seconds & texts).astype(np.int32) != 0
    first_sets, second_sets = firsts >> TEXT_BITS, seconds >> TEXT_BITS
    return same_text & (
        (np.bitwise_count(first_sets) > 1) | (np.bitwise_count(second_sets) > 1) | (first_sets == second_sets)
    )


def weight_of(role: Role) -> float:
    if role.encoded:
        return 1
    if role.kind is Kind.MINOR:
        return MINOR_WEIGHT
    if role.kind is Kind.SMALL_CAP:
        is_usual = "smcp" in role.tags or not role.tags & {"c2sc", "pcap", "c2pc", "pc"}
        return SMALL_CAP_WEIGHT if is_usual else ALTERNATE_WEIGHT
    return CASE_WEIGHT if role.tags & CASE_TAGS else ALTERNATE_WEIGHT


def facing_character(role: Role, position: int) -> str:
    return role.text[-1:] if position == FIRST else role.text[:1]


def word_character(role: Role, position: int) -> str:
    """The character whose place in words the glyph takes. An ordinal or superior letter takes none."""
    stands_apart = role.kind is Kind.MINOR and not role.encoded and not role.text.isdecimal()
    return "" if stands_apart else facing_character(role, position)


class Neighbours(NamedTuple):
    """What decides how often some glyphs are met in one position of a pair. Two of these broadcast together."""

    characters: Ints
    plain_characters: Ints
    """Without their accents."""
    weights: Floats
    rarities: Floats
    """How much rarer each is than its plain character."""
    settings: Ints
    foreign_scripts: Ints
    """A number for each script that has no word list, and otherwise 0."""

    def take(self, places: Any) -> "Neighbours":
        return Neighbours(*(array[places] for array in self))


class Usage:
    def __init__(self, roles: Mapping[str, Role], table: PairTable) -> None:
        self.roles = roles
        self.table = table
        self._rows: dict[str, int] = {}
        self._distinct: dict[Role, int] = {}
        for name, role in roles.items():
            self._rows[name] = self._distinct.setdefault(role, len(self._distinct))
        self._neighbours = [self._describe(position) for position in (FIRST, SECOND)]
        self._glyph_shares = [(x.weights * table.totals[x.characters] / 2).tolist() for x in self._neighbours]

    def neighbours(self, names: Sequence[str], position: int) -> Neighbours:
        return self._neighbours[position].take(np.fromiter(map(self._rows.__getitem__, names), np.intp, len(names)))

    def grid(self, firsts: Sequence[str], seconds: Sequence[str]) -> tuple[Neighbours, Neighbours]:
        return self.neighbours(firsts, FIRST).take(np.s_[:, None]), self.neighbours(seconds, SECOND)

    def glyph_share(self, name: str, position: int) -> float:
        return self._glyph_shares[position][self._rows[name]]

    def is_plausible(self, name: str) -> bool:
        """Whether the glyph, or the letter that it is an accented form of, occurs in text."""
        return self._neighbours[SECOND].plain_characters[self._rows[name]] >= 0

    def can_meet(self, firsts: Sequence[str], seconds: Sequence[str]) -> Bools:
        return meet(*(side.settings for side in self.grid(firsts, seconds)))

    def sets_can_meet(self, firsts: Sequence[Sequence[str]], seconds: Sequence[Sequence[str]]) -> Bools:
        rows, columns = (
            np.bitwise_or.reduceat(members.settings, starts)
            for members, starts in map(self._members, (firsts, seconds), (FIRST, SECOND))
        )
        return meet(rows[:, None], columns)

    def shares(self, firsts: Sequence[str], seconds: Sequence[str]) -> Floats:
        """Each glyph pair's share of running text."""
        return self.pair_shares(*self.grid(firsts, seconds))

    def shares_of(self, pairs: Sequence[Pair], guess: bool = False) -> Floats:
        firsts, seconds = (
            self.neighbours([pair[position] for pair in pairs], position) for position in (FIRST, SECOND)
        )
        return self.pair_shares(firsts, seconds, guess)

    def likely_shares(
        self, firsts: Sequence[str], seconds: Sequence[str], places: tuple[Ints, Ints] | None = None
    ) -> Floats:
        """With guesses for accented pairs and other scripts. With `places`, only for those rows and columns."""
        rows, columns = places or ((slice(None), None), slice(None))
        return self.pair_shares(
            self.neighbours(firsts, FIRST).take(rows), self.neighbours(seconds, SECOND).take(columns), True
        )

    def commonest(self, names: Sequence[str]) -> list[str]:
        """The partners that a glyph outside all the word lists is tried with."""
        return sorted(names, key=lambda name: -self.glyph_share(name, FIRST))[:COMMON_PARTNERS]

    def pair_shares(self, firsts: Neighbours, seconds: Neighbours, guess: bool = False) -> Floats:
        """To `guess` gives accented pairs that the word lists lack, such as f ï, a part of their plain pair's share."""
        shares = self.table.square[firsts.characters, seconds.characters] * np.minimum(firsts.weights, seconds.weights)
        if guess:
            plain = self.table.square[firsts.plain_characters, seconds.plain_characters]
            plain *= (firsts.rarities * firsts.weights * GUESS_WEIGHT) * (seconds.rarities * seconds.weights)
            plain[(firsts.rarities < 1) & (seconds.rarities < 1)] *= GUESS_WEIGHT**2  # seldom of one language
            shares = np.maximum(shares, plain)
            shares[(firsts.foreign_scripts > 0) & (firsts.foreign_scripts == seconds.foreign_scripts)] = FOREIGN_SHARE
        return shares * meet(firsts.settings, seconds.settings)

    def set_shares(self, firsts: Sequence[Sequence[str]], seconds: Sequence[Sequence[str]]) -> Floats:
        """The share of running text for each pair of sets of glyphs, in the style that uses it most."""
        best = np.zeros((len(firsts), len(seconds)), np.float32)
        sides = list(map(self._members, (firsts, seconds), (FIRST, SECOND)))
        for place in range(len(STYLES)):
            (rows, first_characters), (columns, second_characters) = (_membership(*side, place) for side in sides)
            np.maximum(best, rows @ self.table.square[first_characters][:, second_characters] @ columns.T, out=best)
        return best * self.sets_can_meet(firsts, seconds)

    def example(self, first: str, second: str) -> str | None:
        characters = word_character(self.roles[first], FIRST), word_character(self.roles[second], SECOND)
        return self.table.word(*characters) if all(characters) else None

    def _members(self, sets: Sequence[Sequence[str]], position: int) -> tuple[Neighbours, Ints]:
        """The sets' glyphs end to end, and where each set starts."""
        sizes = np.array([len(names) for names in sets], int)
        return self.neighbours(list(chain.from_iterable(sets)), position), np.cumsum(sizes) - sizes

    def _describe(self, position: int) -> Neighbours:
        roles, alphabet, totals = list(self._distinct), self.table.alphabet, self.table.totals
        texts = [word_character(role, position) for role in roles]
        characters = np.array([alphabet.get(text, -1) for text in texts], np.intp)
        plain = np.array([alphabet.get(unicodedata.normalize("NFD", text)[:1], -1) for text in texts], np.intp)
        plain = np.where(plain < 0, characters, plain)
        rarities = np.where(
            plain == characters, 1, np.clip(totals[characters] / (totals[plain] + 1e-12), RAREST_ACCENT, 0.5)
        )
        foreign = [
            0 if role.script in SCRIPT_BITS or role.script == COMMON else int.from_bytes(role.script.encode())
            for role in roles
        ]
        weights = np.array(list(map(weight_of, roles)), np.float32)
        return Neighbours(
            characters,
            plain,
            weights,
            rarities.astype(np.float32),
            np.array(list(map(settings_of, roles)), np.int64),
            np.array(foreign, np.int32),
        )


def _membership(members: Neighbours, starts: Ints, style: int) -> tuple[Floats, Ints]:
    """Each set's weight for each of the characters that the sets use in this style, and those characters."""
    used = (members.settings >> STYLE_BITS * style & ANY_SCRIPT != 0) & (members.characters >= 0)
    characters, columns = np.unique(members.characters[used], return_inverse=True)
    weights = np.zeros((len(starts), len(characters)), np.float32)
    np.maximum.at(
        weights, (np.searchsorted(starts, np.flatnonzero(used), side="right") - 1, columns), members.weights[used]
    )
    return weights, characters

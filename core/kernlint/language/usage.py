"""How often glyphs meet in text, including alternates that have no code point."""

import unicodedata
import zlib
from collections.abc import Mapping, Sequence
from functools import cache, reduce
from operator import or_

import numpy as np

from kernlint.arrays import Bools, Floats, Ints
from kernlint.font.kerning import FIRST, SECOND
from kernlint.font.roles import CASE_TAGS, COMMON, Kind, Role
from kernlint.language.table import PairTable

# The ways in which text is set. Two glyphs meet only if they share one, in one script.
PLAIN, SMALL_CAPS, ALL_CAPS = 1, 2, 4
STYLES = (PLAIN, SMALL_CAPS, ALL_CAPS)
SCRIPT_BITS = {"Latn": 1, "Grek": 2, "Cyrl": 4, "Hebr": 8}
OTHER_SCRIPT, ANY_SCRIPT = 16, 31
GUESS_WEIGHT, RAREST_ACCENT = 0.1, 1e-4
TEXT_BITS, FIGURE_SETS = 15, 47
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
    texts = sum(scripts << 5 * place for place, style in enumerate(STYLES) if style & styles_of(role))
    own_set = 1 << zlib.crc32(" ".join(sorted(role.tags)).encode()) % FIGURE_SETS
    return texts | (own_set if role.text.isdecimal() else (1 << FIGURE_SETS) - 1) << TEXT_BITS


def meet(firsts: Ints, seconds: Ints) -> Bools:
    """Whether glyphs of these settings can stand together. Old-style figures, say, never meet lining ones."""
    (rows, row_of), (columns, column_of) = (np.unique(settings, return_inverse=True) for settings in (firsts, seconds))
    shared = rows[:, None] & columns
    return ((shared & (1 << TEXT_BITS) - 1 != 0) & (shared >> TEXT_BITS != 0))[row_of][:, column_of]


def weight_of(role: Role) -> float:
    if role.encoded:
        return 1
    if role.kind is Kind.MINOR:
        return MINOR_WEIGHT
    if role.kind is Kind.SMALL_CAP:
        return SMALL_CAP_WEIGHT
    return CASE_WEIGHT if role.tags & CASE_TAGS else ALTERNATE_WEIGHT


def facing_character(role: Role, position: int) -> str:
    return role.text[-1:] if position == FIRST else role.text[:1]


class Usage:
    def __init__(self, roles: Mapping[str, Role], table: PairTable) -> None:
        self.roles = roles
        self.table = table
        self._characters = list(table.alphabet)
        self._shares = table.matrix(self._characters, self._characters)
        self._totals = dict(zip(self._characters, (self._shares.sum(0) + self._shares.sum(1)).tolist(), strict=True))

    def glyph_share(self, name: str, position: int) -> float:
        role = self.roles[name]
        return weight_of(role) * self._totals.get(facing_character(role, position), 0) / 2

    def can_meet(self, firsts: Sequence[str], seconds: Sequence[str]) -> Bools:
        return meet(*(np.array([settings_of(self.roles[name]) for name in names], int) for names in (firsts, seconds)))

    def sets_can_meet(self, firsts: Sequence[Sequence[str]], seconds: Sequence[Sequence[str]]) -> Bools:
        def united(names: Sequence[str]) -> int:
            return reduce(or_, (settings_of(self.roles[name]) for name in names))

        return meet(np.array(list(map(united, firsts))), np.array(list(map(united, seconds))))

    def shares(self, firsts: Sequence[str], seconds: Sequence[str]) -> Floats:
        """Each glyph pair's share of running text."""
        sides = [[self.roles[name] for name in names] for names in (firsts, seconds)]
        characters = [[facing_character(role, position) for role in roles] for position, roles in enumerate(sides)]
        weights = [np.array([weight_of(role) for role in roles], np.float32) for roles in sides]
        return self.table.matrix(*characters) * np.minimum.outer(*weights) * self.can_meet(firsts, seconds)

    def is_plausible(self, name: str) -> bool:
        """Whether the glyph, or the letter that it is an accented form of, occurs in text."""
        return self._plain(self.roles[name].text[:1])[0] in self._totals

    def likely_shares(self, firsts: Sequence[str], seconds: Sequence[str]) -> Floats:
        """Like `shares`, with a guess for accented pairs that the word lists lack, such as f ï, from the plain pair."""
        plain, rarities, accented = [], [], []
        for position, names in enumerate((firsts, seconds)):
            found = [self._plain(facing_character(self.roles[name], position)) for name in names]
            plain.append([character for character, _ in found])
            rarities.append(
                np.array([x * weight_of(self.roles[n]) for (_, x), n in zip(found, names, strict=True)], np.float32)
            )
            accented.append(np.array([x < 1 for _, x in found], bool))
        # Two accents side by side are seldom of one language.
        weights = np.where(np.outer(*accented), np.float32(GUESS_WEIGHT**3), np.float32(GUESS_WEIGHT))
        guesses = self.table.matrix(*plain) * np.outer(*rarities) * weights * self.can_meet(firsts, seconds)
        return np.maximum(self.shares(firsts, seconds), guesses)

    def _plain(self, character: str) -> tuple[str, float]:
        """The character without accents, and how much rarer it is with them."""
        plain = unicodedata.normalize("NFD", character)[:1]
        if plain == character or plain not in self._totals:
            return character, 1
        return plain, min(max(self._totals.get(character, 0) / self._totals[plain], RAREST_ACCENT), 0.5)

    def set_shares(self, firsts: Sequence[Sequence[str]], seconds: Sequence[Sequence[str]]) -> Floats:
        """The share of running text for each pair of sets of glyphs, in the style that uses it most."""
        best = np.zeros((len(firsts), len(seconds)), np.float32)
        for style in STYLES:
            rows, columns = self._membership(firsts, FIRST, style), self._membership(seconds, SECOND, style)
            np.maximum(best, rows @ self._shares @ columns.T, out=best)
        return best * self.sets_can_meet(firsts, seconds)

    def example(self, first: str, second: str) -> str | None:
        characters = facing_character(self.roles[first], FIRST), facing_character(self.roles[second], SECOND)
        return self.table.word(*characters) if all(characters) else None

    def _membership(self, sets: Sequence[Sequence[str]], position: int, style: int) -> Floats:
        weights = np.zeros((len(sets), len(self._characters) + 1), np.float32)
        for row, names in enumerate(sets):
            for role in map(self.roles.__getitem__, names):
                if styles_of(role) & style:
                    column = self.table.alphabet.get(facing_character(role, position), -1)
                    weights[row, column] = max(weights[row, column], weight_of(role))
        return weights[:, :-1]

"""How often each pair of characters occurs, with a word that shows it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from itertools import pairwise

import numpy as np

from kernlint.arrays import Floats, Ints
from kernlint.errors import KernlintError
from kernlint.language.words import RARITY_STEPS, listed_languages

TABLE_FILE = "pairs.npz"
LEAD_LANGUAGE = "en"
OTHER_LANGUAGE_WEIGHT = 0.3
"""With no languages named, a pair counts by its best language, and all but the lead are scaled by this."""
MAX_EXAMPLE_LENGTH = 24


@dataclass(frozen=True)
class PairTable:
    """Pairs sorted by their two code points."""

    firsts: Ints
    seconds: Ints
    shares: Floats
    word_numbers: Ints
    words: "Sequence[str] | _StoredWords"

    @cached_property
    def alphabet(self) -> dict[str, int]:
        return {chr(code): index for index, code in enumerate(np.union1d(self.firsts, self.seconds).tolist())}

    @cached_property
    def totals(self) -> Floats:
        """The share of the pairs that each character is in."""
        return self.square.sum(axis=0) + self.square.sum(axis=1)

    def word(self, first: str, second: str) -> str | None:
        """Real text that shows the pair, if the table has any."""
        start, end = self.firsts.searchsorted(np.array([ord(first), ord(first) + 1], self.firsts.dtype))
        found = start + np.flatnonzero(self.seconds[start:end] == ord(second))
        return (self.words[self.word_numbers[found[0]]] or None) if len(found) else None

    @cached_property
    def square(self) -> Floats:
        """Each pair's share of running text, by the alphabet's numbers. Number -1 is for any other character."""
        codes = np.union1d(self.firsts, self.seconds)
        square = np.zeros((len(codes) + 1, len(codes) + 1), np.float32)
        square[np.searchsorted(codes, self.firsts), np.searchsorted(codes, self.seconds)] = self.shares
        return square


@cache
def _stored() -> dict[str, np.ndarray]:
    with files(__package__).joinpath(TABLE_FILE).open("rb") as file, np.load(file) as archive:
        return dict(archive)


class _StoredWords:
    """The example words, decoded one at a time: a check needs only a few."""

    def __getitem__(self, number: int) -> str:
        return self._lines[number].decode()

    @cached_property
    def _lines(self) -> list[bytes]:
        return _stored()["words"].tobytes().split(b"\n")


def known_languages() -> list[str]:
    return sorted({*_stored()["codes"].tolist(), *listed_languages()})


@cache
def language_table(languages: tuple[str, ...] = ()) -> PairTable:
    """The table for these language codes, or for all languages."""
    stored = _stored()
    codes = stored["codes"].tolist()
    if unknown := [language for language in languages if language not in known_languages()]:
        raise KernlintError(f"no words for language {unknown[0]!r}; choose from {', '.join(known_languages())}")
    weights = [code in languages if languages else code == LEAD_LANGUAGE or OTHER_LANGUAGE_WEIGHT for code in codes]
    shares = np.exp2(stored["rarities"] / -RARITY_STEPS) * np.array(weights, float)[stored["languages"]]
    # Rows are sorted by pair, and within a pair the language with the best example comes first.
    rows = np.flatnonzero(shares)
    firsts, seconds = stored["firsts"][rows], stored["seconds"][rows]
    starts = np.flatnonzero(np.diff(firsts, prepend=0) | np.diff(seconds, prepend=0))
    best = np.maximum.reduceat(shares[rows], starts).astype(np.float32)
    return PairTable(firsts[starts], seconds[starts], best, stored["word_numbers"][rows[starts]], _StoredWords())


@cache
def text_table(text: str) -> PairTable:
    """The table of a designer's own proof text."""
    counts: Counter[tuple[str, str]] = Counter()
    examples: dict[tuple[str, str], str] = {}
    # A lookahead pairs each word with the next one, for the pairs on either side of a space.
    spans = Counter(re.findall(r"(\S+)(?=([^\S\r\n]+\S+)?)", unicodedata.normalize("NFC", text)))
    for (word, following), count in spans.items():
        phrase = f"{word} {following.lstrip()}".rstrip()
        for at, (first, second) in enumerate(pairwise(phrase[: len(word) + 2])):
            counts[first, second] += count
            start = max(at - MAX_EXAMPLE_LENGTH // 2, 0)
            examples.setdefault((first, second), (word if at < len(word) - 1 else phrase)[start:][:MAX_EXAMPLE_LENGTH])
    if not counts:
        raise KernlintError("the text holds no pair of characters")
    pairs = sorted(counts)
    firsts, seconds = np.array([(ord(first), ord(second)) for first, second in pairs]).T
    shares = np.array([counts[pair] for pair in pairs], np.float32) / counts.total()
    return PairTable(firsts, seconds, shares, np.arange(len(pairs)), [examples[pair] for pair in pairs])

"""Builds the pair table from wordfreq's word lists and gflanguages' alphabets.

Run as `python -m kernlint_training.pair_table SOURCES OUTPUT.npz`.
"""

import re
import string
import sys
import unicodedata
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise, product
from pathlib import Path

import gflanguages
import numpy as np
import wordfreq

from kernlint.language.table import LEAD_LANGUAGE
from kernlint.language.words import RARITY_STEPS

from . import examples, punctuation, word_sources

SCRIPTS = {
    "Latn": "ca cs da de en es fi fil fr hu id is it lt lv ms nb nl pl pt ro sh sk sl sv tr vi",
    "Cyrl": "bg mk ru uk",
    "Grek": "el",
    "Hebr": "he",
    "Armn": "hy",
    "Geor": "ka",
}
ALPHABET_CODES = {"sh": "hr", "ms": "zlm"}
WORDS_READ = 40_000
CAPITALISED, ALL_CAPITALS = 0.12, 0.02
RAREST_SHARE = 2e-8
LEAD_EXAMPLE_BONUS = 6 * RARITY_STEPS  # its word is shown unless the pair is 64 times commoner elsewhere
NATIVE_RATIO = 4  # a language's own word is this many times commoner there than in the lead language
# Right-to-left text is drawn with the opposite glyph of each of these.
MIRRORED = str.maketrans("()[]{}", ")(][}{")


class Tally(defaultdict[tuple[str, str], float]):
    """Sums pairs' weights."""

    def __init__(self) -> None:
        super().__init__(float)

    def add(self, text: str, weight: float) -> None:
        for pair in pairwise(text):
            self[pair] += weight


def words_of(code: str, script: str, alphabet: set[str], folder: Path) -> Iterator[tuple[str, float]]:
    if code in word_sources.FILES:
        yield from (x for x in word_sources.words_of(code, script, folder).items() if set(x[0]) <= alphabet)
        return
    for word, frequency in list(wordfreq.get_frequency_dict(code, "best").items())[:WORDS_READ]:
        # wordfreq folds case, which also spells out ß, takes the final sigma away and opens ŀ.
        word = unicodedata.normalize("NFC", re.sub(r"σ\b", "ς", word)).replace("'", "’")
        if code == "de":
            word = re.sub(r"(?<=ei|ie|au)ss|(?<=gr[oöü])ss|(?<=stra)ss|(?<=^fu)ss", "ß", word)
        if set(word) <= alphabet and word[0].isalpha():
            yield word, frequency


def native_words(code: str, frequencies: list[tuple[str, float]]) -> list[tuple[str, float]]:
    """Without the foreign names and English words that every list has."""
    lead = {} if code == LEAD_LANGUAGE else wordfreq.get_frequency_dict(LEAD_LANGUAGE, "best")
    return [(word, frequency) for word, frequency in frequencies if frequency > NATIVE_RATIO * lead.get(word, 0)]


def by_derived_words(frequencies: list[tuple[str, float]]) -> list[tuple[str, float]]:
    """In a list without frequencies, a word is taken to be as familiar as the number of others that start with it."""
    words = sorted(word for word, _ in frequencies)
    return [(word, bisect(words, word + "\uffff") - at) for at, word in enumerate(words)]


def tally_language(code: str, frequencies: Iterable[tuple[str, float]]) -> Tally:
    tally = Tally()
    # By case form, then by letter: the weight of the words that start or end so.
    starts, ends = [Tally(), Tally(), Tally()], [Tally(), Tally(), Tally()]
    for word, frequency in frequencies:
        forms = examples.case_forms(word, code)
        for case, (form, share) in enumerate(zip(forms, (1, CAPITALISED, ALL_CAPITALS), strict=True)):
            tally.add(form, frequency * share)
            starts[case].add(form[0] * 2, frequency)
            ends[case].add(form[-1] * 2, frequency)

    def each(edges: list[Tally], shares: Iterable[float]) -> Iterator[tuple[str, float]]:
        for edge, share in zip(edges, shares, strict=True):
            for pair, weight in edge.items():
                yield pair[0], weight * share

    for before, after, share, capitalised in punctuation.patterns(code):
        for letter, weight in each(starts, (1 - capitalised, capitalised, ALL_CAPITALS)):
            if not before.endswith("’") or code not in ("fr", "it", "ca") or _is_vowel(letter):
                tally.add(before + letter, weight * share)
        # Initials and abbreviations put capitals before marks too.
        for letter, weight in each(ends, (1, 0, 4 * ALL_CAPITALS)):
            tally.add(letter + after, weight * share)
    for joiner, share in punctuation.JOINERS.items():
        for letter, weight in each(starts, (1, 2 * CAPITALISED, 0)):
            tally.add(joiner + letter, weight * share)
        for letter, weight in each(ends, (1, 0, 4 * ALL_CAPITALS)):
            tally.add(letter + joiner, weight * share)
    for shape, share in punctuation.NUMBERS.items():
        fillings = list(product(string.digits, repeat=shape.count("N")))
        for digits in fillings:
            tally.add(shape.replace("N", "{}").format(*digits), share / len(fillings))
    for cluster, share in punctuation.clusters(code).items():
        for marks in re.findall(r"\W{2,}", cluster):
            tally.add(marks, share)
    # Initials and acronyms bring together any two capitals.
    for pair in product(string.ascii_uppercase, repeat=2) if code == LEAD_LANGUAGE else ():
        tally.add("".join(pair), 1e-6)
    return tally


def shares_of(code: str, tally: Tally) -> dict[tuple[str, str], float]:
    """The share of each pair that is common enough, and a low one for ordinary pairs that the tally misses."""
    total = sum(tally.values())
    counted = {pair: weight / total for pair, weight in tally.items() if weight / total >= RAREST_SHARE}
    lower_case = {letter for pair in counted for letter in pair if letter.islower()}
    ordinary = dict.fromkeys(product(punctuation.openings(code), lower_case), RAREST_SHARE)
    ordinary |= {("’", vowel): RAREST_SHARE for vowel in punctuation.ELIDED_VOWELS.get(code, "")}
    ordinary |= {(text[-2], text[-1]): share for text, share in punctuation.STRAIGHT_QUOTE_CLUSTERS.items()}
    return ordinary | counted


def _is_vowel(letter: str) -> bool:
    return unicodedata.normalize("NFD", letter.lower())[0] in "aeiouhyœ"


def build(folder: Path, output: str) -> None:
    alphabets = gflanguages.LoadLanguages()
    languages = [(code, script) for script, codes in SCRIPTS.items() for code in codes.split()]
    rows, words = [], {"": 0}
    for number, (code, script) in enumerate(languages):
        letters = alphabets[f"{ALPHABET_CODES.get(code, code)}_{script}"].exemplar_chars.base
        letters = unicodedata.normalize("NFC", re.sub(r"[ {}]", "", letters))
        letters += {"Latn": string.ascii_letters, "Hebr": "׳״", "Armn": "և"}.get(script, "") + (
            "ëï" if code == "en" else ""
        )
        alphabet = set(letters.lower()) | set("’·" if code == "ca" else "’")
        frequencies = list(words_of(code, script, alphabet, folder))
        known = by_derived_words(frequencies) if code in word_sources.FILES else native_words(code, frequencies)
        chosen = examples.choose(code, known)
        for pair, share in sorted(shares_of(code, tally_language(code, frequencies)).items()):
            text = "".join(pair)
            text = text.translate(MIRRORED) if script == "Hebr" and any(map(str.isalpha, text)) else text
            word = words.setdefault(chosen.get(pair, ""), len(words))
            rows.append((number, *map(ord, text), round(-np.log2(share) * RARITY_STEPS), word))
    lead = [code for code, _ in languages].index(LEAD_LANGUAGE)
    # A pair is shown by its first row, so rows without an example go last.
    rows.sort(key=lambda row: (row[1], row[2], row[4] == words[""], row[3] - LEAD_EXAMPLE_BONUS * (row[0] == lead)))
    columns = np.array(rows).T
    np.savez_compressed(
        output,
        codes=np.array([code for code, _ in languages]),
        languages=columns[0].astype(np.uint8),
        firsts=columns[1].astype(np.uint16),
        seconds=columns[2].astype(np.uint16),
        rarities=columns[3].astype(np.uint8),
        word_numbers=columns[4].astype(np.uint32),
        words=np.frombuffer("\n".join(words).encode(), np.uint8),
    )


if __name__ == "__main__":
    build(Path(sys.argv[1]), sys.argv[2])

"""Builds the pair table from wordfreq's word lists and gflanguages' alphabets.

Run as `python -m kernlint_training.pair_table OUTPUT.npz`.
"""

import re
import string
import sys
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise, product

import gflanguages
import numpy as np
import wordfreq

from kernlint.language.table import LEAD_LANGUAGE, RARITY_STEPS

from . import punctuation

SCRIPTS = {
    "Latn": "ca cs da de en es fi fil fr hu id is it lt lv ms nb nl pl pt ro sh sk sl sv tr vi",
    "Cyrl": "bg mk ru uk",
    "Grek": "el",
    "Hebr": "he",
}
ALPHABET_CODES = {"sh": "hr", "ms": "zlm"}
WORDS_READ = 40_000
CAPITALISED, ALL_CAPITALS = 0.12, 0.02
RAREST_SHARE = 2e-8
BEST_EXAMPLE_LENGTH = 6
LEAD_EXAMPLE_BONUS = 6 * RARITY_STEPS  # its word is shown unless the pair is 64 times commoner elsewhere
UNFIT_EXAMPLES = re.compile("fuck|shit|cunt|nigg|fag|bitch|porn|slut|whore|rape|nazi|hitler|sex|xxx|kurw|хуй|пизд|бля")
# Right-to-left text is drawn with the opposite glyph of each of these.
MIRRORED = str.maketrans("()[]{}", ")(][}{")


class Tally:
    """Sums pairs' weights, and keeps the best example of each."""

    def __init__(self) -> None:
        self.weights: dict[tuple[str, str], float] = defaultdict(float)
        self.examples: dict[tuple[str, str], tuple[float, str]] = {}

    def add(self, text: str, weight: float, example: str, merit: float) -> None:
        for pair in pairwise(text):
            self.weights[pair] += weight
            if merit > self.examples.get(pair, (-1, ""))[0]:
                self.examples[pair] = merit, example


def words_of(code: str, alphabet: set[str]) -> Iterator[tuple[str, float]]:
    for word, frequency in list(wordfreq.get_frequency_dict(code, "best").items())[:WORDS_READ]:
        # wordfreq folds case, which also spells out ß, takes the final sigma away and opens ŀ.
        word = unicodedata.normalize("NFC", re.sub(r"σ\b", "ς", word)).replace("'", "’")
        if code == "de":
            word = re.sub(r"(?<=ei|ie|au)ss|(?<=gr[oöü])ss|(?<=stra)ss|(?<=^fu)ss", "ß", word)
        if set(word) <= alphabet and word[0].isalpha():
            yield word, frequency


def upper(text: str, code: str) -> str:
    text = text.replace("i", "İ") if code == "tr" else text
    if code == "el" and len(text) > 1:  # Greek drops its accents in capitals
        text = unicodedata.normalize("NFC", unicodedata.normalize("NFD", text).replace("\u0301", ""))
    return text.upper()


def tally_language(code: str, letters: str) -> Tally:
    tally = Tally()
    # By case form, then by letter: the weight of the words that start or end so, and the best such word.
    starts, ends = [Tally(), Tally(), Tally()], [Tally(), Tally(), Tally()]
    for word, frequency in words_of(code, set(letters.lower()) | set("’·" if code == "ca" else "’")):
        merit = 0 if UNFIT_EXAMPLES.search(word) else frequency * 0.06 ** abs(len(word) - BEST_EXAMPLE_LENGTH)
        forms = (word, upper(word[0], code) + word[1:], upper(word, code))
        for case, (form, share) in enumerate(zip(forms, (1, CAPITALISED, ALL_CAPITALS), strict=True)):
            tally.add(form, frequency * share, form, merit * share)
            starts[case].add(form[0] * 2, frequency, form, merit * word.isalpha())
            ends[case].add(form[-1] * 2, frequency, form, merit * word.isalpha())

    def each(edges: list[Tally], shares: Iterable[float]) -> Iterator[tuple[str, float, str]]:
        for edge, share in zip(edges, shares, strict=True):
            for pair, weight in edge.weights.items():
                yield pair[0], weight * share, edge.examples[pair][1]

    for before, after, share, capitalised in punctuation.patterns(code):
        for letter, weight, word in each(starts, (1 - capitalised, capitalised, ALL_CAPITALS)):
            if not before.endswith("’") or code not in ("fr", "it", "ca") or _is_vowel(letter):
                tally.add(before + letter, weight * share, before + word + after, weight * share)
        # Initials and abbreviations put capitals before marks too.
        for letter, weight, word in each(ends, (1, 0, 4 * ALL_CAPITALS)):
            tally.add(letter + after, weight * share, before + word + after, weight * share)
    plain_start, plain_end = (max(edges[0].examples.values())[1] for edges in (starts, ends))
    for joiner, share in punctuation.JOINERS.items():
        for letter, weight, word in each(starts, (1, 2 * CAPITALISED, 0)):
            tally.add(joiner + letter, weight * share, plain_end + joiner + word, weight * share)
        for letter, weight, word in each(ends, (1, 0, 4 * ALL_CAPITALS)):
            following = upper(plain_start, code) if word.isupper() else plain_start
            tally.add(letter + joiner, weight * share, word + joiner + following, weight * share)
    for shape, share in punctuation.NUMBERS.items():
        fillings = list(product(string.digits, repeat=shape.count("N")))
        for digits in fillings:
            number = shape.replace("N", "{}").format(*digits)
            tally.add(number, share / len(fillings), f"1{number}0" if shape == "NN" else number, 0)
    for cluster, share in punctuation.clusters(code).items():
        example = cluster if "etc" in cluster else re.sub(r"so|\b[aA]\b", plain_end, cluster)
        for marks in re.findall(r"\W{2,}", cluster):
            tally.add(marks, share, example, share)
    # Initials and acronyms bring together any two capitals.
    for pair in product(string.ascii_uppercase, repeat=2) if code == LEAD_LANGUAGE else ():
        tally.add("".join(pair), 1e-6, "".join(pair), 0)
    return tally


def _is_vowel(letter: str) -> bool:
    return unicodedata.normalize("NFD", letter.lower())[0] in "aeiouhyœ"


def build(output: str) -> None:
    alphabets = gflanguages.LoadLanguages()
    languages = [(code, script) for script, codes in SCRIPTS.items() for code in codes.split()]
    rows, words = [], dict[str, int]()
    for number, (code, script) in enumerate(languages):
        letters = alphabets[f"{ALPHABET_CODES.get(code, code)}_{script}"].exemplar_chars.base
        letters = unicodedata.normalize("NFC", re.sub(r"[ {}]", "", letters))
        letters += {"Latn": string.ascii_letters, "Hebr": "׳״"}.get(script, "") + ("ëï" if code == "en" else "")
        tally = tally_language(code, letters)
        total = sum(tally.weights.values())
        for pair, weight in sorted(tally.weights.items()):
            if weight / total >= RAREST_SHARE:
                text = "".join(pair)
                text = text.translate(MIRRORED) if script == "Hebr" and any(map(str.isalpha, text)) else text
                word = words.setdefault(tally.examples[pair][1], len(words))
                rows.append((number, *map(ord, text), round(-np.log2(weight / total) * RARITY_STEPS), word))
    lead = [code for code, _ in languages].index(LEAD_LANGUAGE)
    rows.sort(key=lambda row: (row[1], row[2], row[3] - LEAD_EXAMPLE_BONUS * (row[0] == lead)))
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
    build(sys.argv[1])

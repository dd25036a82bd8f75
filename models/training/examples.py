"""Chooses the text that shows each pair. A pair that no real text at hand shows gets none."""

import re
import string
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise, product

from . import phrases, punctuation
from .unfit_words import is_unfit

BEST_LENGTH = 6
CASE_MERITS = (1, 0.12, 0.02)  # lower case, capitalised, all capitals
VOWELS = "aeiouyæøœıаеиоуыэюяіїєъαεηιουωաեէըիոօևაეიოუ"
SYLLABIC_CONSONANTS = {"cs": "rl", "sk": "rl", "sl": "r", "sh": "r", "mk": "р"}
ONE_LETTER_WORDS = {"fr": "à", "is": "áí", "it": "è", "nb": "å", "pt": "àé", "vi": "ởý"}
BRAND_MARKS = "®™"


def upper(text: str, code: str) -> str:
    text = text.replace("i", "İ") if code == "tr" else text
    if code == "el" and len(text) > 1:  # Greek drops its accents in capitals
        text = unicodedata.normalize("NFC", unicodedata.normalize("NFD", text).replace("\u0301", ""))
    return text.upper()


def case_forms(word: str, code: str) -> tuple[str, str, str]:
    initial = word[0] if code == "ka" or word[0] == "և" else upper(word[0], code)  # Georgian has no title case
    return word, initial + word[1:], upper(word, code)


def choose(code: str, frequencies: Iterable[tuple[str, float]]) -> dict[tuple[str, str], str]:
    """The example of each pair that has one: the first text to hold it, from the best source on."""
    words = _ranked_words(code, frequencies)
    edge_words = _edge_words(_written(phrases.WORDS_BESIDE_MARKS, code) + words)
    texts = chain(
        _written(phrases.WITH_APOSTROPHES, code),
        words,
        _punctuated(edge_words, code),
        _beside_spaces(edge_words, code),
        _written(phrases.COMPOUNDS, code),
        _clusters(edge_words[0], code),
        _numbers(code),
        phrases.INTERNATIONAL.split(),
    )
    with_marks = {pair: text for pair, text in _first_to_hold(texts).items() if not "".join(pair).isalpha()}
    return _first_to_hold(words) | with_marks


def _first_to_hold(texts: Iterable[str]) -> dict[tuple[str, str], str]:
    found: dict[tuple[str, str], str] = {}
    for text in texts:
        for pair in pairwise(text):
            found.setdefault(pair, text)
    return found


def _ranked_words(code: str, frequencies: Iterable[tuple[str, float]]) -> list[str]:
    merits: dict[str, float] = {}
    for word, frequency in frequencies:
        drawn_out = re.search(r"(.)\1\1", word)
        # Most listed words with an apostrophe are names or chat; in Ukrainian it is plain spelling.
        contracted = "’" in word and code != "uk"
        stray_letter = len(word) == 1 and word not in ONE_LETTER_WORDS.get(code, "")
        if drawn_out or contracted or stray_letter or is_unfit(word, code):
            continue
        merit = frequency * 0.06 ** abs(len(word) - BEST_LENGTH)
        forms = list(zip(case_forms(word, code), CASE_MERITS, strict=True))
        # A word without a vowel is an acronym, which is real only in capitals.
        for form, case_merit in forms if _has_vowel(word, code) else forms[-1:]:
            merits[form] = max(merits.get(form, 0), merit * case_merit)
    return sorted(merits, key=merits.__getitem__, reverse=True)


def _has_vowel(word: str, code: str) -> bool:
    vowels = VOWELS + SYLLABIC_CONSONANTS.get(code, "")
    return code == "he" or any(letter in vowels for letter in unicodedata.normalize("NFD", word))


def _edge_words(words: list[str]) -> list[str]:
    """The best word to start with each letter, and the best to end with it."""
    best: dict[tuple[str, str], str] = {}
    for word in filter(str.isalpha, words):
        best.setdefault(("start", word[0]), word)
        best.setdefault(("end", word[-1]), word)
    return list(dict.fromkeys(best.values()))


def _written(entries: dict[str, str], code: str) -> list[str]:
    forms = [case_forms(entry, code) for entry in entries.get(code, "").split()]
    return list(chain.from_iterable(zip(*forms, strict=True)))


def _punctuated(words: list[str], code: str) -> Iterator[str]:
    for before, after, *_ in punctuation.patterns(code):
        # An elision, a suffix or a trade mark suits only some words, so those come from the phrases.
        if not any(character.isalpha() or character in BRAND_MARKS for character in before + after):
            yield from (before + word + after for word in words if before != "@" or word.isascii())


def _beside_spaces(words: list[str], code: str) -> Iterator[str]:
    conjunction = phrases.CONJUNCTIONS[code]
    for word in words:
        phrase = [f"{word} {conjunction}", f"{conjunction} {word}"]
        if code == "en":  # the others set spaces around a dash
            phrase.append(f"{word}—{conjunction}")
        yield from (text if word.islower() else upper(text, code) for text in phrase)


def _clusters(word: str, code: str) -> Iterator[str]:
    conjunction, capitalised, _ = case_forms(phrases.CONJUNCTIONS[code], code)
    fillings = {"so": word, "a": conjunction, "A": capitalised}
    for cluster in [*punctuation.clusters(code), *punctuation.STRAIGHT_QUOTE_CLUSTERS]:
        # Between two conjunctions a word is no phrase, so each side is shown by itself.
        surrounded = cluster.startswith("a ") and cluster.endswith(" a")
        for part in (cluster.removesuffix(" a"), cluster.removeprefix("a ")) if surrounded else (cluster,):
            yield re.sub(r"\b(so|a|A)\b", lambda match: fillings[match[0]], _with_opening_quote(part, code))


def _with_opening_quote(cluster: str, code: str) -> str:
    openings = (opening for opening, closing in punctuation.quotes(code) if closing in cluster)
    return next(openings, "") + cluster if cluster.startswith("so") else cluster


def _numbers(code: str) -> Iterator[str]:
    conjunction = phrases.CONJUNCTIONS[code]
    with_comma = ["10,000", "N,500", "1,N00"] if code == "en" else ["N,5", "2,N"]
    for shape in [*phrases.NUMBERS.split(), *with_comma, f"199N {conjunction} 2005", f"{conjunction} N"]:
        for digits in product(string.digits, repeat=shape.count("N")):
            yield shape.replace("N", "{}").format(*digits)

"""Reads the public word lists that the shipped ones are chosen from. docs/training.md says where each comes from."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

import gflanguages
import uharfbuzz as hb
import wordfreq
from fontTools.unicodedata import script as script_of

from kernlint.shaping.typesetter import HarfBuzzTypesetter

from .unfit_words import is_unfit

Frequencies = dict[str, float]

WORDS_READ = 60_000
LONGEST_WORD = 16
FILES = {
    "gu": "Gujarati", "hy": "Armenian", "ka": "Georgian", "km": "Khmer", "kn": "Kannada", "lo": "Lao",
    "ml": "Malayalam", "my": "Myanmar", "or": "Oriya", "pa": "Gurmukhi", "si": "Sinhala", "te": "Telugu",
}  # fmt: skip
RARER_WORDS = {"hi": "Devanagari", "bn": "Bengali"}
SAMPLES = ("styles", "tester", "specimen_48", "specimen_36", "specimen_32", "specimen_21", "specimen_16")
ARABIC_VOWELS, HEBREW_POINTS = "[\u064b-\u0652]", "[\u05b0-\u05bc\u05c1\u05c2]"
# Signs of recitation and chant, presentation forms, the tatweel, and vowels typed twice.
NOT_PLAIN_SPELLING = re.compile("[\u0591-\u05af\u05bd\u0610-\u061a\u0640\u06d6-\u06ed\ufb00-\ufeff]|[\u064b-\u0650]{2}")
FRAGMENT = re.compile(".\u103a")  # no Myanmar word starts with a final consonant


def words_of(code: str, script: str, folder: Path) -> Frequencies:
    """Where a source has no frequencies, every word counts once."""
    if code in FILES:
        found = dict.fromkeys(_lines(folder / f"{FILES[code]}.txt"), 1.0)
    elif code == "th":
        found = {line.split("\t")[0]: float(line.split("\t")[-1]) for line in _lines(folder / "tnc_freq.txt")}
    elif code == "ckb":
        found = {re.split(r"[/\s]", line)[0]: 1.0 for line in _lines(folder / "ckb-Arab.dic")}
    elif code in wordfreq.available_languages():
        found = dict(list(wordfreq.get_frequency_dict(code, "best").items())[:WORDS_READ])
        rarer = _lines(folder / f"{RARER_WORDS[code]}.txt") if code in RARER_WORDS else ()
        found = dict.fromkeys(rarer, min(found.values())) | found
    else:
        found = dict.fromkeys(_sample_words([gflanguages.LoadLanguages()[f"{code}_{script}"]]), 1.0)
    return _well_spelled(found, code, script)


def vowelled_words(code: str, script: str, folder: Path) -> Frequencies:
    file, sign = ("Arabic.txt", ARABIC_VOWELS) if script == "Arab" else ("Hebrew.txt", HEBREW_POINTS)
    return _well_spelled({word: 1.0 for word in _lines(folder / file) if re.search(sign, word)}, code, script)


def words_with_combining_marks(code: str, script: str, _folder: Path) -> Frequencies:
    """Of every language, those whose accents have no precomposed letter."""
    languages = [x for _, x in sorted(gflanguages.LoadLanguages().items()) if x.script == script]
    words = (unicodedata.normalize("NFC", word) for word in _sample_words(languages))
    return _well_spelled({word: 1.0 for word in words if any(map(unicodedata.combining, word))}, code, script)


def _lines(file: Path) -> list[str]:
    return file.read_text("utf-8").splitlines()


def _sample_words(languages: Iterable[Any]) -> Iterator[str]:
    for language in languages:
        for sample in SAMPLES:
            yield from (word.strip(".,;:!?()«»“”،؛۔।") for word in getattr(language.sample_text, sample).split())


def _well_spelled(found: Frequencies, code: str, script: str) -> Frequencies:
    def belongs(character: str) -> bool:
        is_written = unicodedata.category(character)[0] in "LM" and ord(character) <= 0xFFFF
        return (is_written and script_of(character) in (script, "Zinh")) or character in "\u200c\u200d"

    def is_sound(word: str) -> bool:
        doubled = re.search(r"(\W)\1|(.)\2\2", word)
        is_spelled = 1 < len(word) <= LONGEST_WORD and word[0].isalpha() and all(map(belongs, word))
        is_odd = doubled or NOT_PLAIN_SPELLING.search(word) or FRAGMENT.match(word) or is_unfit(word, code)
        return is_spelled and not is_odd and not _has_broken_syllable(word)

    return {unicodedata.normalize("NFC", word): frequency for word, frequency in found.items() if is_sound(word)}


def _has_broken_syllable(word: str) -> bool:
    """HarfBuzz shows one with a dotted circle."""
    return "\N{DOTTED CIRCLE}" in _any_font().glyphs_of(word)


@cache
def _any_font() -> HarfBuzzTypesetter:
    """It has a glyph for every character, named by that character."""
    font, functions = hb.Font(hb.Face(b"")), hb.FontFuncs()
    functions.set_nominal_glyph_func(lambda _font, code, _: code)
    font.funcs = functions
    return HarfBuzzTypesetter(font, list(map(chr, range(0x10000))), None)

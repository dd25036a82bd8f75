"""Words to shape: the shipped lists, and a designer's own text."""

import json
import re
import unicodedata
from collections.abc import Collection, Container, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from importlib.resources import files
from itertools import compress, groupby
from typing import Any

import numpy as np
from fontTools.unicodedata import script as script_of

from kernlint.arrays import Floats, Ints
from kernlint.errors import KernlintError
from kernlint.font.roles import COMMON

WORDS_FILE = "words.npz"
RARITY_STEPS = 8  # a stored rarity is -log2(share of running text) in these steps
OWN_TEXT = "own text"
"""Stands for the designer's text among language codes."""
NO_LANGUAGE = "und"
WORD_BREAK = " "
VIRAMA, JOINERS = 9, "\u200c\u200d"  # a combining class, and two characters
WITHOUT_CONJUNCTS = "\u0bcd\u0dca\u0e3a\u103a"  # the viramas of Tamil, Sinhala and Thai, and Myanmar's asat
WITHOUT_WORD_SPACES = ("Thai", "Laoo", "Khmr", "Mymr")
HEADLINE_SCRIPTS = ("Deva", "Beng", "Guru")
# Their vowel signs and the parts of their conjuncts may be drawn onto the letter.
SYLLABIC_SCRIPTS = (*HEADLINE_SCRIPTS, "Gujr", "Orya", "Taml", "Telu", "Knda", "Mlym", "Sinh", "Khmr", "Mymr")
LEAST_COVERED = 0.3  # of a list's characters
MOST_CHARACTERS = 2_000_000  # of one's own text, with each line counted once


@dataclass(frozen=True, eq=False)
class WordList:
    """Of one script. Arrays have an item for each character of the text."""

    code: str
    """Its language, or OWN_TEXT."""
    script: str
    text: str
    shares: Floats
    """The part of running text that this place in the list stands for."""
    language: str
    """What HarfBuzz is told."""
    is_running: bool = False
    """Whether its words are meant to be read together."""
    only_joints: bool = False
    """Whether it only tries where two words meet: a character with a share, and a later one without."""

    @cached_property
    def word_numbers(self) -> Ints:
        """They differ by 1 for two words that are read together, and else by more."""
        return np.cumsum(_code_points(self.text) == ord(WORD_BREAK)) * (1 if self.is_running else 2)

    @cached_property
    def syllable_numbers(self) -> Ints:
        return np.cumsum(syllable_starts(self.text))

    def spelled_with(self, characters: Container[str]) -> "WordList":
        """Without the words that need others. HarfBuzz would piece those together, in a font not meant for them."""
        lacking = [
            ord(character) for character in set(self.text) if character not in characters and character != WORD_BREAK
        ]
        if not lacking:
            return self
        kept = ~np.isin(self.word_numbers, self.word_numbers[np.isin(_code_points(self.text), lacking)])
        return replace(
            self, text="".join(compress(self.text, kept)) + WORD_BREAK, shares=np.append(self.shares[kept], 0)
        )

    def words_at(self, first: int, last: int) -> str:
        """The whole words that hold these two characters, and what lies between."""
        start, end = self.text.rfind(WORD_BREAK, 0, first) + 1, self.text.find(WORD_BREAK, last)
        return self.text[start : end if end >= 0 else None].strip()


def syllable_starts(text: str) -> Any:
    """For each character, whether it starts a letter with its signs, or a conjunct."""
    codes, places = np.unique(_code_points(text), return_inverse=True)
    characters = list(map(chr, codes.tolist()))
    is_sign = np.array([unicodedata.category(x)[0] == "M" or x in JOINERS for x in characters], bool)[places]
    is_letter = np.array([x.isalpha() for x in characters], bool)[places]
    links = [(unicodedata.combining(x) == VIRAMA and x not in WITHOUT_CONJUNCTS) or x == JOINERS[1] for x in characters]
    is_linked = np.concatenate([[False], np.array(links, bool)[places]])[:-1]
    return ~is_sign & ~(is_linked & is_letter)


def _code_points(text: str) -> Ints:
    return np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32)


@cache
def _archive() -> dict[str, np.ndarray]:
    with files(__package__).joinpath(WORDS_FILE).open("rb") as file, np.load(file) as archive:
        return dict(archive)


@cache
def _index() -> list[dict[str, Any]]:
    """Each list's `code`, `script` and `alphabet`, and its `start` and `end` among the stored characters."""
    return json.loads(_archive()["index"].tobytes())


def listed_languages() -> set[str]:
    return {entry["code"] for entry in _index()} - {NO_LANGUAGE}


def listed_scripts() -> set[str]:
    return {entry["script"] for entry in _index()}


def word_lists(characters: Collection[str]) -> list[WordList]:
    """Those of which a font with these characters can set a fair part."""
    return [
        _stored_list(number)
        for number, entry in enumerate(_index())
        if sum(map(characters.__contains__, entry["alphabet"])) >= LEAST_COVERED * len(entry["alphabet"])
    ]


@cache
def _stored_list(number: int) -> WordList:
    entry, archive = _index()[number], _archive()
    part = slice(entry["start"], entry["end"])
    text = archive["characters"][part].astype("<u2").tobytes().decode("utf-16-le")
    return WordList(
        entry["code"], entry["script"], text, np.exp2(archive["rarities"][part] / -RARITY_STEPS), entry["code"]
    )


@cache
def own_lists(text: str, languages: tuple[str, ...] = ()) -> list[WordList]:
    """A list for each script of the text, set in the first of the `languages` that is written in it."""
    lines: dict[str, dict[str, None]] = {}
    for line in dict.fromkeys(text.splitlines()):
        for script, run in _script_runs(WORD_BREAK.join(line.split())):
            lines.setdefault(script, {})[run.strip()] = None
    # Two spaces keep the end of one line from the start of the next.
    texts = {script: f" {(2 * WORD_BREAK).join(runs)} " for script, runs in lines.items()}
    if sum(map(len, texts.values())) > MOST_CHARACTERS:
        raise KernlintError(f"the text is longer than the limit of {MOST_CHARACTERS:,} characters")
    codes = {x["script"]: code for code in reversed(languages) for x in _index() if x["code"] == code}
    return [
        WordList(OWN_TEXT, script, own, np.full(len(own), 1 / len(own)), codes.get(script, NO_LANGUAGE), True)
        for script, own in texts.items()
    ]


def _script_runs(line: str) -> Iterator[tuple[str, str]]:
    """Punctuation goes with the letters before it. Figures run left to right in every script, so they are left out."""
    for part in re.split(r"\d+", line):
        scripts = {x: own for x in set(part) if (own := script_of(x)) not in (COMMON, "Zinh", "Zzzz")}
        if len(set(scripts.values())) == 1:
            yield next(iter(scripts.values())), part
        elif scripts:
            script = next(filter(None, map(scripts.get, part)))
            labelled = [(script := scripts.get(character, script), character) for character in part]
            for own, run in groupby(labelled, key=lambda item: item[0]):
                yield own, "".join(character for _, character in run)

import re
import string

import pytest

from kernlint.language.table import known_languages, language_table
from kernlint_training import examples, phrases
from kernlint_training.unfit_words import is_unfit

BRACKETS = str.maketrans("()[]{}", ")(][}{")


def shown(language):
    table = language_table((language,))
    rows = zip(table.firsts.tolist(), table.seconds.tolist(), table.word_numbers.tolist(), strict=True)
    return {chr(first) + chr(second): table.words[number] for first, second, number in rows if table.words[number]}


@pytest.mark.parametrize("language", known_languages())
def test_an_example_holds_its_pair_and_is_neither_glued_together_nor_offensive(language):
    written = f"{phrases.COMPOUNDS.get(language, '')} {phrases.INTERNATIONAL}".split()
    real = {form for text in written for form in examples.case_forms(text, language)}
    for pair, example in shown(language).items():
        assert pair in example or (language == "he" and pair.translate(BRACKETS) in example)
        if re.search(r"[^\W\d][-–/&_@.\\]+[^\W\d]", example):
            assert example in real
        # Capitals lose the accents and dots that tell some harmless words from a stem.
        if example.islower():
            assert not any(is_unfit(word, language) for word in re.findall(r"[\w’]+", example)), example


@pytest.mark.parametrize(
    ("language", "pair", "example"),
    [
        ("en", "d/", "and/or"),
        ("en", "R&", "R&D"),
        ("en", "//", "https://"),
        ("en", "-k", "well-known"),
        ("en", ",”", "“people,”"),
        ("fr", "’à", "jusqu’à"),
        ("fr", "’î", "l’île"),
        ("it", "’è", "c’è"),
    ],
)
def test_marks_are_shown_in_real_text(language, pair, example):
    assert language_table((language,)).word(*pair) == example


def test_a_pair_without_real_text_keeps_its_share_and_has_no_example():
    table = language_table(("en",))
    assert table.square[table.alphabet["&"], table.alphabet["t"]] > 0
    assert table.word("&", "t") is None


def test_another_language_supplies_the_example_that_the_first_lacks():
    assert language_table(("en",)).word("i", "/") is None
    assert language_table(("en", "pl")).word("i", "/") == "i/lub"


def test_an_offensive_word_is_not_shown_even_if_no_other_has_the_pair():
    chosen = examples.choose("de", [("ficken", 0.1), ("finden", 0.001)])
    assert chosen["f", "i"] == "finden"
    assert ("c", "k") not in chosen


@pytest.mark.parametrize(
    ("language", "pairs"),
    [
        ("en", [mark + quote for mark in ",." for quote in "’”'\""]),
        ("en", [opening + letter for opening in "([{“‘\"'" for letter in string.ascii_lowercase]),
        *((language, ["’" + vowel for vowel in "àéêîì"]) for language in ("ca", "fr", "it")),
        ("uk", ["її"]),
    ],
)
def test_the_table_has_the_pairs_of_ordinary_text(language, pairs):
    table = language_table((language,))
    for first, second in pairs:
        assert 0 < table.square[table.alphabet[first], table.alphabet[second]] < 0.001, first + second

"""Chooses the few words of each language that cover most of its sequences of letters, by frequency.

Run as `python -m kernlint_training.word_lists SOURCES OUTPUT.npz`.
"""

import heapq
import json
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import chain, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kernlint.language.words import NO_LANGUAGE, RARITY_STEPS, WORD_BREAK, syllable_starts

from .examples import case_forms
from .pair_table import CAPITALISED, SCRIPTS, native_words
from .word_sources import Frequencies, vowelled_words, words_of, words_with_combining_marks

FEWEST_WITNESSES = 2  # words with a syllable, below which it may be a typing error
LARGE_SOURCE = 5000  # words; in a smaller one most syllables are rare
MOST_CANDIDATES = 80_000
RAREST_LETTER = 1e-4  # of a list's characters, for counting towards its alphabet
Syllables = tuple[str, ...]


class Plan(NamedTuple):
    code: str
    script: str
    size: int
    """In words."""
    weight: float = 1
    """How much of its script's text is like this."""
    read: Callable[[str, str, Path], Frequencies] = words_of


INDIC = {"hi": "Deva", "bn": "Beng", "pa": "Guru", "gu": "Gujr", "or": "Orya", "te": "Telu", "kn": "Knda", "ml": "Mlym"}
LEADING = {"en": 350, "ru": 200, "el": 150}
# Within a script, a later list has only what the earlier ones lack.
PLANS = (
    Plan("ar", "Arab", 3000),
    Plan("fa", "Arab", 1200, 0.5),
    Plan("ur", "Arab", 1200, 0.3),
    Plan("ckb", "Arab", 600, 0.1),
    Plan("ar", "Arab", 6000, 0.1, vowelled_words),
    *(Plan(code, "Arab", 100, 0.03) for code in ("ps", "sd", "ug")),
    Plan("he", "Hebr", 2500, 0.1, vowelled_words),
    *(Plan(code, script, 6000) for code, script in (INDIC | {"si": "Sinh", "th": "Thai"}).items()),
    *(Plan(code, "Deva", 150, 0.1) for code in ("mr", "ne")),
    *(Plan(code, script, 2500) for code, script in (("ta", "Taml"), ("lo", "Laoo"), ("km", "Khmr"), ("my", "Mymr"))),
    Plan("hy", "Armn", 500),
    Plan("ka", "Geor", 500),
    *(
        Plan(code, script, LEADING.get(code, 20), 1 if code in LEADING else 0.3)
        for script in ("Latn", "Cyrl", "Grek")
        for code in sorted(SCRIPTS[script].split(), key=lambda code: code not in LEADING)
    ),
    Plan(NO_LANGUAGE, "Latn", 300, 0.0005, words_with_combining_marks),
    Plan(NO_LANGUAGE, "Cyrl", 60, 0.0005, words_with_combining_marks),
)


def syllables_of(words: list[str]) -> list[Syllables]:
    """With an empty one at either end."""
    text = WORD_BREAK.join(words)
    marked = "".join("|" * starts + x for x, starts in zip(text, syllable_starts(text).tolist(), strict=True))
    return [("", *word.strip("|").split("|"), "") for word in marked.split(WORD_BREAK)]


def sequences_of(word: Syllables) -> set[object]:
    """What decides which glyphs meet: syllables, their pairs, and runs of three characters."""
    text = f" {''.join(word)} "
    return {*word, *pairwise(word), *(text[at : at + 3] for at in range(len(text) - 2))}


def frequencies_for(plan: Plan, folder: Path) -> dict[Syllables, float]:
    found = plan.read(plan.code, plan.script, folder)
    if plan.script in ("Latn", "Cyrl", "Grek") and plan.code != NO_LANGUAGE:  # wordfreq folds case
        found = {re.sub(r"σ\b", "ς", word): x for word, x in native_words(plan.code, list(found.items()))[:10_000]}
    if plan.script in ("Latn", "Cyrl", "Grek", "Armn"):
        found = {case_forms(word, plan.code)[1]: x * CAPITALISED for word, x in found.items()} | found
    words = dict(zip(syllables_of(list(found)), found.values(), strict=True))
    witnesses = Counter(chain.from_iterable(words))
    fewest = FEWEST_WITNESSES if len(words) > LARGE_SOURCE else 1
    return {word: x for word, x in words.items() if min(map(witnesses.__getitem__, word)) >= fewest}


def choose(words: dict[Syllables, float], size: int, covered: set[object]) -> list[Syllables]:
    """Again and again, the word that adds most for its length. `covered` grows by what they hold."""
    use: dict[object, float] = defaultdict(float)
    for word, frequency in words.items():
        for sequence in sequences_of(word):
            use[sequence] += frequency

    def gain(word: Syllables) -> float:
        return sum(sorted(use[x] ** 0.5 for x in sequences_of(word) - covered)) / len("".join(word)) ** 0.5

    candidates = sorted(words, key=lambda word: (-words[word], len(word), word))[:MOST_CANDIDATES]
    waiting, chosen = [(-gain(word), word) for word in candidates], list[Syllables]()
    heapq.heapify(waiting)
    while waiting and len(chosen) < size:
        _, word = heapq.heappop(waiting)
        if (now := gain(word)) and waiting and now < -waiting[0][0]:
            heapq.heappush(waiting, (-now, word))
        elif now:
            chosen.append(word)
            covered |= sequences_of(word)
    return chosen


def shares_of(chosen: list[Syllables], words: dict[Syllables, float]) -> list[float]:
    """For each character, the share of its syllable with the next one, split among that pair's places in the list."""
    use: dict[Syllables, float] = defaultdict(float)
    for word, frequency in words.items():
        for pair in pairwise(word):
            use[pair] += frequency
    total, places = sum(use.values()), Counter(chain.from_iterable(map(pairwise, chosen)))
    return [
        use[pair] / total / places[pair] for word in chosen for pair in pairwise(word) for _ in pair[0] or WORD_BREAK
    ]


def build(folder: Path, output: str) -> None:
    index, text, shares = [], "", list[float]()
    covered: dict[str, set[object]] = defaultdict(set)
    for plan in PLANS:
        words = frequencies_for(plan, folder)
        chosen = choose(words, plan.size, covered[plan.script])
        own = "".join(WORD_BREAK + "".join(word) for word in chosen)
        alphabet = "".join(sorted(x for x, n in Counter(own).items() if x.isalpha() and n >= RAREST_LETTER * len(own)))
        place = {"start": len(text), "end": len(text + own)}
        index.append({"code": plan.code, "script": plan.script, "alphabet": alphabet, **place})
        text, shares = text + own, shares + [share * plan.weight for share in shares_of(chosen, words)]
    np.savez_compressed(
        output,
        index=np.frombuffer(json.dumps(index).encode(), np.uint8),
        characters=np.frombuffer(text.encode("utf-16-le"), "<u2"),
        rarities=np.rint(-np.log2(shares) * RARITY_STEPS).clip(0, 255).astype(np.uint8),
    )


if __name__ == "__main__":
    build(Path(sys.argv[1]), sys.argv[2])

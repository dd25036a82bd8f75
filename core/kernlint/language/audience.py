"""The text that a check is for: all languages, some, or the designer's own proof text."""

from collections.abc import Mapping, Sequence

import numpy as np

from kernlint.arrays import Floats, Ints
from kernlint.font.kerning import FIRST, SECOND
from kernlint.font.roles import Role
from kernlint.language.table import language_table, text_table
from kernlint.language.usage import Usage


class Audience:
    def __init__(self, roles: Mapping[str, Role], languages: tuple[str, ...], text: str | None) -> None:
        self.general = Usage(roles, language_table())
        """All languages, which is what the models were trained with."""
        self.narrowed = bool(languages)
        self.proof = None if text is None else Usage(roles, text_table(text))
        self._usages = [Usage(roles, language_table(languages)) if languages else self.general]
        self._usages = [self.proof, *self._usages] if self.proof else self._usages

    def shares(self, firsts: Sequence[str], seconds: Sequence[str]) -> Floats:
        return np.maximum.reduce([usage.shares(firsts, seconds) for usage in self._usages])

    def likely_shares(
        self, firsts: Sequence[str], seconds: Sequence[str], places: tuple[Ints, Ints] | None = None
    ) -> Floats:
        """With guesses for accented pairs and other scripts, unless the user has named the languages.

        With `places`, only for those rows and columns.
        """
        rows, columns = places or ((slice(None), None), slice(None))
        return np.maximum.reduce(
            [
                usage.pair_shares(
                    usage.neighbours(firsts, FIRST).take(rows),
                    usage.neighbours(seconds, SECOND).take(columns),
                    usage is self.general,
                )
                for usage in self._usages
            ]
        )

    def set_shares(self, firsts: Sequence[Sequence[str]], seconds: Sequence[Sequence[str]]) -> Floats:
        return np.maximum.reduce([usage.set_shares(firsts, seconds) for usage in self._usages])

    def in_proof_text(self, first: str, second: str) -> bool:
        return bool(self.proof and self.proof.shares([first], [second]).any())

    def example(self, first: str, second: str) -> str | None:
        return next(filter(None, (usage.example(first, second) for usage in self._usages)), None)

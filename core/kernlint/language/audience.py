"""The text that the user has in mind: all languages, some, or their own proof text."""

from collections.abc import Sequence

import numpy as np

from kernlint.arrays import Floats
from kernlint.language.table import language_table, text_table
from kernlint.language.usage import Usage


class Audience:
    def __init__(self, general: Usage, languages: tuple[str, ...], text: str | None) -> None:
        self.narrowed = Usage(general.roles, language_table(languages)) if languages else None
        self.proof = None if text is None else Usage(general.roles, text_table(text))
        self._general = general
        self._usages = list(filter(None, [self.proof, self.narrowed or general]))

    @property
    def is_general(self) -> bool:
        return not (self.narrowed or self.proof)

    def shares(self, firsts: Sequence[str], seconds: Sequence[str]) -> Floats:
        return np.maximum.reduce([usage.shares(firsts, seconds) for usage in self._usages])

    def set_shares(self, firsts: Sequence[Sequence[str]], seconds: Sequence[Sequence[str]]) -> Floats:
        return np.maximum.reduce([usage.set_shares(firsts, seconds) for usage in self._usages])

    def example(self, first: str, second: str) -> str | None:
        return next(filter(None, (usage.example(first, second) for usage in (*self._usages, self._general))), None)

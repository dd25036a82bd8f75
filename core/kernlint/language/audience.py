"""The text that a check is for: all languages, some, or the designer's own proof text."""

from collections.abc import Mapping, Sequence

import numpy as np

from kernlint.arrays import Floats
from kernlint.font.roles import COMMON, Role
from kernlint.language.table import language_table, text_table
from kernlint.language.usage import SCRIPT_BITS, Usage

OTHER_SCRIPT_SHARE = 1e-6  # of any pair in a script that has no word list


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

    def likely_shares(self, firsts: Sequence[str], seconds: Sequence[str]) -> Floats:
        """With guesses for accented pairs and for other scripts, unless the user has named the languages."""
        if self.narrowed:
            return self.shares(firsts, seconds)
        roles = self.general.roles
        foreign = [
            np.array([roles[name].script not in (*SCRIPT_BITS, COMMON) for name in side], bool)
            for side in (firsts, seconds)
        ]
        shares = self.general.likely_shares(firsts, seconds)
        if foreign[0].any():
            scripts = [np.array([roles[name].script for name in side]) for side in (firsts, seconds)]
            shares[np.outer(*foreign) & np.equal.outer(*scripts)] = OTHER_SCRIPT_SHARE
        return np.maximum(shares, self.proof.shares(firsts, seconds)) if self.proof else shares

    def set_shares(self, firsts: Sequence[Sequence[str]], seconds: Sequence[Sequence[str]]) -> Floats:
        return np.maximum.reduce([usage.set_shares(firsts, seconds) for usage in self._usages])

    def in_proof_text(self, first: str, second: str) -> bool:
        return bool(self.proof and self.proof.shares([first], [second]).any())

    def example(self, first: str, second: str) -> str | None:
        return next(filter(None, (usage.example(first, second) for usage in self._usages)), None)

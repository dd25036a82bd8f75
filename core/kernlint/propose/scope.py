"""The glyphs that a run of `suggest` is about. A pair is in the scope if either of its glyphs is."""

from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase

from fontTools.unicodedata import Scripts, script_code

from kernlint.analysis.survey import Survey
from kernlint.config.ignoring import glyph_pattern
from kernlint.errors import FontError, KernlintError
from kernlint.font.direction import POSITIONS, Pair, other, paired
from kernlint.font.kerning import Kerning
from kernlint.font.roles import COMMON, role_of_character
from kernlint.language.table import language_table
from kernlint.propose.steering import Steering

OWN_SCRIPT = 0.05  # of a language's text; its word list has a few foreign names too


class Scope:
    def __init__(self, survey: Survey, steering: Steering, languages: tuple[str, ...]) -> None:
        roles, names = survey.font.roles, set(survey.font.roles)
        for scripts in filter(None, (set(map(_script, steering.scripts)), _scripts_of(languages))):
            names = {name for name in names if roles[name].script in scripts}
        if steering.glyphs:
            patterns = [glyph_pattern(pattern, survey.master) for pattern in steering.glyphs]
            matches = [{name for name in roles if fnmatchcase(name, pattern)} for pattern in patterns]
            if not all(matches):
                raise FontError(f"no glyph matches {steering.glyphs[matches.index(set())]}")
            names &= set().union(*matches)
        if not names:
            raise FontError("the font has no glyph of the chosen scripts, glyphs and languages")
        self._names, self.is_whole = names, not (steering.scripts or steering.glyphs or languages)

    def __contains__(self, name: str) -> bool:
        return self.is_whole or name in self._names

    def has_any(self, names: Sequence[str]) -> bool:
        return any(map(self.__contains__, names))

    def entries_for(self, cell: Pair, kerning: Kerning) -> Iterator[Pair]:
        """The cell itself if all its pairs are in the scope, and else exceptions for those that are."""
        if any(all(map(self.__contains__, kerning.members(key))) for key in cell):
            yield cell
            return
        for position in POSITIONS:
            for name in filter(self.__contains__, kerning.members(cell[position])):
                entry = paired(name, position, cell[other(position)])
                if not any(kerning.entry(*pair) for pair in kerning.pairs_of(entry)):
                    yield entry


def _script(typed: str) -> str:
    """By its code or its name."""
    code = typed.title() if typed.title() in Scripts.NAMES else script_code(typed, "")
    if not code:
        raise KernlintError(f"{typed!r} is not a script; give a code or a name, such as Cyrl or Greek")
    return code


def _scripts_of(languages: tuple[str, ...]) -> set[str]:
    scripts = set()
    for table in (language_table((language,)) for language in languages):
        use: dict[str, float] = {}
        for character, number in table.alphabet.items():
            script = role_of_character(character).script
            use[script] = use.get(script, 0) + table.totals[number] / table.totals.sum()
        scripts |= {script for script, share in use.items() if share > OWN_SCRIPT and script != COMMON}
    return scripts

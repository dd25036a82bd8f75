"""What a source's feature code means for a check: which glyphs replace which, and the kerning that would ship."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice, product
from pathlib import Path
from typing import Any

from kernlint.font.master import Master, Substitution

KERNING_CODE = re.compile(r"feature\s+(kern|dist)\b|\binclude\s*\(|@_\S+_[LR]\b|@MMK_")
VARIABLE_SECTION = re.compile(r"#ifdef VARIABLE.*?#endif", re.DOTALL)  # only Glyphs compiles these
COMMENT = re.compile(r"#.*")
MOST_LIGATURE_SPELLINGS = 200


@dataclass(frozen=True)
class FeatureCode:
    text: str = ""
    folder: Path | None = None
    """Where included files are looked for."""
    adds_to_kerning: bool = False
    """Glyphs adds a hand-written kern feature to the font's kerning; ufo2ft does so only where it is marked."""

    @property
    def may_affect_kerning(self) -> bool:
        return bool(KERNING_CODE.search(COMMENT.sub("", self.text)))


def apply_features(master: Master, code: FeatureCode) -> Master:
    if not COMMENT.sub("", code.text).strip():
        return master
    # The masters of a family mostly share their code, but an included file may have changed since it was read.
    parsed = (_parse.__wrapped__ if "include" in code.text else _parse)(code, tuple(master.glyphs))
    if isinstance(parsed, str):
        lost = "ligatures and any kerning" if code.may_affect_kerning else "ligatures"
        master.note(f"the feature code could not be read, so {lost} in it went unseen: {parsed}")
        return master
    from kernlint.formats.features.kerning import shipped_kerning
    from kernlint.shaping.harfbuzz import source_shaper

    master = replace(master, substitutions=_substitutions(parsed), shape=source_shaper(master, parsed))
    return shipped_kerning(master, parsed, code.adds_to_kerning) if code.may_affect_kerning else master


@lru_cache(maxsize=2)
def _parse(code: FeatureCode, glyphs: tuple[str, ...]) -> Any:
    """The syntax tree, or else the reason that there is none."""
    from fontTools.feaLib.error import FeatureLibError, IncludedFeaNotFound
    from fontTools.feaLib.parser import Parser

    class ForgivingParser(Parser):
        def check_glyph_name_in_glyph_set(self, *names: str) -> None:
            """A source at work may name glyphs that are not drawn yet."""

    try:
        return ForgivingParser(
            io.StringIO(VARIABLE_SECTION.sub(_blank, code.text)), glyphs, includeDir=code.folder
        ).parse()
    except IncludedFeaNotFound as error:
        return f"it includes {error.args[0]}, which is missing"
    except (FeatureLibError, OSError, UnicodeError) as error:
        return str(error).replace("<features>:", "line ")


def _blank(section: re.Match[str]) -> str:
    return "\n" * section[0].count("\n")


def statements(block: Any, contextual: bool = False) -> Iterator[tuple[Any, bool]]:
    """The statements of a block and of the lookups that it calls, and whether each needs a context."""
    for statement in block.statements:
        yield statement, contextual
        if hasattr(statement, "statements"):
            yield from statements(statement, contextual)
        elif hasattr(statement, "lookup"):
            yield from statements(statement.lookup, contextual)
        elif not contextual:
            for lookup in dict.fromkeys(x for step in getattr(statement, "lookups", ()) for x in step or ()):
                yield from statements(lookup, True)


def feature_blocks(tree: Any) -> list[Any]:
    return [statement for statement in tree.statements if type(statement).__name__ == "FeatureBlock"]


@lru_cache(maxsize=2)
def _substitutions(tree: Any) -> tuple[Substitution, ...]:
    found = []
    for block in feature_blocks(tree):
        for statement, nested in dict.fromkeys(statements(block)) if block.name != "aalt" else ():
            contextual = nested or bool(getattr(statement, "prefix", 0) or getattr(statement, "suffix", 0))
            found += [Substitution(block.name, *change, contextual) for change in _changes(statement)]
    return tuple(found)


def _changes(statement: Any) -> list[tuple[tuple[str, ...], str]]:
    match type(statement).__name__:
        case "SingleSubstStatement":
            sources, targets = statement.glyphs[0].glyphSet(), statement.replacements[0].glyphSet()
            return [((source,), targets[min(at, len(targets) - 1)]) for at, source in enumerate(sources) if targets]
        case "AlternateSubstStatement":
            return [(statement.glyph.glyphSet()[:1], target) for target in statement.replacement.glyphSet()]
        case "LigatureSubstStatement":
            spellings = product(*(glyphs.glyphSet() for glyphs in statement.glyphs))
            return [(spelling, str(statement.replacement)) for spelling in islice(spellings, MOST_LIGATURE_SPELLINGS)]
    return []

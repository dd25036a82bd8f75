"""Walks the syntax tree of feature code, and finds which glyphs replace which."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, product
from typing import Any

from kernlint.font.master import Substitution

MOST_LIGATURE_SPELLINGS = 200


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
def substitutions(tree: Any) -> tuple[Substitution, ...]:
    found = []
    for block in feature_blocks(tree):
        for statement, nested in dict.fromkeys(statements(block)) if block.name != "aalt" else ():
            contextual = nested or bool(getattr(statement, "prefix", 0) or getattr(statement, "suffix", 0))
            found += [Substitution(block.name, *change, contextual) for change in _changes(statement)]
    return tuple(found)


@lru_cache(maxsize=2)
def substitutes(tree: Any) -> frozenset[str]:
    """Every glyph that some feature can bring in, by any kind of substitution."""
    found = (statement for block in feature_blocks(tree) for statement, _ in statements(block))
    return frozenset(name for statement in found for name in _outputs(statement))


def _outputs(statement: Any) -> list[str]:
    outputs = getattr(statement, "replacements", None) or getattr(statement, "replacement", ())
    parts = outputs if isinstance(outputs, list | tuple) else [outputs]
    return [name for part in parts for name in ([part] if isinstance(part, str) else part.glyphSet())]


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

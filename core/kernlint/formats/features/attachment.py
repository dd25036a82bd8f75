"""Writes the features that a build makes of anchors, for a few glyphs. Importing ufo2ft would take longer."""

import re
from collections.abc import Iterator, Mapping, Set
from typing import Any

from fontTools.feaLib import ast
from fontTools.misc.roundTools import otRound

from kernlint.font.master import Anchors
from kernlint.formats.features.anchors import is_mark_anchor

LIGATURE_ANCHOR = re.compile(r"(.+)_([1-9]\d?)")
RIGHT_TO_LEFT, IGNORE_MARKS = 1, 8  # lookup flags


class Attachment:
    """Of the lookups that could attach one mark, the last wins. Like ufo2ft's, these go by the anchors' names."""

    def __init__(self, anchors: Mapping[str, Anchors], marks: Set[str]) -> None:
        self._anchors = anchors
        self.classes: dict[str, Any] = {}
        for glyph in sorted(marks & anchors.keys()):
            for name in filter(is_mark_anchor, anchors[glyph]):
                own = self.classes.setdefault(name[1:], ast.MarkClass(f"kernlint{name}"))
                own.addDefinition(ast.MarkClassDefinition(own, _anchor(anchors[glyph][name]), ast.GlyphName(glyph)))
        self._marks = {glyph for own in self.classes.values() for glyph in own.glyphs}

    def to_bases(self) -> Iterator[Any]:
        bases = [glyph for glyph in self._anchors if glyph not in self._marks]
        for name in sorted(self.classes):
            yield from _lookup(f"base_{name}", [ast.MarkBasePosStatement(*x) for x in self._carrying(bases, name)])
        for name, marks in sorted(self.classes.items()):
            ligatures = ((glyph, self._components(glyph, name, marks)) for glyph in bases)
            statements = [ast.MarkLigPosStatement(ast.GlyphName(glyph), x) for glyph, x in ligatures if any(x)]
            yield from _lookup(f"ligature_{name}", statements)

    def to_marks(self) -> Iterator[Any]:
        for name, marks in sorted(self.classes.items()):
            carriers = list(self._carrying(sorted(self._marks), name))
            seen = ast.GlyphClass(sorted({*marks.glyphs, *(glyph.glyph for glyph, _ in carriers)}))
            flag = ast.LookupFlagStatement(markFilteringSet=seen)
            yield from _lookup(f"mark_{name}", [ast.MarkMarkPosStatement(*x) for x in carriers], flag)

    def cursively(self, rtl_glyphs: Set[str]) -> Iterator[Any]:
        names = {name for own in self._anchors.values() for name in own if name.partition(".")[0] == "entry"}
        for entry in sorted(names):
            ends = entry, entry.replace("entry", "exit", 1)
            by_direction: dict[bool, list[Any]] = {False: [], True: []}
            for glyph, own in self._anchors.items():
                if any(anchors := [_anchor(own[end]) if end in own else None for end in ends]):
                    rtl = entry.endswith(".RTL") or (glyph in rtl_glyphs and not entry.endswith(".LTR"))
                    by_direction[rtl].append(ast.CursivePosStatement(ast.GlyphName(glyph), *anchors))
            for rtl, statements in by_direction.items():
                flag = ast.LookupFlagStatement(IGNORE_MARKS | RIGHT_TO_LEFT * rtl)
                yield from _lookup(f"{entry}_{rtl}", statements, flag)

    def _carrying(self, glyphs: list[str], name: str) -> Iterator[tuple[Any, list[Any]]]:
        for glyph in glyphs:
            if name in self._anchors[glyph]:
                yield ast.GlyphName(glyph), [(_anchor(self._anchors[glyph][name]), self.classes[name])]

    def _components(self, glyph: str, name: str, marks: Any) -> list[list[Any]]:
        own = self._anchors[glyph]
        last = max((int(found[2]) for found in map(LIGATURE_ANCHOR.fullmatch, own) if found), default=0)
        numbered = (f"{name}_{number}" for number in range(1, last + 1))
        return [[(_anchor(own[each]), marks)] if each in own else [] for each in numbered]


def _anchor(point: tuple[float, float]) -> Any:
    return ast.Anchor(*map(otRound, point))


def _lookup(name: str, statements: list[Any], flag: Any = None) -> Iterator[Any]:
    if statements:
        block = ast.LookupBlock(f"kernlint_{name}")
        block.statements += [flag or ast.LookupFlagStatement(0), *statements]
        yield block

"""Sets text as a font built from a source would."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import uharfbuzz as hb
from fontTools.feaLib import ast
from fontTools.feaLib.error import FeatureLibError
from fontTools.misc.roundTools import otRound

from kernlint.arrays import Floats
from kernlint.errors import DoesNotCompile
from kernlint.font.kerning import Kerning
from kernlint.font.master import Master
from kernlint.font.roles import is_rtl
from kernlint.font.typesetting import Line, Passage
from kernlint.formats.features.anchors import CURSIVE, BuiltAnchors, is_mark_anchor
from kernlint.formats.features.attachment import Attachment
from kernlint.formats.features.building import (
    Tables,
    has_kerning_beyond_pairs,
    has_own_positioning,
    positioning_tables,
    substitution_tables,
)
from kernlint.kept import Kept
from kernlint.shaping.harfbuzz import TableFont
from kernlint.shaping.typesetter import HarfBuzzTypesetter

NO_CODE = ast.FeatureFile()


class Needs(NamedTuple):
    """The glyphs whose anchors matter to some text."""

    attaching: frozenset[str] = frozenset()
    rtl: frozenset[str] = frozenset()


class SourceTypesetter:
    """Compiling all anchors and kerning takes seconds, so only the anchors met are, and pairs are kerned afterwards."""

    def __init__(self, master: Master, tree: Any, is_from_glyphs: bool) -> None:
        self._master, self._tree, self._is_from_glyphs = master, tree or NO_CODE, is_from_glyphs
        self._glyphs = {name: glyph for name, glyph in master.glyphs.items() if glyph.exported}
        self._anchors = BuiltAnchors(master.glyphs, master.propagates_anchors)
        self._substitutions = substitution_tables(self._tree, tuple(self._glyphs), self._marks)
        self._typesetter = self._with_tables(self._substitutions)
        self._built: Needs | None = None if has_own_positioning(self._tree) else Needs()

    @property
    def names(self) -> Sequence[str]:
        return self._typesetter.names

    def glyphs_of(self, text: str) -> list[str]:
        return self._typesetter.glyphs_of(text)

    def set(self, passages: Sequence[Passage], kept: Kept | None = None) -> list[Line]:
        key = "unkerned lines", self._tree, self._is_from_glyphs, *passages
        lines = list((kept or Kept()).get(key, lambda: self._unkerned(passages)))
        for rtl in {is_rtl(passage.script) for passage in passages}:
            own = [at for at, passage in enumerate(passages) if is_rtl(passage.script) == rtl]
            for at, kerns in zip(own, self._kerns([lines[at] for at in own], rtl), strict=True):
                lines[at] = _kerned(lines[at], kerns, rtl)
        return lines

    def _unkerned(self, passages: Sequence[Passage]) -> list[Line]:
        lines = self._typesetter.set(passages)
        # Without a mark feature HarfBuzz composes some pointed letters, so building one may bring other glyphs.
        while (needs := self._needs(passages, lines)) != self._built:
            self._build(needs)
            lines = self._typesetter.set(passages)
        return lines

    @cached_property
    def _marks(self) -> frozenset[str]:
        """Without categories, a build goes by anchors."""
        named = frozenset(name for name, glyph in self._glyphs.items() if glyph.is_mark)
        return named or frozenset(name for name, x in self._glyphs.items() if any(map(is_mark_anchor, x.anchors())))

    def _needs(self, passages: Sequence[Passage], lines: Sequence[Line]) -> Needs:
        is_mark = np.array([name in self._marks for name in self.names])
        attaching, rtl = map(set, self._built or Needs())
        for passage, line in zip(passages, lines, strict=True):
            near_marks = np.convolve(is_mark[line.glyphs], [1, 1, 0])[1:-1] > 0
            attaching.update(self.names[glyph] for glyph in set(line.glyphs[near_marks].tolist()))
            names = [self.names[glyph] for glyph in set(line.glyphs.tolist())]
            cursive = [name for name in names if any(x.startswith(CURSIVE) for x in self._anchors.of(name))]
            attaching.update(cursive)
            rtl.update(cursive if is_rtl(passage.script) else ())
        return Needs(frozenset(attaching), frozenset(rtl))

    def _build(self, needs: Needs) -> None:
        self._built, names = needs, self._substitutions.names
        attachment = Attachment({name: self._anchors.of(name) for name in sorted(needs.attaching)}, self._marks)
        try:
            built = positioning_tables(self._tree, names, self._marks, attachment, needs.rtl, self._is_from_glyphs)
        except FeatureLibError as error:
            raise DoesNotCompile(error) from error
        self._typesetter = self._with_tables(Tables({**self._substitutions.data, **built.data}, names))

    def _with_tables(self, tables: Tables) -> HarfBuzzTypesetter:
        numbers = {name: number for number, name in enumerate(tables.names)}
        by_code = {ord(character): numbers[name] for character, name in self._master.cmap.items()}
        advances = list(map(self._advance, tables.names))
        data, functions = TableFont(tables.data), hb.FontFuncs()
        functions.set_nominal_glyph_func(lambda _font, code, _: by_code.get(code, 0))
        functions.set_glyph_h_advance_func(lambda _font, glyph, _: advances[glyph])
        font = hb.Font(data.face)
        font.funcs = functions
        return HarfBuzzTypesetter(font, tables.names, data)

    def _advance(self, name: str) -> int:
        """Glyphs takes the width from a mark that attaches."""
        if name not in self._glyphs:
            return 0
        is_zeroed = self._is_from_glyphs and name in self._marks and any(map(is_mark_anchor, self._anchors.of(name)))
        return 0 if is_zeroed else otRound(self._glyphs[name].advance)

    def _kerns(self, lines: Sequence[Line], rtl: bool) -> list[Floats]:
        """Between the bases of each line. One lookup serves all the lines."""
        bases = [line.glyphs[~line.is_mark] for line in lines]
        firsts, seconds = np.concatenate([x[:-1] for x in bases]), np.concatenate([x[1:] for x in bases])
        kerns = self._pair_kerning(rtl).values(self.names, firsts, seconds)
        return np.split(kerns, np.cumsum([len(x[1:]) for x in bases[:-1]], dtype=int))

    def _pair_kerning(self, rtl: bool) -> Kerning:
        """What the compiled features leave to be added."""
        master = self._master
        if not self._compiles_kerning:
            return master.kerning_for(rtl)
        return Kerning() if master.kern_feature and master.kern_feature.replaces_kerning else master.edited_kerning(rtl)

    @cached_property
    def _compiles_kerning(self) -> bool:
        return has_kerning_beyond_pairs(self._tree)


def _kerned(line: Line, kerns: Floats, rtl: bool) -> Line:
    """Marks go with the glyph before them."""
    bases, steps = np.flatnonzero(~line.is_mark), np.zeros_like(line.x)
    steps[bases[1:]] = np.floor(kerns + 0.5)
    shifts = np.cumsum(steps)
    if not rtl:  # an unattached mark stands where the pen is, which is after the kerning
        loose = np.flatnonzero(line.is_mark & ~line.is_moved)
        shifts[loose] = np.append(shifts[bases], shifts[-1:])[np.searchsorted(bases, loose)]
    return line._replace(x=line.x + (-shifts if rtl else shifts))


def source_typesetter(master: Master, tree: Any, is_from_glyphs: bool) -> SourceTypesetter:
    try:
        return SourceTypesetter(master, tree, is_from_glyphs)
    except FeatureLibError as error:
        raise DoesNotCompile(error) from error

"""Reads a font that is open in Python, unsaved edits included: fontParts, defcon, ufoLib2 or TTFont."""

import copy
import io
from functools import partial
from pathlib import Path
from typing import Any

from kernlint.errors import FontError, reading
from kernlint.font.family import Family, Member
from kernlint.font.master import Anchors, Glyph
from kernlint.formats.features.code import FeatureCode
from kernlint.formats.source import INFO_KEYS, Source, build_kerning, build_master


def open_object(font: Any) -> Family:
    with reading():
        if hasattr(font, "getGlyphOrder"):
            return _open_ttfont(font)
        if not all(hasattr(font, part) for part in ("kerning", "groups", "info", "lib", "features")):
            raise FontError(f"a {type(font).__name__} is neither a path nor a font object that kernlint reads")
        # fontParts checks every value that it hands out, which is slow; the font that it wraps has the same data.
        font = font.naked() if hasattr(font, "naked") and hasattr(font.naked(), "kerning") else font
        glyphs = {
            glyph.name: Glyph(glyph.width or 0, tuple(glyph.unicodes), glyph.draw, anchors=partial(_anchors, glyph))
            for glyph in sorted(font, key=lambda glyph: glyph.name)
        }
        source = Source(
            font.info.styleName or "Regular",
            glyphs,
            build_kerning(dict(font.kerning.items()), dict(font.groups.items())),
            {key: getattr(font.info, key) for key in INFO_KEYS},
            font.lib,
            FeatureCode(font.features.text or "", Path(font.path).parent if font.path else None),
        )
        master = build_master(source)
    return Family([Member(master.name, lambda: master)], path=Path(font.path) if font.path else None)


def _anchors(glyph: Any) -> Anchors:
    return {anchor.name or "": (anchor.x, anchor.y) for anchor in glyph.anchors}


def _open_ttfont(font: Any) -> Family:
    from kernlint.formats.opentype.reader import open_compiled

    duplicate, data = copy.deepcopy(font), io.BytesIO()  # saving would touch the caller's tables
    duplicate.flavor = None
    duplicate.save(data)
    return open_compiled(data.getvalue())

"""Finds the glyphs whose width is set by a purpose, which a change of margin would defeat."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from weakref import WeakKeyDictionary

from kernlint.measure.font import MeasuredFont

# Figure dash, en dash, em dash, horizontal bar, two-em dash and three-em dash.
MEASURED_DASHES = frozenset("\u2012\u2013\u2014\u2015\u2e3a\u2e3b")
FIGURE_SPACE, PUNCTUATION_SPACE = "\u2007", "\u2008"
SET_WITH_FIGURES = frozenset("#%§" + FIGURE_SPACE)
FIGURE_CATEGORIES = ("Nd", "Sc", "Sm")
OPERATORS = frozenset("+\u2212\u00d7÷=≠±<>≤≥≈")
FEWEST_FIGURES, FEWEST_OPERATORS = 8, 3

_known: WeakKeyDictionary[MeasuredFont, dict[str, str]] = WeakKeyDictionary()


def shared_widths(font: MeasuredFont) -> dict[str, str]:
    """For each such glyph, what sets its width, in words that follow its name."""
    if font not in _known:
        _known[font] = dict(reversed([*_monospaced(font), *_dashes(font), *_figures(font), *_signs(font)]))
    return _known[font]


def _monospaced(font: MeasuredFont) -> Iterator[tuple[str, str]]:
    if font.monospaced:
        yield from ((name, "is in a monospace, whose glyphs share their width") for name in font.roles)


def _dashes(font: MeasuredFont) -> Iterator[tuple[str, str]]:
    for name, role in font.roles.items():
        if role.text in MEASURED_DASHES:
            yield name, "is a dash whose width is measured against the em, the figures or the other dashes"


def _figures(font: MeasuredFont) -> Iterator[tuple[str, str]]:
    """A set in which a figure or two has slipped still counts, and so do superiors and the like."""
    sets: dict[object, list[str]] = {}
    for name, role in font.roles.items():
        if len(role.text) == 1 and role.text.isdigit():
            style = unicodedata.name(role.text, "").rpartition(" ")[0]  # DIGIT, SUPERSCRIPT and so on
            sets.setdefault((style, name.partition(".")[2]), []).append(name)
    even = [name for names in sets.values() for name in _of_one_width(font, names, FEWEST_FIGURES)]
    yield from ((name, "is tabular, so it shares its width") for name in font.tabular_glyphs)
    yield from ((name, "shares its width with the other figures of its set") for name in even)

    lining_up = [name for name in (*font.tabular_glyphs, *even) if font.roles[name].text.isdecimal()]
    widths = {_width(font, name) for name in lining_up}
    # In a proportional set, a figure has that width only by chance.
    in_full_sets = {name for names in sets.values() if len(names) >= FEWEST_FIGURES for name in names}
    for name, role in font.roles.items():
        if _is_set_with_figures(role.text) and name not in in_full_sets and _width(font, name) in widths:
            yield name, "shares its width with the tabular figures"


def _signs(font: MeasuredFont) -> Iterator[tuple[str, str]]:
    cmap = font.master.cmap
    operators = [name for name, role in font.roles.items() if role.text in OPERATORS]
    for name in _of_one_width(font, operators, FEWEST_OPERATORS):
        yield name, "shares its width with the other mathematical signs"
    for space, characters in ((PUNCTUATION_SPACE, ".,"), (FIGURE_SPACE, "0")):
        for name in filter(None, map(cmap.get, characters)):
            if space in cmap and _width(font, name) == _width(font, cmap[space]):
                yield name, f"shares its width with the {unicodedata.name(space).lower()}"


def _is_set_with_figures(text: str) -> bool:
    return text in SET_WITH_FIGURES or (len(text) == 1 and unicodedata.category(text) in FIGURE_CATEGORIES)


def _of_one_width(font: MeasuredFont, names: Sequence[str], fewest: float) -> list[str]:
    widths = Counter(_width(font, name) for name in names)
    return [name for name in names if widths[_width(font, name)] >= fewest]


def _width(font: MeasuredFont, name: str) -> int:
    return round(font.master.glyphs[name].advance)

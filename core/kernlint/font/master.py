"""One master of a font: its glyphs and its kerning."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any, NamedTuple

from kernlint.arrays import Floats
from kernlint.errors import DoesNotCompile
from kernlint.font.kerning import Kerning
from kernlint.font.typesetting import Typesetter

DEFAULT_FEATURES = ("ccmp", "locl", "rvrn", "rlig", "liga", "clig", "calt", "rclt")
MAX_COORDINATE = 10_000_000  # font units
KERNING_FIELDS = ("kerning", "rtl_kerning", "kern_feature", "browser_kernings", "edited_kernings", "shape_pairs")

Anchors = Mapping[str, tuple[float, float]]


@dataclass(frozen=True, slots=True)
class Glyph:
    advance: float
    unicodes: tuple[int, ...]
    draw: Callable[[Any], None]
    """Draws into a fontTools pen. It is called only for the glyphs that get measured."""
    exported: bool = True
    is_mark: bool = False
    anchors: Callable[[], Anchors] = dict
    """Gives those that a source's glyph has of its own."""
    components: Sequence[tuple[str, Sequence[float]]] | None = None
    """Where `draw` gives them as outlines."""
    attachments: Mapping[int, str] = field(default_factory=dict)
    """The anchor that a component stands on, by its place among the components, where a Glyphs font names one."""


class Substitution(NamedTuple):
    """A feature turns the glyphs `sources` into `target`."""

    feature: str
    sources: tuple[str, ...]
    target: str
    contextual: bool = False


class KernFeature(NamedTuple):
    """A kern feature in a source's feature code."""

    kernings: tuple[Kerning, Kerning]
    """What it gives by itself, for each direction."""
    replaces_kerning: bool
    """Whether it ships in place of the source's kerning, rather than on top of it."""


@dataclass(frozen=True)
class Master:
    name: str
    units_per_em: int
    glyphs: Mapping[str, Glyph]
    kerning: Kerning
    rtl_kerning: Kerning | None = None
    """Set where a format keeps right-to-left kerning apart."""
    substitutions: tuple[Substitution, ...] = ()
    cap_height: float | None = None
    italic_angle: float = 0
    compiled: bool = False
    family_name: str = ""
    open_typesetter: "Callable[[Master], Typesetter] | None" = None
    """None where the font's features could not be read."""
    shape_pairs: Callable[[Sequence[str], Sequence[str], str], Floats] | None = None
    """In a compiled font, gives HarfBuzz's kerning of each first glyph with its second, in text of a script."""
    substitutes: frozenset[str] | None = None
    """Every glyph that a feature or a rule can bring in. None where that is not known, so that any glyph may be."""
    erases_open_corners: bool = False
    propagates_anchors: bool = False
    """Whether composites take the anchors of their components."""
    kern_feature: KernFeature | None = None
    browser_kernings: tuple[Kerning, Kerning] | None = None
    """Where browsers drop a compiled font's kern table: the kerning that is left, for each direction."""
    edited_kernings: tuple[Kerning, Kerning] | None = None
    """Where a hand-written feature changes what ships: the kerning that the editor shows, for each direction."""
    feature_code: str = ""
    groups_in_features: bool = False
    unkerned_languages: tuple[str, ...] = ()
    """Language systems of a compiled font that lack the kerning that their script has."""
    notes: list[str] = field(default_factory=list)
    """What was skipped or could not be checked, in words for the user."""

    @cached_property
    def cmap(self) -> dict[str, str]:
        """The glyph for each character. Of two glyphs with one code point the first wins."""
        exported = [(name, glyph) for name, glyph in self.glyphs.items() if glyph.exported]
        return {chr(code): name for name, glyph in reversed(exported) for code in glyph.unicodes}

    @cached_property
    def typesetter(self) -> Typesetter | None:
        try:
            return self.open_typesetter(self) if self.open_typesetter else None
        except DoesNotCompile as error:
            self.note(f"the feature code does not compile, so no words were set and ligatures went by name ({error})")
            return None

    def differs_only_in_kerning(self, other: "Master") -> bool:
        """Included feature files are not compared, beyond the substitutions that they make."""
        compared = (x.name for x in fields(self) if x.name not in (*KERNING_FIELDS, "open_typesetter", "notes"))
        return all(getattr(self, name) == getattr(other, name) for name in compared)

    def width_giver(self, glyph: str, components: Sequence[tuple[str, Sequence[float]]]) -> str | None:
        """The first component's base, if it stands in its own place and the composite has its width."""
        base, transformation = next(iter(components), ("", ()))
        in_place = base in self.glyphs and tuple(transformation[:5]) == (1, 0, 0, 1, 0)
        return base if in_place and self.glyphs[base].advance == self.glyphs[glyph].advance else None

    def is_reachable(self, name: str) -> bool:
        """Whether some text or feature can show the glyph."""
        return self.substitutes is None or name in self.substitutes or bool(self.glyphs[name].unicodes)

    def kerning_for(self, rtl: bool) -> Kerning:
        return self.rtl_kerning if rtl and self.rtl_kerning else self.kerning

    def edited_kerning(self, rtl: bool) -> Kerning:
        return self.edited_kernings[rtl] if self.edited_kernings else self.kerning_for(rtl)

    @property
    def edited_tables(self) -> list[tuple[bool, Kerning]]:
        """Each table of kerning that the designer edits, and whether it is only for right to left."""
        ltr, rtl = self.edited_kerning(False), self.edited_kerning(True)
        has_own_table = rtl is not ltr and bool(rtl.entries)
        return [] if self.compiled else [(False, ltr), (True, rtl)][: 1 + has_own_table]

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

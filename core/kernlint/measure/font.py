"""A master with every glyph measured once."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import compress

import numpy as np

from kernlint.arrays import Floats
from kernlint.errors import FontError, KernlintError
from kernlint.font.direction import FIRST, SECOND, drawn_position
from kernlint.font.master import Master
from kernlint.font.roles import COMMON, LETTERS, TABULAR_TAGS, Kind, Role, assign_roles, needs_advance
from kernlint.kept import Kept
from kernlint.measure.fit import clearance, mean_white
from kernlint.measure.frame import measure_frame
from kernlint.measure.outlines import Outlines
from kernlint.measure.profiles import BAND_HEIGHTS, Profiles, measure_profiles
from kernlint.wording import some

TRAINED_SCRIPTS = ("Latn", "Grek", "Cyrl", "Hebr")
JUDGED_AS = {"Armn": "Latn", "Geor": "Latn"}
"""Scripts that the models have never seen, and judge by shape."""
MODELLED_SCRIPTS = (*TRAINED_SCRIPTS, *JUDGED_AS)
# A straight and a round capital, then a straight and a round small letter.
REFERENCE_LETTERS = {"Latn": "HOno", "Cyrl": "НОпо", "Grek": "ΗΟπο", "Hebr": "חסחס", "Armn": "ՈՕոօ", "Geor": "ᲘᲝიო"}
CAPITAL_KINDS = (Kind.UPPER, Kind.FIGURE)
MONOSPACED_SHARE, FEWEST_LETTERS = 0.9, 10
BOX_DRAWING = range(0x2500, 0x25A0)
JOINED_SHARE = 0.3  # of the pairs of plain small letters


class MeasuredFont:
    """Profiles of the glyphs that can stand next to another, and the fit and clearance of their pairs."""

    def __init__(self, master: Master, earlier: "MeasuredFont | None" = None) -> None:
        """The measurements of an `earlier` state of the master are kept for the glyphs that have not changed."""
        self.master = master
        alike = earlier if earlier and master.differs_only_in_kerning(earlier.master) else None
        self.roles: dict[str, Role] = alike.roles if alike else assign_roles(master.glyphs, master.substitutions)
        self.outlines: Outlines = Outlines(master, earlier.outlines if earlier else None)
        self.frame = measure_frame(master, self.outlines)
        names, old = self._neighbourly_glyphs(), earlier.profiles if earlier and earlier.frame == self.frame else None
        fresh = [name for name in names if not old or name not in old.index or name not in self.outlines.unchanged]
        self.profiles: Profiles = measure_profiles(master, fresh, self.outlines, self.frame)
        if old:
            self.profiles = old.updated(self.profiles, names)
        # Kerning a glyph for the first time can bring it among the measured ones.
        self.kept: Kept = Kept(alike.kept if alike and alike.profiles.names == self.profiles.names else None)

    def fit(self, firsts: Sequence[str], seconds: Sequence[str], kerned: bool = True) -> Floats:
        """The white between each pair less that of the font's reference pairs, in font units; above 0 is looser."""
        white = mean_white(*self._both_sides(firsts, seconds))
        excess = white - np.add.outer(self.reference_white(firsts), self.reference_white(seconds)) / 2
        return excess * self.frame.cap_height + (self._kerning(firsts, seconds) if kerned else 0)

    def clearance(self, firsts: Sequence[str], seconds: Sequence[str], kerned: bool = True) -> Floats:
        """The narrowest horizontal gap of each pair, in font units; below 0 the sides overlap."""
        gaps = clearance(*self._both_sides(firsts, seconds)) * self.frame.cap_height
        return gaps + (self._kerning(firsts, seconds) if kerned else 0)

    def facing(self, names: Sequence[str], position: int, rtl: bool, bare: bool = False) -> Floats:
        """The profile that each glyph turns to its partner from this place in a pair; `bare` of its accents."""
        sides = self._bare_sides if bare else self.sides
        return sides[drawn_position(position, rtl)][self.profiles.rows(names)]

    @cached_property
    def is_joined(self) -> bool:
        """Whether it is a connected script."""
        for alphabet in ("acehilmnorstu", "аеиклмнопрст", "αεηικμνοπστ"):
            letters = [name for name in map(self.master.cmap.get, alphabet) if name in self.profiles.index]
            if len(letters) >= 6:
                return bool((self.clearance(letters, letters) <= 0).mean() > JOINED_SHARE)
        return False

    @cached_property
    def directions(self) -> list[bool]:
        """False for left to right, and True if the font also has right-to-left glyphs."""
        return [False, True] if self.reads_rtl(self.profiles.names) else [False]

    @cached_property
    def monospaced(self) -> bool:
        widths = Counter(round(self.master.glyphs[name].advance) for name in self.encoded_letters)
        return widths.total() >= FEWEST_LETTERS and max(widths.values()) >= MONOSPACED_SHARE * widths.total()

    @cached_property
    def unknown_scripts(self) -> Counter[str]:
        """How many glyphs each script has that the models do not know."""
        scripts = (role.script for role in self.roles.values() if role.kind is not Kind.MARK)
        return Counter(script for script in scripts if script not in (*MODELLED_SCRIPTS, COMMON))

    def reads_rtl(self, names: Sequence[str]) -> bool:
        return any(self.roles[name].rtl for name in names)

    def reference_glyphs(self, script: str = "Latn") -> list[str]:
        """The script's straight and round capital and small letter, or the nearest that the font has."""
        return self._references.get(script) or self._references["Latn"]

    def references_of(self, name: str) -> list[str]:
        """The straight and the round letter that a glyph's fit is set against."""
        role = self.roles[name]
        return (
            self.reference_glyphs(role.script)[:2]
            if role.kind in CAPITAL_KINDS
            else self.reference_glyphs(role.script)[2:]
        )

    def reference_white(self, names: Sequence[str]) -> Floats:
        """For each glyph, the mean white of the straight and the round reference pair of its script and case."""
        return np.array(
            [sum(map(self._own_white.__getitem__, self.references_of(name))) / 2 for name in names], np.float32
        )

    def margin(self, name: str, side: str) -> float:
        """The left or right sidebearing, to the outline's bounding box, in font units."""
        if side not in ("left", "right"):
            raise KernlintError(f"side must be left or right, not {side!r}")
        if name not in self.master.glyphs or not len(edges := self.outlines.edges(name)):
            raise FontError(f"{name} is not a glyph with an outline")
        x = edges[..., 0]
        return float(x.min() if side == "left" else self.master.glyphs[name].advance - x.max())

    @cached_property
    def tabular_sets(self) -> list[list[str]]:
        """Figures that are meant to line up: by `tnum`, by their names, or by default if all ten are as wide."""
        default = self._default_figures
        swaps = {
            x.sources[0]: x.target for x in self.master.substitutions if x.feature == "tnum" and x.target in self.roles
        }
        named: dict[str, list[str]] = {}
        for name, role in self.roles.items():
            if role.tags & TABULAR_TAGS and role.text.isdecimal() and self.master.is_reachable(name):
                named.setdefault(name.partition(".")[2], []).append(name)
        through_tnum = [swaps.get(name, name) for name in default]
        named_default = any(
            len(self.roles[names[0]].tags - TABULAR_TAGS - {"lf", "lnum"}) == 0 for names in named.values()
        )
        first = [through_tnum] if self._line_up(through_tnum) and (through_tnum != default or not named_default) else []
        return first + [names for names in named.values() if not first or not set(names) <= set(through_tnum)]

    @cached_property
    def tabular_glyphs(self) -> set[str]:
        named = {name for name, role in self.roles.items() if role.tags & TABULAR_TAGS}
        # Default figures of one width line up even where a named set exists for that.
        default = self._default_figures if self._line_up(self._default_figures) else ()
        return named.union(default, *self.tabular_sets)

    @cached_property
    def _default_figures(self) -> list[str]:
        return [name for name in map(self.master.cmap.get, "0123456789") if name and name in self.roles]

    def _line_up(self, figures: Sequence[str]) -> bool:
        return len(figures) == 10 and len({self.master.glyphs[name].advance for name in figures}) == 1

    @cached_property
    def _own_white(self) -> dict[str, float]:
        names = list({name for glyphs in self._references.values() for name in glyphs})
        rows = self.profiles.rows(names)
        whites = np.nan_to_num(np.diag(mean_white(self.profiles.right[rows], self.profiles.left[rows])))
        return dict(zip(names, whites.tolist(), strict=True))

    @cached_property
    def encoded_letters(self) -> list[str]:
        return [name for name in self.profiles.names if self.roles[name].encoded and self.roles[name].kind in LETTERS]

    @cached_property
    def widthless_letters(self) -> list[str]:
        """Encoded letters that are drawn but have no positive advance. Like marks, they are not measured."""
        glyphs = self.master.glyphs
        letters = [name for name in self.roles if glyphs[name].advance <= 0 and needs_advance(glyphs[name])]
        return [name for name in letters if len(self.outlines.edges(name))]

    @cached_property
    def inked(self) -> dict[str, None]:
        """The measured glyphs that have an outline, in order."""
        return dict.fromkeys(compress(self.profiles.names, np.isfinite(self.profiles.left).sum(axis=1)))

    @cached_property
    def sides(self) -> tuple[Floats, Floats]:
        """The centred right and left profiles: the sides that face from the first and the second position."""
        left, right = self.profiles.centred()
        return right, left

    @cached_property
    def base_letters(self) -> dict[str, str]:
        """For each accented letter, the glyph that it is without its accents."""
        plain: dict[object, str] = {}
        for name in self.profiles.names:
            role = self.roles[name]
            plain.setdefault((role.text, role.kind, role.tags), name)
        bases = {}
        for name in self.profiles.names:
            role = self.roles[name]
            if role.kind in LETTERS and len(role.text) == 1:
                base = plain.get((unicodedata.normalize("NFD", role.text)[0], role.kind, role.tags), name)
                if self.roles[base].text != role.text:
                    bases[name] = base
        return bases

    @cached_property
    def round_letter_gap(self) -> float:
        round_letter = self.reference_glyphs()[3:]
        return float(self.clearance(round_letter, round_letter, kerned=False)[0, 0])

    @cached_property
    def followers(self) -> dict[str, list[str]]:
        """For each glyph, those whose margins go with its own: accented forms, and composites that have its width."""
        found: dict[str, list[str]] = {}
        for name in self.inked:
            for leader in {self.base_letters.get(name), self.master.width_giver(name, self.outlines.components(name))}:
                if leader:
                    found.setdefault(leader, []).append(name)
        return found

    @cached_property
    def _bare_sides(self) -> tuple[Floats, ...]:
        """Like `sides`, but above and below its body an accented letter has the profile of its base letter."""
        rows, bases = self.profiles.rows(list(self.base_letters)), self.profiles.rows(list(self.base_letters.values()))
        small = np.array([self.roles[name].kind in (Kind.LOWER, Kind.SMALL_CAP) for name in self.base_letters], bool)
        tops = np.where(small, self.frame.x_height / self.frame.cap_height, 1)
        in_body = (BAND_HEIGHTS > 0) & (tops[:, None] > BAND_HEIGHTS)
        bare = tuple(side.copy() for side in self.sides)
        for side in bare:
            side[rows] = np.where(in_body, side[rows], side[bases])
        return bare

    @cached_property
    def _references(self) -> dict[str, list[str]]:
        inked = self.inked
        if not inked:
            raise FontError("no glyph with an outline could be measured")
        found = {}
        for script, own in REFERENCE_LETTERS.items():
            choices = [own, *REFERENCE_LETTERS.values()]
            wanted = [
                [letters[place ^ other_case] for other_case in (0, 2) for letters in choices] for place in range(4)
            ]
            glyphs = [[self.master.cmap.get(letter, "") for letter in letters] for letters in wanted]
            found[script] = [next((name for name in names if name in inked), next(iter(inked))) for names in glyphs]
        return found

    def _both_sides(self, firsts: Sequence[str], seconds: Sequence[str]) -> tuple[Floats, Floats]:
        if isinstance(firsts, str) or isinstance(seconds, str):
            raise KernlintError('give lists of glyph names, as in ["T"], ["comma"]')
        if unknown := [name for name in (*firsts, *seconds) if name not in self.profiles.index]:
            raise FontError(f"{unknown[0]} is not among the measured glyphs")
        rtl = self.reads_rtl([*firsts, *seconds])
        return self.facing(firsts, FIRST, rtl), self.facing(seconds, SECOND, rtl)

    def _kerning(self, firsts: Sequence[str], seconds: Sequence[str]) -> Floats:
        return self.master.kerning_for(self.reads_rtl([*firsts, *seconds])).matrix(firsts, seconds)

    def _neighbourly_glyphs(self) -> list[str]:
        """Not marks or unreachable glyphs, nor unkerned glyphs of other scripts, which keeps a CJK font small."""
        foreign = sum(role.script not in (*MODELLED_SCRIPTS, COMMON) for role in self.roles.values())
        unknown_is_ours = 2 * foreign < sum(role.kind is not Kind.UNKNOWN for role in self.roles.values())

        def wanted(name: str) -> bool:
            role = self.roles[name]
            kerning = self.master.kerning_for(role.rtl)
            if role.kind is Kind.MARK:
                return False
            if kerning.is_kerned(name, FIRST) or kerning.is_kerned(name, SECOND):
                return True
            if role.kind is Kind.UNKNOWN:
                return (
                    unknown_is_ours and role.script in (*MODELLED_SCRIPTS, COMMON) and not name.startswith(("_", "."))
                )
            return role.script in (*MODELLED_SCRIPTS, COMMON) and ord(role.text[0]) not in BOX_DRAWING

        names = list(filter(wanted, self.roles))
        # A glyph that stands for no text is mostly a part of others, which nobody expects to be checked.
        if unreachable := [name for name in names if not self.master.is_reachable(name) and self.roles[name].text]:
            self.master.note(f"glyphs that no text or feature can reach were not checked: {some(unreachable)}")
        names = list(filter(self.master.is_reachable, names))
        if not any(len(self.outlines.edges(name)) for name in names):  # its own letters then give the measure
            names += [x for x, role in self.roles.items() if role.encoded and role.kind in LETTERS][:FEWEST_LETTERS]
        return list(dict.fromkeys(names))

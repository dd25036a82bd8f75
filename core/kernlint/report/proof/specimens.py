"""What a proof draws of one master: outlines, and runs of glyphs that show each finding."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from kernlint.analysis.words.one_word import places_of, set_word
from kernlint.arrays import Floats
from kernlint.font.direction import FIRST, POSITIONS, Pair
from kernlint.font.kerning import Kerning
from kernlint.font.master import Master
from kernlint.font.roles import COMMON, LETTERS, Kind, Role, assign_roles, role_of_character
from kernlint.language.table import language_table
from kernlint.language.usage import Usage, facing_character
from kernlint.measure.fit import white_depths
from kernlint.measure.font import MODELLED_SCRIPTS, REFERENCE_LETTERS
from kernlint.measure.frame import measure_frame
from kernlint.measure.outlines import Outlines
from kernlint.measure.profiles import BAND_HEIGHTS, measure_profiles
from kernlint.report.proof.paragraphs import paragraphs_for

MIRRORED = str.maketrans("()[]{}«»‹›", ")(][}{»«›‹")
LARGEST_SET = 120


class Specimens:
    def __init__(self, master: Master, roles: Mapping[str, Role] | None = None) -> None:
        self.master = master
        self._roles = roles or assign_roles(master.glyphs, master.substitutions)
        self._drawn: set[str] = set()
        self._shaded: set[str] = set()
        self._examples: dict[str, str | None] = {}
        self._has_items = False

    @cached_property
    def plain_letter(self) -> str:
        return next(filter(None, (self.master.cmap.get(letters[2]) for letters in REFERENCE_LETTERS.values())), "")

    def run(self, names: Iterable[str]) -> list[str]:
        """Takes these glyphs into the proof. Those that the master lacks are dropped."""
        present = [name for name in names if name in self.master.glyphs]
        self._drawn.update(present)
        return present

    def shade(self, names: Iterable[str]) -> None:
        """Takes their side profiles too, so that the white between them can be shown."""
        self._shaded.update(self.run(names))

    def runs(self, pairs: Sequence[Pair], word: str | None, lead: Sequence[str] = ()) -> dict[str, Any]:
        """The first pair alone, in a word and between controls, and the others. A longer `lead` stands for it."""
        pairs = [pair for pair in pairs if all(name in self._roles for name in pair)]
        if not pairs:
            return {part: [] for part in ("lead", "pair", "word", "controls", "others", "evidence")}
        pair, run = pairs[0], lead or pairs[0]
        self.shade(pair)
        return {
            "lead": self.run(run),
            "pair": self.run(pair),
            "word": [] if lead else self.run(self._word(pair, word)),
            "controls": self.run([*self._controls(run[0], pair), *run, *self._controls(run[-1], pair)[::-1]]),
            "others": list(map(self.run, pairs[1:])),
            "evidence": [],
        }

    def shaped(self, word: str, language: str | None, pair: Pair) -> dict[str, Any] | None:
        """The word as HarfBuzz sets it, and the places of the two glyphs that meet."""
        placed = set_word(self.master, word, language)
        if not placed or len(self.run(glyph.name for glyph in placed)) < len(placed):
            return None
        return {"glyphs": [glyph._asdict() for glyph in placed], "contact": places_of(pair, placed)}

    def sets(self, titled: Iterable[tuple[str, Sequence[str]]]) -> list[dict[str, Any]]:
        sets = [(title, self.run(list(dict.fromkeys(names))[:LARGEST_SET])) for title, names in titled]
        return [{"title": title, "glyphs": glyphs} for title, glyphs in sets if glyphs]

    def add_example(self, word: str | None, language: str | None) -> None:
        """A master with an item can be seen in running text, which has the items' words too."""
        self._has_items = True
        self._examples |= dict.fromkeys((word or "").split(), language)

    def use(self, pairs: Sequence[Pair]) -> float:
        known = [pair for pair in pairs if all(name in self._roles for name in pair)]
        return float(f"{self._usage.shares_of(known).sum():.3g}") if known else 0

    def search_text(self, texts: Sequence[str], pairs: Sequence[Pair], glyphs: Sequence[str]) -> str:
        """With the pairs as they are written, typed and pasted, and what Unicode calls the glyphs."""
        names = [name for name in dict.fromkeys([*glyphs, *(x for pair in pairs for x in pair)]) if name in self._roles]
        characters = {name: self._roles[name].text for name in names}
        typed = ("".join(characters.get(name, "") for name in pair) for pair in pairs)
        foreign = {text for text in characters.values() if len(text) == 1 and not text.isascii()}
        called = (unicodedata.name(text, "").rpartition("LETTER ")[2].lower() for text in sorted(foreign))
        return "\n".join(
            [*texts, *(f"{a} {b}\n/{a}/{b}" for a, b in pairs), *typed, *(f"/{x}" for x in names), *called]
        )

    @cached_property
    def _usage(self) -> Usage:
        return Usage(self._roles, language_table())

    def _text(self) -> dict[str, Any]:
        """The page sets the models' scripts letter by letter. Words that need shaping come ready set."""
        cmap = self.master.cmap
        by_direction = [
            [x for x in self._examples if any(role_of_character(c).rtl for c in x) == rtl] for rtl in (False, True)
        ]
        paragraphs = paragraphs_for(cmap, *by_direction)
        words = {}
        for word in sorted({word for paragraph in paragraphs for word in paragraph.split()}):
            roles = list(map(role_of_character, word))
            needs_shaping = any(x.kind is Kind.MARK or x.script not in (*MODELLED_SCRIPTS, COMMON) for x in roles)
            if needs_shaping and (shaped := self.shaped(word, self._examples.get(word), ("", ""))):
                words[word] = shaped["glyphs"]
        typable = {
            x: name
            for x, name in cmap.items()
            if x.isascii() or (name in self._roles and self._usage.glyph_share(name, FIRST))
        }
        self.run(typable.values())
        return {"paragraphs": paragraphs, "words": words, "cmap": typable}

    def _kerning(self, kerning: Kerning) -> dict[str, Any]:
        """Of the glyphs that are drawn, with the file's own names for groups."""
        groups = [
            {x: kerning.group_of[p][x] for x in sorted(self._drawn) if x in kerning.group_of[p]} for p in POSITIONS
        ]
        firsts, seconds = (self._drawn.union(own.values()) for own in groups)
        stored = kerning.stored_name
        return {
            "groups": [{name: stored(group) for name, group in own.items()} for own in groups],
            "entries": {
                stored(first): {stored(second): value for second, value in row.items() if second in seconds}
                for first, row in kerning.partners[FIRST].items()
                if first in firsts
            },
        }

    def data(self) -> dict[str, Any]:
        master, outlines = self.master, Outlines(self.master)
        text = self._text() if self._has_items else {}
        frame, shaded = measure_frame(master, outlines), sorted(self._shaded)
        outlines.all_edges(sorted(self._drawn))
        glyphs: dict[str, dict[str, Any]] = {
            name: {
                "advance": master.glyphs[name].advance,
                "path": _svg_path(outlines.curves(name)),
                "box": np.round(outlines.box(name), 1).tolist(),
            }
            for name in sorted(self._drawn)
        }
        profiles = measure_profiles(master, shaded, outlines, frame)
        for side, (whites, bodies) in (("left", white_depths(profiles.left)), ("right", white_depths(profiles.right))):
            for name, white, body in zip(shaded, whites * frame.cap_height, bodies, strict=True):
                glyphs[name][side] = [
                    round(x) if inside else None for x, inside in zip(white.tolist(), body, strict=True)
                ]
        return {
            "name": master.name,
            "em": master.units_per_em,
            "capHeight": frame.cap_height,
            "xHeight": frame.x_height,
            "slope": frame.slope,
            "offCentre": frame.off_centre if frame.slope else 0,
            "bands": (BAND_HEIGHTS * frame.cap_height).round(1).tolist(),
            "glyphs": glyphs,
            "kerning": [self._kerning(x) for x in filter(None, (master.kerning, master.rtl_kerning))],
            **text,
        }

    def _word(self, pair: Pair, word: str | None) -> list[str]:
        characters = "".join(facing_character(self._roles[name], position) for position, name in enumerate(pair))
        is_rtl = any(self._roles[name].rtl for name in pair)
        spellings = [(word or "").translate(MIRRORED), word or ""] if is_rtl else [word or ""]
        before, found, after = next((parts for x in spellings if (parts := x.partition(characters))[1]), ("", "", ""))
        if not found:
            return []
        # A ligature stands for more of the word than the character that faces its partner.
        before = before.removesuffix(self._roles[pair[0]].text[:-1])
        after = after.removeprefix(self._roles[pair[1]].text[1:])
        names = [*(self._like(x, pair) for x in before), *pair, *(self._like(x, pair) for x in after)]
        return names if all(names) else []  # with a letter left out, it would show pairs that the word does not have

    def _controls(self, name: str, pair: Pair) -> list[str]:
        """A round and a straight letter of the glyph's case, or of its partner's if it is no letter."""
        role = next(
            (self._roles[x] for x in (name, *pair) if self._roles[x].kind in (*LETTERS, Kind.FIGURE)), self._roles[name]
        )
        if role.script not in (*MODELLED_SCRIPTS, COMMON):
            return []
        letters = REFERENCE_LETTERS.get(role.script, REFERENCE_LETTERS["Latn"])
        controls = "00" if role.kind is Kind.FIGURE else letters[:2] if role.kind is Kind.UPPER else letters[2:]
        straight, curved = list(controls)
        return [self._like(character, pair) for character in (straight, curved, straight)]

    def _like(self, character: str, pair: Pair) -> str:
        """The character's glyph, in the set of small capitals or figures that the pair is from."""
        name = self.master.cmap.get(character.replace("\u00a0", " "), "")
        sets = [x for x in pair if self._roles[x].kind in (Kind.SMALL_CAP, Kind.FIGURE, Kind.MINOR) and "." in x]
        candidates = (
            f"{stem}.{x.partition('.')[2]}" for x in sets for stem in (name, self.master.cmap.get(character.upper()))
        )
        return next((x for x in candidates if x in self.master.glyphs and not character.isupper()), name)


def _svg_path(curves: Floats) -> str:
    starts, first_handles, second_handles, ends = np.round(curves, 1).transpose(1, 0, 2)
    opens = np.append(True, (starts[1:] != ends[:-1]).any(axis=1))[: len(starts)]
    is_line = ((first_handles == starts) & (second_handles == ends)).all(axis=1)
    template = "".join(np.where(opens, "M%g %g", "") + np.where(is_line, "L%g %g", "C%g %g %g %g %g %g"))
    points = np.stack([starts, first_handles, second_handles, ends], axis=1)
    return template % tuple(points[np.column_stack([opens, ~is_line, ~is_line, np.ones_like(opens)])].ravel().tolist())

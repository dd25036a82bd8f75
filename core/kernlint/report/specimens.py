"""What a proof draws of one master: outlines, and runs of glyphs that show each finding."""

from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import Any

import numpy as np

from kernlint.arrays import Floats
from kernlint.findings import Concern, Finding
from kernlint.font.direction import Pair
from kernlint.font.master import Master
from kernlint.font.roles import LETTERS, Kind, Role, assign_roles
from kernlint.language.usage import facing_character
from kernlint.measure.fit import white_depths
from kernlint.measure.font import REFERENCE_LETTERS
from kernlint.measure.frame import measure_frame
from kernlint.measure.outlines import Outlines
from kernlint.measure.profiles import BAND_HEIGHTS, measure_profiles
from kernlint.report.shaped_word import shaped_word


class Specimens:
    def __init__(self, master: Master, roles: Mapping[str, Role] | None = None) -> None:
        self.master = master
        self._roles = roles or assign_roles(master.glyphs, master.substitutions)
        self._drawn: set[str] = set()
        self._shaded: set[str] = set()
        self._kerning: tuple[dict[str, dict[str, float]], ...] = ({}, {})

    def run(self, names: Iterable[str], rtl: bool) -> list[str]:
        """Takes these glyphs, and the kerning between them, into the proof. Those that the master lacks are dropped."""
        present = [name for name in names if name in self.master.glyphs]
        self._drawn.update(present)
        for first, second in pairwise(present):
            if value := self.master.kerning_for(rtl).value(first, second):
                self._kerning[rtl].setdefault(first, {})[second] = value
        return present

    def runs(self, finding: Finding) -> dict[str, Any]:
        if finding.concern is Concern.WORD:
            shaped = shaped_word(self.master, finding)
            names = self.run((each["name"] for each in shaped["glyphs"]) if shaped else (), finding.rtl)
            shown = self.run(finding.pairs[0], finding.rtl)
            return {"pair": shown, "word": names, "controls": [], "evidence": [], "others": [], "shaped": shaped}
        if not finding.pairs:
            return {
                "pair": self.run([finding.glyph or ""], finding.rtl),
                "word": [],
                "controls": [],
                "evidence": [],
                "others": [],
            }
        pair, rtl = finding.pairs[0], finding.rtl
        self._shaded.update(self.run(pair, rtl))
        return {
            "pair": self.run(pair, rtl),
            "word": self.run(self._word(pair, finding.word), rtl),
            "controls": self.run([*self._controls(pair[0], pair), *pair, *self._controls(pair[1], pair)[::-1]], rtl),
            "evidence": [self.run(other[:2], rtl) for other in finding.evidence],
            "others": [self.run(other, rtl) for other in finding.pairs[1:]],
        }

    def data(self) -> dict[str, Any]:
        master, outlines = self.master, Outlines(self.master)
        frame, shaded = measure_frame(master, outlines), sorted(self._shaded)
        outlines.all_edges(sorted(self._drawn))
        glyphs: dict[str, dict[str, Any]] = {
            name: {
                "advance": master.glyphs[name].advance,
                "path": _svg_path(outlines.curves(name)),
                "box": outlines.box(name),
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
            "kerning": self._kerning,
        }

    def _word(self, pair: Pair, word: str | None) -> list[str]:
        characters = "".join(facing_character(self._roles[name], position) for position, name in enumerate(pair))
        mirrored = characters.translate(str.maketrans("()[]{}", ")(][}{"))
        before, found, after = next(
            (parts for x in (characters, mirrored) if (parts := (word or "").partition(x))[1]), ("", "", "")
        )
        if not found:
            return []
        # A ligature stands for more of the word than the character that faces its partner.
        before = before.removesuffix(self._roles[pair[0]].text[:-1])
        after = after.removeprefix(self._roles[pair[1]].text[1:])
        return [*(self._like(x, pair) for x in before), *pair, *(self._like(x, pair) for x in after)]

    def _controls(self, name: str, pair: Pair) -> list[str]:
        """A round and a straight letter of the glyph's case, or of its partner's if it is no letter."""
        role = next(
            (self._roles[x] for x in (name, *pair) if self._roles[x].kind in (*LETTERS, Kind.FIGURE)), self._roles[name]
        )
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
    parts, last = [], None
    for start, handle1, handle2, end in np.round(curves, 1).tolist():
        if start != last:
            parts.append("M{:g} {:g}".format(*start))
        is_line = handle1 == start and handle2 == end
        parts.append(
            "L{:g} {:g}".format(*end) if is_line else "C{:g} {:g} {:g} {:g} {:g} {:g}".format(*handle1, *handle2, *end)
        )
        last = end
    return "".join(parts)

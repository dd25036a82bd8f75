"""Confirms a nominated contact on the true outlines, and works out the kerning that clears it."""

import unicodedata
from collections.abc import Sequence
from functools import cached_property

from kernlint.analysis.survey import Survey
from kernlint.font.master import DEFAULT_FEATURES
from kernlint.font.roles import LETTERS, Kind
from kernlint.measure.contact import Ink


class Touch:
    """Runs are two or three glyphs in logical order; what matters is the first against the last."""

    def __init__(self, survey: Survey, rtl: bool) -> None:
        self._survey, self._rtl = survey, rtl

    def is_near(self, run: Sequence[str], distance: float) -> bool:
        """`distance` is in cap heights."""
        return self._is_within(run, distance * self._survey.font.frame.cap_height) and not self.is_replaced(run)

    def touches(self, run: Sequence[str]) -> bool:
        return self._is_within(run, 0)

    def room_needed(self, run: Sequence[str], overlap: float, clear: float) -> int:
        """To be `clear` apart. `overlap` is the profiles' figure, which is never too small. Both are in cap heights."""
        (left, right, offset), cap_height = self._placed(run), self._survey.font.frame.cap_height
        most = (overlap + 4 * clear) * cap_height
        return left.room_needed(right, offset, clear * cap_height, most, self._survey.rounding.step)

    def _is_within(self, run: Sequence[str], distance: float) -> bool:
        left, right, offset = placed = self._placed(run)
        return self._survey.font.kept.get(
            ("within", *placed, distance), lambda: left.is_within(right, offset, distance)
        )

    def _placed(self, run: Sequence[str]) -> tuple[Ink, Ink, float]:
        master = self._survey.master
        drawn = run[::-1] if self._rtl else run
        kerns = sum(map(master.kerning_for(self._rtl).value, run, run[1:]))
        return self._ink(drawn[0]), self._ink(drawn[-1]), kerns + sum(master.glyphs[x].advance for x in drawn[:-1])

    def _ink(self, name: str) -> Ink:
        font = self._survey.font
        return font.kept.get(("ink", name), lambda: Ink(font.outlines, name))

    def is_replaced(self, run: Sequence[str]) -> bool:
        """Whether a default ligature or contextual alternate keeps these glyphs from ever standing together."""
        master, roles = self._survey.master, [self._survey.font.roles[name] for name in run]
        text = "".join(role.text for role in roles)
        has_features = master.compiled or master.substitutions
        if has_features and master.typesetter and all(role.encoded for role in roles):
            # Mid-word, so that initial and final forms stay out of it.
            latin = all(role.script == "Latn" for role in roles if role.kind in LETTERS)
            before, after = ("n" * (latin and role.kind is Kind.LOWER) for role in (roles[0], roles[-1]))
            shown = master.typesetter.glyphs_of(before + text + after)
            return not any(shown[at : at + len(run)] == list(run) for at in range(len(shown))) and not self._rtl
        return text in self._named_ligatures

    @cached_property
    def _named_ligatures(self) -> set[str]:
        """Without feature code, an editor makes the standard ligatures from glyph names."""
        roles, substitutions = self._survey.font.roles, self._survey.master.substitutions
        texts = {
            unicodedata.normalize("NFKC", role.text): role.tags for role in roles.values() if role.tags <= {"liga"}
        }
        named = {text for text, tags in texts.items() if tags or text in ("ff", "fi", "fl")}
        return named | {
            roles[x.target].text for x in substitutions if x.feature in DEFAULT_FEATURES and x.target in roles
        }

"""Gathers changed pairs into causes: a script's kerning, a side's, or one entry."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from fontTools.unicodedata import script_name

from kernlint.arrays import Bools, Ints, numbered
from kernlint.compare.cause import Cause, kerning_cause
from kernlint.compare.changed_pairs import ChangedPairs, places_by_label
from kernlint.differences import Changed
from kernlint.font.direction import POSITIONS, facing_side, other
from kernlint.font.roles import COMMON

MOST = 0.7  # of a block's kerned pairs
FEWEST_ENTRIES_OF_A_SIDE, FEWEST_SIDES_OF_A_SCRIPT = 4, 8
LOST, ADDED, TIGHTENED, LOOSENED, WEAKENED, STRENGTHENED = (
    "lost its kerning", "is newly kerned", "is kerned tighter", "is kerned looser", "is kerned less", "is kerned more",
)  # fmt: skip


class KerningCauses:
    def __init__(self, changed: ChangedPairs) -> None:
        self._changed = changed
        self._sides = [self._side_numbers(position) for position in POSITIONS]
        before, after = changed.before, changed.after
        same_sign = before * after > 0
        self._manners: dict[str, Bools] = {
            LOST: after == 0,
            ADDED: before == 0,
            WEAKENED: same_sign & (np.abs(after) < np.abs(before)),
            STRENGTHENED: same_sign & (np.abs(after) > np.abs(before)),
            TIGHTENED: after < before,
            LOOSENED: after > before,
        }

    def of_sides_and_entries(self) -> Iterator[Cause]:
        if self._changed.unexplained.any():
            yield from self._whole_sides()
            yield from self._entries()

    def of_scripts(self) -> Iterator[Cause]:
        """The whole font first, and then each script with the punctuation beside it."""
        if not self._changed.unexplained.any():
            return
        kerned = self._kerned
        changed, roles = self._changed, self._changed.versions.new.font.roles
        scripts = np.array([roles[name].script for name in changed.glyphs])
        blocks = {script_name(x, x): scripts == x for x in sorted(set(scripts.tolist()) - {COMMON})}
        whole = "right-to-left text" if changed.rtl else "the font"
        blocks = {whole: np.ones(len(scripts), bool), **blocks}
        for manner, in_manner in self._manners.items():
            wide = {}
            for name, glyphs in blocks.items():
                chosen = in_manner & changed.unexplained & (glyphs[changed.firsts] | glyphs[changed.seconds])
                total = np.count_nonzero(kerned[glyphs]) + np.count_nonzero(kerned[~glyphs][:, glyphs])
                if total and self._is_wide(chosen, MOST * total):
                    wide[name] = chosen
                elif total:
                    wide.pop(whole, None)  # a script is left, so it was not the whole font
            for name, chosen in wide.items():
                if len(places := changed.explain(chosen)):
                    yield kerning_cause(changed, places, problem=f"{name} {manner}")

    def _is_wide(self, chosen: Bools, least: float) -> bool:
        return int(chosen.sum()) >= least and all(
            len(np.unique(self._sides[p][self._changed.glyphs_at(p)[chosen]])) >= FEWEST_SIDES_OF_A_SCRIPT
            for p in POSITIONS
        )

    def _whole_sides(self) -> Iterator[Cause]:
        changed = self._changed
        for manner, in_manner in self._manners.items():
            found = [side for position in POSITIONS for side in self._sides_with(in_manner, position)]
            for position, places in sorted(found, key=lambda side: -len(side[1])):
                places = places[changed.unexplained[places]]
                if self._partner_count(places, position) >= FEWEST_ENTRIES_OF_A_SIDE:
                    changed.unexplained[places] = False
                    glyphs = [changed.glyphs[x] for x in dict.fromkeys(changed.glyphs_at(position)[places].tolist())]
                    side, label = facing_side(position, changed.rtl), changed.versions.new.labels.glyph(glyphs[0])
                    yield kerning_cause(
                        changed, places, Changed.KERNING, f"the {side} side of {label} {manner}", glyphs, side
                    )

    def _sides_with(self, in_manner: Bools, position: int) -> Iterator[tuple[int, Ints]]:
        """Those most of whose kerned pairs changed in this manner, also where another cause has some of them."""
        changed, sides = self._changed, self._sides[position]
        totals = np.bincount(sides, self._kerned.sum(axis=other(position)))
        owners = sides[changed.glyphs_at(position)]
        is_whole = np.bincount(owners[in_manner], minlength=len(totals)) >= MOST * totals
        places = np.flatnonzero(in_manner & changed.unexplained & is_whole[owners])
        return ((position, own) for own in places_by_label(places, owners[places]))

    def _partner_count(self, places: Ints, position: int) -> int:
        return len(np.unique(self._sides[other(position)][self._changed.glyphs_at(other(position))[places]]))

    def _entries(self) -> Iterator[Cause]:
        """Pairs of the same two sides that went to the same value."""
        changed = self._changed
        places = changed.explain(changed.unexplained)
        firsts, seconds = (self._sides[p][changed.glyphs_at(p)[places]] for p in POSITIONS)
        values = numbered(changed.after[places])
        labels = (firsts * len(changed.glyphs) + seconds) * (values.max(initial=0) + 1) + values
        return (kerning_cause(changed, own) for own in places_by_label(places, labels))

    @cached_property
    def _kerned(self) -> Bools:
        """In either version."""
        changed, glyphs = self._changed, self._changed.glyphs
        kerned = (changed.new_kerning.matrix(glyphs, glyphs) != 0) & changed.can_meet(glyphs, glyphs)
        kerned[changed.firsts, changed.seconds] = True
        return kerned

    def _side_numbers(self, position: int) -> Ints:
        """Equal for glyphs that share a group in either version, or else a base letter."""
        changed, versions = self._changed, self._changed.versions
        old, new = changed.old_kerning.group_of[position], changed.new_kerning.group_of[position]

        def side(name: str) -> str:
            base = versions.new.font.base_letters.get(name, name)
            groups = new.get(name), old.get(versions.old_names[name])
            return next(filter(None, groups[::-1] if versions.new.master.compiled else groups), base)

        return numbered(list(map(side, changed.glyphs)))

"""Decides whether an edit to the kerning would reach the built font."""

from kernlint.edit.edits import Edits
from kernlint.errors import FontError
from kernlint.font.direction import FIRST, SECOND, Pair
from kernlint.font.kerning import PRECEDENCE, Kerning, is_group
from kernlint.font.master import Master
from kernlint.wording import printable

REPLACED = (
    "the kern feature in the feature code ships in place of the font's kerning, so this edit would not reach the "
    "built font; edit that feature, or remove it"
)


def refuse_unshipped(master: Master, edits: Edits) -> None:
    """An edit that changes no pair's value, such as tidying, is never refused."""
    if master.kern_feature is None:
        return
    written, replaces_kerning = master.kern_feature
    entries = [
        (rtl, entry)
        for (rtl, entry), value in edits.entries.items()
        if value is not None or not _is_idle(master.edited_kerning(rtl), entry)
    ]
    sides = _regrouped_sides(master, edits)
    if replaces_kerning and (entries or sides):
        raise FontError(REPLACED)
    for rtl, entry in entries:
        if pair := _pair_shared_with(written[rtl], master.edited_kerning(rtl), entry):
            raise FontError(_added_to(" ".join(pair)))
    for rtl, glyph, position in sides:
        if written[rtl].is_kerned(glyph, position):
            raise FontError(_added_to(glyph))


def _added_to(glyphs: str) -> str:
    return (
        f"a hand-written kern feature adds to the kerning of {printable(glyphs)}, so the built font would get other "
        "values than those shown; edit that feature"
    )


def _is_idle(kerning: Kerning, entry: Pair) -> bool:
    """Whether every pair keeps its value without the entry."""
    if entry not in kerning.entries:
        return False
    if not all(map(kerning.members, entry)):
        return True
    return kerning.is_redundant(entry) or (all(map(is_group, entry)) and not kerning.entries[entry])


def _regrouped_sides(master: Master, edits: Edits) -> list[tuple[bool, str, int]]:
    """The direction, glyph and position of each side that would get other kerning by a change of group."""
    sides = [(move.rtl, move.glyph, move.position) for move in edits.regroupings]
    for rtl in (False, True):
        own = master.edited_kerning(rtl)
        for position in (FIRST, SECOND):
            kerned_groups = sorted(group for group in edits.removed_groups if group in own.partners[position])
            sides += [(rtl, glyph, position) for group in kerned_groups for glyph in own.members(group)]
    return sides


def _pair_shared_with(written: Kerning, own: Kerning, entry: Pair) -> Pair | None:
    """A pair that the feature kerns and that the entry, once set, is in force for."""
    firsts, seconds = (
        [glyph for glyph in own.members(key) if written.is_kerned(glyph, position)]
        for position, key in enumerate(entry)
    )
    shared = ((first, second) for first in firsts for second in seconds if written.value(first, second))
    return next((pair for pair in shared if not _outranks(own.entry(*pair), entry)), None)


def _outranks(one: Pair | None, other: Pair) -> bool:
    def rank(entry: Pair) -> int:
        return PRECEDENCE.index((is_group(entry[FIRST]), is_group(entry[SECOND])))

    return one is not None and rank(one) < rank(other)

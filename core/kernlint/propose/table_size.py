"""About how large some kerning is once compiled."""

from collections.abc import Mapping

from kernlint.font.direction import POSITIONS
from kernlint.font.kerning import Kerning, is_group
from kernlint.font.roles import COMMON, Role

# In bytes, as OpenType lays out pair positioning.
PER_CLASS_CELL, PER_GLYPH_PAIR, PER_FIRST_GLYPH, PER_CLASS_MEMBER, HEADERS = 2, 4, 6, 3, 120


def compiled_size(kerning: Kerning, roles: Mapping[str, Role]) -> int:
    """In bytes. As ufo2ft builds it: a matrix of classes for each script, and every other entry spelled out."""
    scripts = {
        key: {roles[name].script for name in kerning.members(key) if name in roles}
        for keys in kerning.partners
        for key in keys
    }
    classes: dict[str, tuple[set[str], set[str]]] = {}
    rows: dict[str, set[str]] = {}
    for entry in kerning.entries:
        if all(map(is_group, entry)):
            for script in (scripts[entry[0]] | scripts[entry[1]]) - {COMMON} or {COMMON}:
                if all(scripts[key] & {script, COMMON} for key in entry):
                    for position in POSITIONS:
                        classes.setdefault(script, (set(), set()))[position].add(entry[position])
        else:
            for first in kerning.members(entry[0]):
                rows.setdefault(first, set()).update(kerning.members(entry[1]))
    cells = sum(len(firsts) * (len(seconds) + 1) for firsts, seconds in classes.values())
    members = sum(len(kerning.members(key)) for keys in kerning.partners for key in keys if is_group(key))
    pairs = sum(map(len, rows.values()))
    size = PER_CLASS_CELL * cells + PER_CLASS_MEMBER * members + PER_GLYPH_PAIR * pairs + PER_FIRST_GLYPH * len(rows)
    return size + HEADERS if kerning.entries else 0

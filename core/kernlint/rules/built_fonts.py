"""Finds a source's master, and its glyphs, in the fonts that were built from it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

from kernlint.errors import FontError, KernlintError
from kernlint.font.family import Family
from kernlint.font.master import Master
from kernlint.formats.opening import open_family

SAME_WIDTHS = 0.9  # the share of characters whose widths must agree


@lru_cache(maxsize=8)
def open_built(path: str) -> Family:
    try:
        family = open_family(Path(path))
        if family.members[0].source:
            raise FontError("--built takes a compiled font, not a source")
    except FontError as error:
        raise KernlintError(f"{path}: {error}") from error
    return family


def built_masters(source: Master, paths: Sequence[str], alone: bool) -> Iterator[tuple[str, Master]]:
    """A master is recognised by its widths. A font with one master is always compared with a build that has one."""
    for path in paths:
        members = open_built(path).members
        scored = [
            (_agreement(source, built), built.name == source.name, built) for built in (m.master() for m in members)
        ]
        agreement, _, best = max(scored, key=lambda score: score[:2])
        if agreement >= SAME_WIDTHS or (alone and len(members) == len(paths) == 1):
            yield path, best


def built_names(source: Master, built: Master) -> dict[str, str]:
    """A build may rename glyphs; code points and suffixes survive."""
    names = {name: built.cmap[character] for character, name in source.cmap.items() if character in built.cmap}
    for name, glyph in source.glyphs.items():
        stem, dot, suffix = name.partition(".")
        renamed = "_".join(names.get(part, part) for part in stem.split("_")) + dot + suffix
        if (
            glyph.exported
            and name not in names
            and (found := next((x for x in (name, renamed) if x in built.glyphs), None))
        ):
            names[name] = found
    return names


def _agreement(source: Master, built: Master) -> float:
    scale = source.units_per_em / built.units_per_em
    shared = [(name, built.cmap[character]) for character, name in source.cmap.items() if character in built.cmap]
    same = [abs(source.glyphs[own].advance - built.glyphs[other].advance * scale) <= 1 for own, other in shared]
    return sum(same) / max(len(same), 1)

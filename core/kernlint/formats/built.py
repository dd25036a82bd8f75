"""Finds a source's master, and its glyphs, in the fonts that were built from it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path

from kernlint.errors import FontError, KernlintError
from kernlint.font.family import Build, Family, Member
from kernlint.font.master import Master
from kernlint.formats.opening import open_family

SAME_WIDTHS = 0.9  # the share of characters whose widths must agree
ADVICE = "give a build of a master as it is now"


@lru_cache(maxsize=8)
def open_built(path: str) -> Family:
    try:
        family = open_family(Path(path))
        if family.members[0].source:
            raise FontError("--built takes a compiled font, not a source")
    except FontError as error:
        raise KernlintError(f"{path}: {error}") from error
    return family


def built_masters(source: Master, paths: Sequence[str]) -> Iterator[tuple[str, Master]]:
    """A master is recognised by its widths, and among equals by its name."""
    for path in paths:
        masters = map(_loaded, open_built(path).members)
        best = max(masters, key=lambda built: (width_agreement(source, built), built.name == source.name))
        if width_agreement(source, best) >= SAME_WIDTHS:
            yield path, best


def builds_of(source: Master, paths: Sequence[str]) -> list[Build]:
    builds = [Build(Path(path).name, built, built_names(source, built)) for path, built in built_masters(source, paths)]
    if not builds:
        source.note("no built font has this master's widths, so it was not compared with a build")
    return builds


def refuse_unmatched(families: Iterable[Family], paths: Sequence[str], wanted: str | None) -> None:
    """Each built font must hold some master of the run's fonts, and at least one a master that is `wanted`."""
    unmatched, compared = list(paths), False
    for family in families if paths else ():
        chosen = family.choose(wanted)
        for member in [*chosen, *(other for other in family.members if other not in chosen)]:
            matched = {path for path, _ in built_masters(member.master(), paths)}
            unmatched = [path for path in unmatched if path not in matched]
            compared |= bool(matched) and member in chosen
            if compared and not unmatched:
                return
    if unmatched:
        raise KernlintError(f"{unmatched[0]}: its widths match no master, so it cannot be compared; {ADVICE}")
    if paths:
        raise KernlintError(f"{paths[0]}: its widths are not those of master {wanted}; {ADVICE}")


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


@lru_cache(maxsize=32)
def _loaded(member: Member) -> Master:
    return member.master()


def width_agreement(source: Master, built: Master) -> float:
    scale = source.units_per_em / built.units_per_em
    shared = [(name, built.cmap[character]) for character, name in source.cmap.items() if character in built.cmap]
    same = [abs(source.glyphs[own].advance - built.glyphs[other].advance * scale) <= 1 for own, other in shared]
    return sum(same) / max(len(same), 1)

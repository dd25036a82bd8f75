"""Makes a family of the masters that an editor has open, with the help of the files that they were saved in."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from pathlib import Path

from kernlint.errors import FontError, reading
from kernlint.font.family import Family, Member, distinct_names
from kernlint.font.master import Glyph, Master
from kernlint.formats.glyphs.reader import GlyphsSpace
from kernlint.formats.snapshot import Data, read_glyph, read_master
from kernlint.formats.ufo.designspace import (
    build_settings,
    design_space_of,
    open_designspace,
    read_document,
    source_path,
)
from kernlint.measure.font import MeasuredFont

NOT_PLACED = "no designspace holds the open fonts, so only their groups were compared with each other"


@dataclass
class OpenMaster:
    data: Data
    earlier: "OpenMaster | None" = None
    glyphs: dict[str, Glyph] = field(default_factory=dict)
    font: MeasuredFont | None = None

    def __post_init__(self) -> None:
        earlier, self.earlier = self.earlier, None
        location = self.data.get("location", {})
        earlier = earlier if earlier and earlier.data.get("location", {}) == location else None
        for name, data in self.data["glyphs"].items():
            same = earlier and earlier.data["glyphs"].get(name) is data
            self.glyphs[name] = earlier.glyphs[name] if earlier and same else read_glyph(name, data, location)
        self.font = earlier.font if earlier else None

    @cached_property
    def master(self) -> Master:
        return read_master(self.data, self.glyphs)

    @property
    def source(self) -> Path | None:
        return Path(self.data["source"]) if "source" in self.data else None


def open_family_of(masters: Mapping[str, OpenMaster]) -> tuple[Family, dict[str, Member]]:
    """With the member for each of the editor's keys."""
    names = distinct_names([own.data["name"] for own in masters.values()])
    members = {
        key: Member(name, partial(getattr, own, "master"), own.data.get("location", {}), source=own.source)
        for name, (key, own) in zip(names, masters.items(), strict=True)
    }
    if len(members) < 2:
        return Family(list(members.values())), members
    if all(member.location for member in members.values()):
        masters_open = list(members.values())
        file = masters_open[0].source
        is_saved = file and "glyphs" in file.suffix.lower() and file.exists()
        space = GlyphsSpace(file, edited=masters_open) if file and is_saved else None
        return Family(masters_open, design_space=space), members
    with suppress(FontError):
        if path := _designspace_of(masters.values()):
            return _in_designspace(path, masters, members)
    return Family(list(members.values()), [NOT_PLACED]), members


def _designspace_of(masters: Iterable[OpenMaster]) -> Path | None:
    """Of those that are open or lie near, the one that holds most of the fonts, at least two, and least else."""
    ufos = {own.source.resolve() for own in masters if own.source}
    named = {Path(path) for own in masters for path in own.data.get("designspaces", ())}
    near = {path for ufo in ufos for folder in ufo.parents[:3] for path in folder.glob("*.designspace")}
    merits: dict[Path, tuple[int, bool, int, int]] = {}
    for path in sorted(named | near):
        with suppress(FontError), reading():
            sources = {source_path(path, source).resolve() for source in read_document(path).sources}
            merits[path] = len(sources & ufos), path in named, -len(sources), -len(path.name)
    return max((path for path in merits if merits[path][0] > 1), key=merits.__getitem__, default=None)


def _in_designspace(
    path: Path, masters: Mapping[str, OpenMaster], members: Mapping[str, Member]
) -> tuple[Family, dict[str, Member]]:
    """Masters that are not open are read from their files. An open font that is no master of it stands alone."""
    saved, document = open_designspace(path), read_document(path)
    places = {member.source.resolve(): member for member in saved.members if member.source}
    placed = {}
    for number, (key, member) in enumerate(members.items()):
        if member.source and (own := places.get(file := member.source.resolve())):
            load = partial(read_master, masters[key].data, masters[key].glyphs, *build_settings(document))
            placed[key] = places[file] = replace(own, load=cache(load), load_kerning=None)
        else:
            placed[key] = replace(member, branch=(-1, number))
    everything = list(dict.fromkeys([*places.values(), *placed.values()]))
    return Family(everything, design_space=design_space_of(path, document, list(places.values()))), placed

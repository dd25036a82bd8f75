"""Reads a .fontra folder's masters."""

from functools import cache, cached_property, partial
from pathlib import Path

from kernlint.errors import reading
from kernlint.font.family import Family, Member
from kernlint.font.kerning import Kerning
from kernlint.font.master import Glyph, Master
from kernlint.font.roles import assign_roles
from kernlint.formats.features.code import FeatureCode
from kernlint.formats.fontra import kerning
from kernlint.formats.fontra.folder import Folder, Place
from kernlint.formats.fontra.glyph import read_drawing
from kernlint.formats.interpolating import Interpolator, Pole
from kernlint.formats.mixing import mixed_glyph
from kernlint.formats.source import Source, build_master
from kernlint.wording import some

NO_SOURCES = "the font lists no sources, so only its default location was checked; add them under Font Info in Fontra"


def open_fontra(path: Path) -> Family:
    return _Font(Folder(path, lambda file: file.read_bytes() if file.exists() else None)).family()


class _Font:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._discrete = [axis.name for axis in folder.designspace.axes if hasattr(axis, "values")]
        self._interpolator = Interpolator(folder.designspace, lambda _: self._poles())
        self._kernings = cache(self._read_kernings)

    def family(self) -> Family:
        folder, members = self._folder, []
        for name, identifier in folder.masters.items():
            location = folder.location(folder.place_of(identifier))
            branch = tuple(location.pop(axis) for axis in self._discrete)
            load, kernings = partial(self._master, name), partial(self._kernings, identifier)
            members.append(Member(name, load, location, branch, folder.path, kernings))
        sparse = [source.get("name", "") for source in folder.sources.values() if source.get("isSparse")]
        notes = [f"sparse sources have no kerning of their own and were not checked: {some(sparse)}"] if sparse else []
        if folder.designspace.axes and not folder.data.get("sources"):
            notes.append(NO_SOURCES)
        return Family(members, notes, design_space=self._interpolator if folder.designspace.axes else None)

    def _master(self, name: str) -> Master:
        folder, identifier = self._folder, self._folder.masters[name]
        with reading():
            source, place = folder.sources[identifier], folder.place_of(identifier)
            glyphs = {x: glyph for x, own in self._drawings.items() if (glyph := self._glyph_at(own, place))}
            absent = [glyph for glyph in folder.unicodes if glyph not in glyphs]
            info = {
                "familyName": folder.data.get("fontInfo", {}).get("familyName"),
                "unitsPerEm": folder.data.get("unitsPerEm", 1000),
                "capHeight": source.get("lineMetricsHorizontalLayout", {}).get("capHeight", {}).get("value"),
                "italicAngle": source.get("italicAngle"),
            }
            notes = [f"glyphs with no drawing for this master were skipped: {some(absent)}"] if absent else []
            (ltr, rtl), features = (
                self._kernings(identifier),
                FeatureCode(folder.feature_code, folder.path.absolute().parent),
            )
            return build_master(Source(name, glyphs, ltr, info, {}, features, notes, rtl))

    @cached_property
    def _drawings(self) -> dict[str, dict[Place, Glyph]]:
        folder = self._folder
        return {
            name: {
                place: read_drawing(name, glyph["layers"][layer]["glyph"], folder.unicodes[name])
                for place, layer in folder.layer_names(glyph).items()
            }
            for name, glyph in folder.glyphs.items()
        }

    def _glyph_at(self, drawings: dict[Place, Glyph], place: Place) -> Glyph | None:
        """A glyph need not be drawn in every source."""
        if place in drawings or len(drawings) < 2:
            return drawings.get(place) or next(iter(drawings.values()), None)
        locations = {x: self._folder.location(x) for x in (place, *drawings)}
        branch = [x for x in drawings if all(locations[x][axis] == locations[place][axis] for axis in self._discrete)]
        if len(branch) < 2:
            return drawings[branch[0]] if branch else None
        weights = self._interpolator.weights([locations[x] for x in branch], locations[place])
        mix = [(weight, drawings[x]) for x, weight in zip(branch, weights, strict=True) if weight]
        return mixed_glyph(drawings[branch[0]], mix)

    def _read_kernings(self, identifier: str) -> tuple[Kerning, Kerning]:
        table, rtl_glyphs = self._table, self._rtl_glyphs
        with reading(kerning.FILE):
            ltr, rtl = table.kernings(identifier, rtl_glyphs)
        return ltr, rtl if rtl_glyphs else ltr

    @cached_property
    def _table(self) -> kerning.KerningFile:
        return self._folder.kerning_file()

    @cached_property
    def _rtl_glyphs(self) -> set[str]:
        glyphs = {name: Glyph(1, codes, lambda _: None) for name, codes in self._folder.unicodes.items()}
        return {name for name, role in assign_roles(glyphs, ()).items() if role.rtl}

    def _poles(self) -> list[Pole]:
        folder = self._folder
        masters = {folder.place_of(identifier): self._master(name) for name, identifier in folder.masters.items()}
        between: dict[Place, dict[str, Glyph]] = {}
        for name, drawings in self._drawings.items():
            for place in drawings.keys() - masters.keys():
                between.setdefault(place, {})[name] = drawings[place]
        poles = [Pole(folder.location(place), master.glyphs, master) for place, master in masters.items()]
        return poles + [Pole(folder.location(place), glyphs) for place, glyphs in between.items()]

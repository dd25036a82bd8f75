"""Reads a designspace's full masters."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from fontTools.designspaceLib import DesignSpaceDocument

from kernlint.errors import FontError, reading
from kernlint.font.family import Family, Member, distinct_names
from kernlint.formats.interpolating import Interpolator, Pole
from kernlint.formats.package import parse_file
from kernlint.formats.source import CATEGORIES, SKIP_EXPORT
from kernlint.formats.ufo.reader import open_ufo, read_layer
from kernlint.wording import some

DEFAULT_LAYERS = (None, "public.default", "foreground")


def read_document(path: Path) -> Any:
    document = parse_file("", path.read_bytes(), DesignSpaceDocument.fromstring)
    if not document.sources:
        raise FontError("the designspace has no sources")
    return document


def source_path(designspace: Path, source: Any) -> Path:
    return designspace.parent / (source.filename or "").replace("\\", "/")


def open_designspace(path: Path) -> Family:
    document = read_document(path)
    for source in document.sources:
        if not source.filename or not source_path(path, source).exists():
            raise FontError(f"{_line_of(path, source.filename)}the source {source.filename or source.name} is missing")
    full = [source for source in document.sources if source.layerName in DEFAULT_LAYERS]
    members = [_member(path, document, source) for source in {source.filename: source for source in full}.values()]
    notes = []
    if layers := len(document.sources) - len(full):
        notes.append(f"layer sources have no kerning of their own and were not checked: {layers} of them")
    if not members:
        raise FontError("the designspace has only layer sources")

    kerned_branches = {member.branch for member in members if member.kernings[0].entries}
    default = {axis.name: axis.map_forward(axis.default) for axis in document.axes if not hasattr(axis, "values")}
    unkerned = [
        m for m in members if m.branch in kerned_branches and not m.kernings[0].entries and m.location != default
    ]
    if unkerned:
        skipped = some([member.name for member in unkerned])
        notes.append(f"sources without kerning take it from their neighbours and were not checked: {skipped}")
    members = [member for member in members if member not in unkerned]
    names = distinct_names([member.name for member in members])
    members = [m if m.name == name else replace(m, name=name) for m, name in zip(members, names, strict=True)]
    space = design_space_of(path, document, members)
    return Family(members, notes, tuple(source_path(path, source) for source in document.sources), space)


def design_space_of(path: Path, document: Any, members: list[Member]) -> Interpolator | None:
    return Interpolator(document, lambda _: _poles(path, document, members)) if document.axes else None


def _poles(path: Path, document: Any, members: list[Member]) -> list[Pole]:
    by_file, poles = {member.source: member for member in members}, []
    for source in document.sources:
        file, location = source_path(path, source), source.getFullDesignLocation(document)
        if source.layerName in DEFAULT_LAYERS and file in by_file:
            poles.append(Pole(location, (master := by_file[file].master()).glyphs, master))
        else:
            with reading(source.filename):
                poles.append(Pole(location, read_layer(file, source.layerName)))
    return poles


def build_settings(document: Any) -> tuple[dict[str, Any], frozenset[str]]:
    """The keys that it puts in the place of its UFOs' own, and the glyphs that its rules bring in."""
    # A build ignores the UFOs' own lists, even if the designspace has none.
    lib = {SKIP_EXPORT: document.lib.get(SKIP_EXPORT, [])}
    if document.lib.get(CATEGORIES):
        lib[CATEGORIES] = document.lib[CATEGORIES]
    return lib, frozenset(target for rule in document.rules for _, target in rule.subs)


def _member(path: Path, document: Any, source: Any) -> Member:
    lib, switched_in = build_settings(document)
    member = open_ufo(source_path(path, source), source.styleName, lib, source.filename, switched_in)
    place = source.getFullDesignLocation(document)
    discrete = [axis.name for axis in document.axes if hasattr(axis, "values")]
    location = {axis: value for axis, value in place.items() if axis not in discrete}
    return replace(member, location=location, branch=tuple(place[axis] for axis in discrete))


def _line_of(path: Path, text: str | None) -> str:
    before, found, _ = path.read_bytes().partition(f'"{text}"'.encode())
    return f"line {len(before.splitlines())}: " if found else ""

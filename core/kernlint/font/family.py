"""The masters in one font file, each read only when it is needed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from kernlint.errors import FontError
from kernlint.font.kerning import Kerning
from kernlint.font.master import Master


@dataclass(frozen=True, eq=False)
class Member:
    name: str
    load: Callable[[], Master]
    location: Mapping[str, float] = field(default_factory=dict)
    """On the axes along which masters interpolate."""
    branch: tuple[float, ...] = ()
    """Its place on discrete axes. Masters of different branches do not interpolate."""
    source: Path | None = None
    """The UFO or Glyphs file that holds it."""
    load_kerning: Callable[[], tuple[Kerning, Kerning]] | None = None
    """A shortcut to the kerning alone, for formats whose glyphs are slow to read."""

    def master(self) -> Master:
        return replace(self.load(), name=self.name)

    @cached_property
    def kernings(self) -> tuple[Kerning, Kerning]:
        """Left to right, and right to left."""
        if self.load_kerning:
            return self.load_kerning()
        master = self.load()
        return master.kerning_for(False), master.kerning_for(True)


class Build(NamedTuple):
    """A source's master in a font that was built from it."""

    file_name: str
    master: Master
    names: Mapping[str, str]
    """What the source's glyphs are called there."""


class DesignSpace(Protocol):
    """What lies between a family's masters."""

    def instance(self, wanted: str) -> Member:
        """A named instance, or a location such as wght=700,wdth=75."""

    def user_location(self, location: Mapping[str, float]) -> dict[str, float]:
        """A member's kind of location, by the axes' tags and in the values that a user gives."""


@dataclass(frozen=True, eq=False)
class Family:
    members: list[Member]
    notes: list[str] = field(default_factory=list)
    sources: tuple[Path, ...] = ()
    """All the UFOs of a designspace, sparse ones too."""
    design_space: DesignSpace | None = None
    path: Path | None = None
    document: dict[str, Any] | None = None
    """A Glyphs file as it was parsed, which its editor needs too."""

    def home(self, member: Member) -> Path | None:
        """The file that holds the master, beside which its accepted findings are kept."""
        return member.source or self.path

    def name_at_home(self, member: Member) -> str:
        """Empty for a UFO, so that it does not matter which designspace, if any, names it."""
        return "" if (home := self.home(member)) and home.suffix.lower() in (".ufo", ".ufoz") else member.name

    def choose(self, wanted: str | None) -> list[Member]:
        if wanted is None:
            return self.members
        for fold in (str, str.casefold):
            if named := [member for member in self.members if fold(member.name) == fold(wanted)]:
                return named
        if self.design_space:
            return [self.design_space.instance(wanted)]
        names = ", ".join(member.name for member in self.members)
        raise FontError("; ".join([f"no master named {wanted!r}; choose from {names}", *self.notes]))

    def siblings(self, member: Member) -> list[Member]:
        """The other masters that this one interpolates with."""
        if member not in self.members:
            return []
        return [other for other in self.members if other is not member and other.branch == member.branch]

    def next_along_axes(self, member: Member) -> list[Member]:
        """The nearest master further along each axis, so that the way between two neighbours is gone once."""
        nearest = []
        for axis, value in member.location.items():
            ahead = [x for x in self.siblings(member) if x.location.get(axis, value) > value]
            in_line = [x for x in ahead if {**x.location, axis: value} == member.location]
            nearest += sorted(in_line, key=lambda other: other.location[axis])[:1]
        return nearest


def distinct_names(names: list[str]) -> list[str]:
    """A repeated name gets a number, so that each master can be chosen and its findings told apart."""
    return [name if name not in names[:at] else f"{name} {names[:at].count(name) + 1}" for at, name in enumerate(names)]

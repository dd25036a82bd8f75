"""A font as it was at a git revision."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from kernlint.errors import FontError
from kernlint.formats.git import Revision
from kernlint.formats.renames import former_name


def extract(font: Path, since: str, into: Path) -> Path | None:
    """Writes the font, its sources and all feature files under `into`. None if it did not exist then."""
    font = font.resolve()
    revision = Revision(font.parent, since)
    checkout = Checkout(revision, into.resolve())
    old = checkout.root / font.relative_to(revision.root)
    checkout.add([old])
    if not old.exists():
        if not (name := former_name(font, revision)):
            return None
        checkout.add([old := checkout.root / name])
    features = [checkout.root / name for name in (*revision.files, *revision.links) if name.endswith(".fea")]
    checkout.add([*features, *_sources(old)])
    return old


class Checkout:
    """Part of a revision. All its links are there from the start, so that paths resolve as they did then."""

    def __init__(self, revision: Revision, root: Path) -> None:
        self._revision, self.root = revision, root
        self._added: set[Path] = set()
        for name, spelled in revision.read(revision.links).items():
            target = Path(os.path.normpath((revision.root / name).parent / os.fsdecode(spelled)))
            # What lies outside the repository has no history, and is taken as it is now.
            if target.is_relative_to(revision.root):
                target = root / target.relative_to(revision.root)
            self._place(name).symlink_to(target)

    def add(self, paths: Iterable[Path]) -> None:
        """Writes these files and folders, and whatever the links in them lead to."""
        real = {Path(os.path.realpath(path)) for path in paths} - self._added
        self._added |= real
        wanted = tuple(f"{path.relative_to(self.root).as_posix()}/" for path in real if self.root in path.parents)
        if not wanted:
            return

        def among(names: Iterable[str]) -> list[str]:
            return [name for name in names if f"{name}/".startswith(wanted) and ".ufo/glyphs." not in name.lower()]

        for name, data in self._revision.read(among(self._revision.files)).items():
            self._place(name).write_bytes(data)
        self.add(self.root / name for name in among(self._revision.links))

    def _place(self, name: str) -> Path:
        path = self.root / name
        # Names that differ only in case could otherwise lead through a link, out of the checkout.
        if self._revision.links and Path(os.path.realpath(path)) != path:
            raise FontError(f"at {self._revision.name}, {name} clashes with a link")
        path.parent.mkdir(parents=True, exist_ok=True)
        return path


def _sources(font: Path) -> list[Path]:
    if font.suffix.lower() == ".designspace":
        from kernlint.formats.ufo.designspace import read_document, source_path

        with suppress(FontError):  # the check will say that the old font could not be read
            return [source_path(font, source) for source in read_document(font).sources]
    return []

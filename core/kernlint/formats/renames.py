"""The name that a font had at a git revision, before it was moved or renamed."""

import os
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path, PurePosixPath

from kernlint.formats.git import Revision

LEAST_LIKENESS = 0.5  # as git's own


def former_name(font: Path, revision: Revision) -> str | None:
    """Of the fonts of its kind that have gone since, the most like it.

    Git pairs single files, and cannot tell apart those that a family's masters have in common.
    """
    gone = _gone_fonts(revision, font.suffix.lower())
    if not gone:
        return None
    present = _line_pairs(
        file.read_bytes() for file in (font.glob("*.plist") if font.is_dir() else [font]) if file.is_file()
    )
    likeness = {}
    for name, files in gone.items():
        old = _line_pairs(revision.read(files).values())
        likeness[name] = 2 * len(old & present) / max(len(old) + len(present), 1)
    best = max(likeness, key=lambda name: (likeness[name], PurePosixPath(name).name == font.name))
    return best if likeness[best] >= LEAST_LIKENESS else None


def _gone_fonts(revision: Revision, suffix: str) -> dict[str, list[str]]:
    """Each with the files to know it by: itself, or a package's own property lists."""
    fonts: dict[str, list[str]] = {}
    for name in revision.files if suffix else ():
        folder = name.rpartition("/")[0]
        if name.lower().endswith(suffix):
            fonts[name] = [name]
        elif folder.lower().endswith(suffix) and name.endswith(".plist"):
            fonts.setdefault(folder, []).append(name)
    return {font: files for font, files in fonts.items() if not any(_remains(revision.root / x) for x in files)}


def _remains(file: Path) -> bool:
    """A link left at the old name does not count."""
    return file.exists() and Path(os.path.realpath(file)) == file


def _line_pairs(files: Iterable[bytes]) -> set[int]:
    """Masters share most single lines, but not a key's line with its value's."""
    return {hash(pair) for data in files for pair in pairwise([b"", *data.splitlines()])}

"""Finds the fonts in a folder."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from kernlint.errors import FontError
from kernlint.formats.suffixes import COMPILED_SUFFIXES, FONT_SUFFIXES
from kernlint.wording import count

# Tools' own folders, and the UFOs that fontmake writes on its way to a binary.
SKIPPED_FOLDERS = {"node_modules", "__pycache__", "__MACOSX", "master_ufo", "instance_ufo", "instance_ufos"}


@dataclass
class Found:
    paths: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def enclosing_fonts(paths: Sequence[str]) -> list[str]:
    """A file inside a UFO or a Glyphs package, as a commit hook passes it, stands for that font."""
    fonts = []
    for path in paths:
        package = next(
            (x for x in reversed(Path(path).parents) if x.suffix.lower() in (".ufo", ".glyphspackage")), None
        )
        if package is None or ".." in Path(path).relative_to(package).parts:
            fonts.append(path)
        elif str(package) not in fonts:
            fonts.append(str(package))
    return fonts


def is_folder_of_fonts(path: str) -> bool:
    folder = Path(path)
    return folder.is_dir() and folder.suffix.lower() not in FONT_SUFFIXES and not (folder / "metainfo.plist").exists()


def find_fonts(folder: str) -> Found:
    """Designspaces come first, the largest leading, so that a shared UFO is checked with most of its family."""
    paths = []
    for parent, folders, files in os.walk(folder):
        for name in sorted(folders + files):
            is_font = (
                Path(name).suffix.lower() in FONT_SUFFIXES and not name.startswith(".") and "(Autosaved)" not in name
            )
            if is_font:
                paths.append(os.path.normpath(os.path.join(parent, name)))
            skipped = name.startswith(".") or name in SKIPPED_FOLDERS or os.path.exists(f"{parent}/{name}/pyvenv.cfg")
            if name in folders and (is_font or skipped):
                folders.remove(name)
    if not paths:
        raise FontError("no fonts in this folder")
    sources = [Path(path) for path in paths if not _is_compiled(path)]
    builds = {
        path
        for path in filter(_is_compiled, paths)
        if any(_family(source) == _family(Path(path)) and source.parent != Path(path).parent for source in sources)
    }
    notes = [f"{count(len(builds), 'compiled font')} built from these sources not checked; name them to check them"]
    kept = sorted((path for path in paths if path not in builds), key=lambda path: (-_source_count(path), path))
    return Found(kept, notes if builds else [])


def _is_compiled(path: str) -> bool:
    return Path(path).suffix.lower() in COMPILED_SUFFIXES


def _family(path: Path) -> str:
    return re.split(r"[-\[_]", path.stem.replace(" ", ""))[0].lower()


def _source_count(path: str) -> int:
    is_designspace = path.lower().endswith(".designspace") and os.access(path, os.R_OK) and os.path.isfile(path)
    return Path(path).read_bytes().count(b"<source ") if is_designspace else 0

"""Finds the fonts in a folder."""

import errno
import os
import re
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from kernlint.errors import FontError
from kernlint.formats.suffixes import COMPILED_SUFFIXES, FONT_SUFFIXES
from kernlint.wording import count, printable

# Tools' own folders, and the UFOs that fontmake writes on its way to a binary.
SKIPPED_FOLDERS = {"node_modules", "__pycache__", "__MACOSX", "master_ufo", "instance_ufo", "instance_ufos"}


@dataclass
class Found:
    paths: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    unreadable: dict[str, str] = field(default_factory=dict)
    """Folders that could not be searched, and why."""


def enclosing_fonts(paths: Sequence[str]) -> list[str]:
    """A file inside a font that is a folder, as a commit hook passes it, stands for that font."""
    fonts = []
    for path in paths:
        package = next(
            (x for x in reversed(Path(path).parents) if x.suffix.lower() in (".ufo", ".glyphspackage", ".fontra")), None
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
    found = _search(folder)
    paths = found.paths
    if not paths and not found.unreadable:
        raise FontError("; ".join(["no fonts in this folder", *found.notes]))
    sources = [Path(path) for path in paths if not _is_compiled(path)]
    builds = {
        path
        for path in filter(_is_compiled, paths)
        if any(_family(source) == _family(Path(path)) and source.parent != Path(path).parent for source in sources)
    }
    notes = [f"{count(len(builds), 'compiled font')} built from these sources not checked; name them to check them"]
    kept = sorted((path for path in paths if path not in builds), key=lambda path: (-_source_count(path), path))
    return Found(kept, found.notes + (notes if builds else []), found.unreadable)


def _search(top: str) -> Found:
    """Links are followed last, so that what has two paths is found once, by its own."""
    found, seen = Found(), set[Path]()
    waiting = deque([Path(top)])
    while waiting:
        path = waiting.popleft()
        real = Path(os.path.realpath(path))
        if path.suffix.lower() == ".designspace":  # its sources are found from where the link is
            real = path.parent.resolve() / path.name
        if real in seen:
            continue
        seen.add(real)
        if _is_font(path):
            found.paths.append(str(path))
        elif path != Path(top) and _is_submodule(path):
            found.notes.append(f"{printable(str(path))} is a git submodule, and was not searched; name it to check it")
        elif real in Path(top).resolve().parents:
            found.notes.append(f"{printable(str(path))} links to a folder above, and was not followed")
        else:
            try:
                for entry in _entries(path):
                    (waiting.append if entry.is_symlink() else waiting.appendleft)(path / entry.name)
            except NotADirectoryError:
                pass  # a link to some other file
            except OSError as error:
                if error.errno in (errno.ENOENT, errno.ELOOP):
                    found.notes.append(f"{printable(str(path))} is a broken link, and was not checked")
                else:
                    found.unreadable[str(path)] = str(error.strerror)
    return found


def _entries(folder: Path) -> list[os.DirEntry[str]]:
    """Those that are fonts, or may lead to some."""
    with os.scandir(folder) as entries:
        return [
            entry
            for entry in sorted(entries, key=lambda entry: entry.name)
            if (entry.is_symlink() or entry.is_dir() or _is_font(Path(entry))) and not _is_skipped(entry)
        ]


def _is_skipped(entry: os.DirEntry[str]) -> bool:
    by_name = entry.name.startswith(".") or entry.name in SKIPPED_FOLDERS or "(Autosaved)" in entry.name
    return by_name or os.path.exists(f"{entry.path}/pyvenv.cfg")


def _is_submodule(folder: Path) -> bool:
    link = folder / ".git"
    return os.path.isfile(link) and os.access(link, os.R_OK) and b"/modules/" in link.read_bytes()


def _is_font(path: Path) -> bool:
    return path.suffix.lower() in FONT_SUFFIXES


def _is_compiled(path: str) -> bool:
    return Path(path).suffix.lower() in COMPILED_SUFFIXES


def _family(path: Path) -> str:
    return re.split(r"[-\[_]", path.stem.replace(" ", ""))[0].lower()


def _source_count(path: str) -> int:
    is_designspace = path.lower().endswith(".designspace") and os.access(path, os.R_OK) and os.path.isfile(path)
    return Path(path).read_bytes().count(b"<source ") if is_designspace else 0

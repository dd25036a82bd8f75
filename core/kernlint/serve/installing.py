"""Puts the panel into an editor's folder, and takes it out again. Files that are not kernlint's are never touched."""

import io
import os
import plistlib
import sys
import time
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

from kernlint.edit.staging import write_whole
from kernlint.errors import KernlintError

MARK = "Written by kernlint install"
TITLE = "Check These Pairs"
# Editors run or list every .py file in their folders, so the panel's modules go into one archive.
ARCHIVE = "kernlint-panel.zip"
FIRST_NAME_IN_ZIP = 30  # bytes from the start
SCRIPT = """# MenuTitle: {title}
# {mark}; run that again rather than editing this file.
import sys

if {archive!r} not in sys.path:
    sys.path.insert(0, {archive!r})
from kernlint_plugin.editors.{editor} import start

start({engine!r})
"""
WHERE_NEXT = {
    "glyphs": f"In Glyphs, reload the scripts and choose Script > {TITLE}. It needs the Python and vanilla modules.",
    "robofont": f"Restart RoboFont and choose Extensions > kernlint > {TITLE}.",
    "fontforge": f"Restart FontForge and choose Tools > {TITLE}.",
}


def install(editor: str) -> list[str]:
    planned = {path: data for folder in _folders(editor) for path, data in _files(editor, folder).items()}
    for path, data in planned.items():
        if os.path.lexists(path) and not _is_ours(path, data):
            raise KernlintError(f"{path} is not kernlint's own, so nothing was installed; move it away first")
    for path, data in reversed(planned.items()):  # a file is there before the one that names it
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, data)
        except OSError as error:
            raise KernlintError(f"{path}: {error.strerror}") from error
    return [*(f"Wrote {path}" for path in planned), WHERE_NEXT[editor]]


def remove(editor: str) -> list[str]:
    told = []
    for folder in _folders(editor):
        for path in (path for path, data in _files(editor, folder).items() if _is_ours(path, data)):
            path.unlink()
            told.append(f"Removed {path}")
            for parent in path.parents[: len(path.relative_to(folder).parts) - 1]:
                with suppress(OSError):  # it holds something else
                    parent.rmdir()
    return told or ["kernlint's panel was not installed there."]


def _folders(editor: str) -> list[Path]:
    support = Path.home() / "Library" / "Application Support"
    if editor == "fontforge" and sys.platform == "win32":
        return [Path(os.environ["APPDATA"]) / "FontForge" / "python"]
    if editor == "fontforge":
        return [Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config") / "fontforge" / "python"]
    homes = [support / name for name in (("Glyphs 3", "Glyphs 4") if editor == "glyphs" else ("RoboFont",))]
    if not any(home.is_dir() for home in homes):
        raise KernlintError(
            f"there is no {' or '.join(map(str, homes))}; start the editor once, and it makes that folder"
        )
    return [home / ("Scripts" if editor == "glyphs" else "plugins") for home in homes if home.is_dir()]


def _files(editor: str, folder: Path) -> dict[Path, bytes]:
    found = {}
    if editor == "robofont":
        found[folder / "kernlint.roboFontExt" / "info.plist"] = plistlib.dumps(
            _extension_info(folder / "kernlint.roboFontExt")
        )
        folder = folder / "kernlint.roboFontExt" / "lib"
    engine = [os.path.abspath(sys.executable), "-P", "-m", "kernlint", "serve"]
    script = SCRIPT.format(title=TITLE, mark=MARK, archive=str(folder / ARCHIVE), editor=editor, engine=engine)
    return found | {folder / "kernlint_check_pairs.py": script.encode(), folder / ARCHIVE: _archive()}


def _extension_info(bundle: Path) -> dict[str, object]:
    return {
        "name": "kernlint",
        "developer": "kernlint",
        "developerURL": bundle.as_uri().replace("file://", "file://localhost", 1),  # the loader wants a host
        "timeStamp": time.time(),
        "version": version("kernlint"),
        "addToMenu": [{"path": "kernlint_check_pairs.py", "preferredName": TITLE, "shortKey": ""}],
        "requiresVersionMajor": "4",
        "requiresVersionMinor": "0",
        "com.kernlint.origin": MARK,
    }


def _archive() -> bytes:
    def modules(package: str) -> Iterator[tuple[str, bytes]]:
        for file in sorted(files(package).iterdir(), key=str):
            if file.name.endswith(".py"):
                yield f"{package.replace('.', '/')}/{file.name}", file.read_bytes()

    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.comment = MARK.encode()
        for name, source in (*modules("kernlint_plugin"), *modules("kernlint_plugin.editors")):
            archive.writestr(name, source)
    return data.getvalue()


def _is_ours(path: Path, planned: bytes) -> bool:
    """A file that was cut off before its mark is known by how it starts."""
    if not path.is_file() or path.is_symlink():
        return False
    data = path.read_bytes()
    is_our_archive = path.name == ARCHIVE and data.startswith(b"kernlint_plugin/", FIRST_NAME_IN_ZIP)
    return MARK.encode() in data or planned.startswith(data) or is_our_archive

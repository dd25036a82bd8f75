"""The files of a UFO, in a folder or a zip archive."""

import plistlib
import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from kernlint.errors import FontError, reading
from kernlint.formats.limits import check_unpacked_size

T = TypeVar("T")
CONFLICT_MARKER = re.compile(rb"^<{7}(?: |\r?$)", re.MULTILINE)


def parse_file(name: str, data: bytes, parser: Callable[[bytes], T]) -> T:
    with reading(name):
        if b"<<<<<<<" in data and (marker := CONFLICT_MARKER.search(data)):
            line = data.count(b"\n", 0, marker.start()) + 1
            raise FontError(f"line {line}: unresolved merge conflict")
        return parser(data)


class Package:
    def __init__(self, read: Callable[[str], bytes]) -> None:
        self._read = read

    def read(self, name: str) -> bytes | None:
        """None if there is no such file."""
        with reading(name):
            if ".." in name.split("/") or name.startswith("/") or "//" in name:
                raise FontError("lies outside the font")
            try:
                return self._read(name)
            except (FileNotFoundError, KeyError):
                return None

    def plist(self, name: str, default: T) -> T:
        """The file's value, which must be of the same type as `default`."""
        data = self.read(name)
        value: Any = default if data is None else parse_file(name, data, parse_plist)
        if not isinstance(value, type(default)):
            raise FontError(f"{name}: does not hold a {type(default).__name__}")
        return value


@lru_cache(maxsize=8)
def parse_plist(data: bytes) -> Any:
    """Not to be changed: a family's masters mostly share their lists of glyphs and groups, and an editor needs them."""
    return plistlib.loads(data, fmt=plistlib.FMT_XML)


@contextmanager
def open_package(path: Path) -> Iterator[Package]:
    if path.is_dir():

        def read(name: str) -> bytes:
            with open(f"{path}/{name}", "rb", buffering=0) as file:
                return file.read()

        yield Package(read)
        return
    with zipfile.ZipFile(path) as archive:
        check_unpacked_size(sum(member.file_size for member in archive.infolist()))
        root = archive_root(archive)
        yield Package(lambda name: archive.read(root + name))


def archive_root(archive: zipfile.ZipFile) -> str:
    roots = [name.removesuffix("metainfo.plist") for name in archive.namelist() if name.endswith("/metainfo.plist")]
    return min(roots, key=len, default="")

"""Opens a path with the reader for its format. Each reader is imported only when its format is met."""

from dataclasses import replace
from pathlib import Path

from kernlint.errors import FontError, reading
from kernlint.font.family import Family

SFNT_SIGNATURES = (b"\0\1\0\0", b"OTTO", b"true", b"wOFF", b"wOF2", b"ttcf")
ZIP_SIGNATURE = b"PK\3\4"


def open_family(path: Path) -> Family:
    return replace(_open(path), path=path)


def _open(path: Path) -> Family:
    suffix = path.suffix.lower()
    with reading():
        path.stat()
        if suffix == ".designspace":
            from kernlint.formats.ufo.designspace import open_designspace

            return open_designspace(path)
        if suffix in (".glyphs", ".glyphspackage"):
            from kernlint.formats.glyphs.reader import open_glyphs

            return open_glyphs(path)
        if suffix == ".fontra":
            from kernlint.formats.fontra.reader import open_fontra

            return open_fontra(path)
        if not path.is_dir():
            if not path.is_file():
                raise FontError("not a regular file")
            with path.open("rb") as file:
                signature = file.read(4)
            if signature in SFNT_SIGNATURES:
                from kernlint.formats.opentype.reader import open_compiled

                return open_compiled(path.read_bytes())
            if signature != ZIP_SIGNATURE:
                raise FontError("not a font that kernlint reads" if signature else "the file is empty")
        from kernlint.formats.ufo.reader import open_ufo

        return Family([open_ufo(path)])

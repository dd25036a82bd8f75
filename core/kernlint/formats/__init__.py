"""Readers that turn font files into masters. Each is imported only when its format is met."""

from pathlib import Path

from kernlint.errors import FontError, reading
from kernlint.font.master import Master

SFNT_SIGNATURES = (b"\0\1\0\0", b"OTTO", b"true", b"wOFF", b"wOF2", b"ttcf")
ZIP_SIGNATURE = b"PK\3\4"


def open_masters(path: Path, wanted: str | None = None) -> list[Master]:
    """The masters in a font file, or just the one that is `wanted`."""
    with reading():
        if not path.is_dir():
            with path.open("rb") as file:
                signature = file.read(4)
            if signature in SFNT_SIGNATURES:
                from kernlint.formats.compiled import read_compiled

                return read_compiled(path.read_bytes(), wanted)
            if signature != ZIP_SIGNATURE:
                raise FontError("not a font that kernlint reads" if signature else "the file is empty")
        from kernlint.formats.ufo import read_ufo

        master = read_ufo(path)
        if wanted not in (None, master.name):
            raise FontError(f"no master named {wanted}; the font has {master.name}")
        return [master]

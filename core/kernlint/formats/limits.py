"""Sizes above any real font, past which reading stops at once."""

from kernlint.errors import FontError

MAX_GLYPHS = 200_000
MAX_UNPACKED_BYTES = 2_000_000_000
UNITS_PER_EM = range(16, 16_385)


def check_glyph_count(glyphs: int) -> None:
    if glyphs > MAX_GLYPHS:
        raise FontError(f"{glyphs:,} glyphs are more than the limit of {MAX_GLYPHS:,}")


def check_unpacked_size(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise FontError(f"unpacks to {size:,} bytes, more than the limit of {MAX_UNPACKED_BYTES:,}")

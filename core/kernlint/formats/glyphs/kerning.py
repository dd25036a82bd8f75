"""A Glyphs master's kerning in UFO terms."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from kernlint.errors import FontError
from kernlint.font.direction import FIRST, SECOND, Pair, drawn_position
from kernlint.font.kerning import GROUP_PREFIXES, Kerning
from kernlint.formats.glyphs.document import Record
from kernlint.formats.source import build_kerning

# For the left and the right glyph of a pair as drawn: its key's prefix, and its group's attribute in formats 3 and 2.
KEY_PREFIXES = ("@MMK_L_", "@MMK_R_")
GROUP_ATTRIBUTES = (("kernRight", "rightKerningGroup"), ("kernLeft", "leftKerningGroup"))


def has_rtl_table(document: Record) -> bool:
    """From format 3 on, unless the file was converted with its right-to-left pairs still among the others."""
    if int(document.get(".formatVersion", 2)) < 3 or document.get("kerningRTL"):
        return bool(document.get("kerningRTL"))
    firsts = {key for table in document.get("kerningLTR", {}).values() for key in table}
    return not any(key.partition(".")[0].endswith(("-hb", "-ar")) for key in firsts)


def kerning_table(document: Record, rtl: bool) -> str:
    """Format 2 keeps both directions in one table."""
    return (
        "kerningRTL"
        if rtl
        else "kerning"
        if "kerning" in document or ".formatVersion" not in document
        else "kerningLTR"
    )


def read_kerning(document: Record, master_id: str, rtl: bool) -> Kerning:
    table = document.get(kerning_table(document, rtl), {}).get(master_id, {})
    groups: dict[str, list[str]] = {}
    for position, prefix in enumerate(GROUP_PREFIXES):
        new, old = GROUP_ATTRIBUTES[drawn_position(position, rtl)]
        for glyph in document["glyphs"]:
            if group := glyph.get(new) or glyph.get(old):
                groups.setdefault(prefix + group, []).append(glyph["glyphname"])
    return build_glyphs_kerning({(a, b): value for a, row in table.items() for b, value in row.items()}, groups, rtl)


def build_glyphs_kerning(stored: Mapping[Pair, str], groups: Mapping[str, Sequence[str]], rtl: bool) -> Kerning:
    def key(text: str, position: int) -> str:
        return (
            GROUP_PREFIXES[position] + text[7:]
            if text.startswith(KEY_PREFIXES[drawn_position(position, rtl)])
            else text
        )

    entries = {(key(a, FIRST), key(b, SECOND)): kerning_value(a, b, value) for (a, b), value in stored.items()}
    names = {name for entry in entries for name in entry} | groups.keys()
    stored_names = {
        name: KEY_PREFIXES[drawn_position(position, rtl)] + name.removeprefix(prefix)
        for position, prefix in enumerate(GROUP_PREFIXES)
        for name in names
        if name.startswith(prefix)
    }
    return replace(build_kerning(entries, groups), stored_names=stored_names)


def kerning_value(first: str, second: str, text: str) -> float:
    try:
        value = float(text)
    except (TypeError, ValueError):
        raise FontError(f"the kerning of {first} {second} is not a number: {text!r}") from None
    return int(value) if value.is_integer() else value

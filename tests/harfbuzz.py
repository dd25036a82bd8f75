"""HarfBuzz's own answer for the kerning of two glyphs."""

import random

import uharfbuzz as hb

from kernlint.font.roles import COMMON, Kind

PLAIN = dict.fromkeys(["liga", "clig", "calt", "ccmp", "locl", "rvrn", "rlig", "rclt"], False)


def shaper(path, location=None):
    font = hb.Font(hb.Face(path.read_bytes()))
    font.set_variations(location or {})
    return font


def shaped_kerning(font, text):
    """None if the two characters do not come out as their own glyphs."""
    buffer = hb.Buffer()
    buffer.add_str(text)
    buffer.guess_segment_properties()
    hb.shape(font, buffer, PLAIN)
    drawn = [
        font.get_nominal_glyph(ord(character)) for character in (text[::-1] if buffer.direction == "rtl" else text)
    ]
    if [info.codepoint for info in buffer.glyph_infos] != drawn:
        return None
    if hb.OTLayoutGlyphClass.MARK in map(font.face.get_layout_glyph_class, drawn):
        return None  # HarfBuzz takes a mark's width away
    left, right = buffer.glyph_positions
    return left.x_advance - font.get_glyph_h_advance(drawn[0]) + right.x_offset - left.x_offset


def differences(measured, font, samples=6000):
    """The sampled pairs on which kernlint and HarfBuzz disagree, and how many of those compared are kerned."""
    master, roles = measured.master, measured.roles
    characters = [c for c, name in master.cmap.items() if name in roles and roles[name].kind < Kind.SPACE]
    by_script = {}
    for character in characters:
        by_script.setdefault(roles[master.cmap[character]].script, []).append(character)
    common, chance = by_script.pop(COMMON, []), random.Random(0)
    wrong, kerned = {}, 0
    for own in by_script.values():
        for _ in range(samples // len(by_script)):
            text = "".join(
                chance.sample([chance.choice(own), chance.choice(chance.choice([own, own, common or own]))], 2)
            )
            pair = [master.cmap[character] for character in text]
            rtl = measured.reads_rtl(pair)
            shaped = None if rtl and any(map(str.isdecimal, text)) else shaped_kerning(font, text)
            if shaped is not None:
                kerned += shaped != 0
                value = master.kerning_for(rtl).value(*pair)
                if abs(value - shaped) > 0.5:
                    wrong[tuple(pair)] = value, shaped
    return wrong, kerned

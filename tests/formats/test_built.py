"""A build is compared by what HarfBuzz and browsers make of it."""

from itertools import product

import pytest
from fontTools.feaLib.builder import addOpenTypeFeaturesFromString
from fontTools.ttLib import TTFont, newTable
from fontTools.ttLib.tables._k_e_r_n import KernTable_format_0
from harfbuzz import shaped_kerning, shaper
from helpers import compiled, duplicate, entry, family, findings, run, sound_font

import kernlint
from kernlint.formats.built import refuse_unmatched
from kernlint.formats.opening import open_family


def with_features(font, path, code):
    built = TTFont(compiled(font, path))
    addOpenTypeFeaturesFromString(built, code)
    built.save(path)
    return path


def with_kern_table(font, path, pairs, keep_gpos=False):
    built, table = TTFont(compiled(font, path)), KernTable_format_0()
    table.coverage, table.kernTable = 1, pairs
    built["kern"] = newTable("kern")
    built["kern"].version, built["kern"].kernTables = 0, [table]
    if not keep_gpos:
        del built["GPOS"]
    built.save(path)
    return path


@pytest.mark.parametrize("flag", ["IgnoreBaseGlyphs", "IgnoreLigatures", "IgnoreMarks"])
@pytest.mark.parametrize("classes", ["", "table GDEF { GlyphClassDef [T o V], [A Y], , ; } GDEF;"])
def test_lookup_flags_skip_the_glyphs_that_harfbuzz_skips(font, tmp_path, flag, classes):
    code = f"feature kern {{ lookupflag {flag}; pos T o -90; pos Y o -80; pos [V T] [A e] -70; }} kern; {classes}"
    path = with_features(font, tmp_path / "a.ttf", code)
    master, texts = kernlint.load(path).master, ["To", "Yo", "VA", "Ve", "TA"]
    expected = [shaped_kerning(shaper(path), text) for text in texts]
    assert [master.kerning.value(*text) for text in texts] == expected
    assert master.shape_pairs(*zip(*texts, strict=True), "Latn").tolist() == expected


def test_a_build_is_judged_by_what_harfbuzz_gives(font, tmp_path):
    font.kerning = {("T", "o"): -90, ("V", "A"): -70}
    path = with_features(font, tmp_path / "a.ttf", "feature kern { pos T' -90 o; pos V' -20 A; } kern;")
    [found] = findings(font, select=["lost-in-build"], built=path)
    assert (found.pairs, found.current, found.suggested) == ((("V", "A"),), -20, -70)


def test_right_to_left_and_unencoded_pairs_are_compared(font, tmp_path):
    for name, code in {"alef-hb": 0x5D0, "bet-hb": 0x5D1, "bet-hb.alt": None}.items():
        duplicate(font, "n", name, code)
    font.features.text = "feature salt { sub bet-hb by bet-hb.alt; } salt;"
    font.kerning |= {("alef-hb", "bet-hb"): -30, ("alef-hb", "bet-hb.alt"): -40}
    path = compiled(font, tmp_path / "a.ttf")
    font.kerning["alef-hb", "bet-hb.alt"] = -60
    [found] = findings(font, select=["lost-in-build"], built=path)
    assert (found.pairs, found.current, found.rtl) == ((("alef-hb", "bet-hb.alt"),), -40, True)


def test_an_overflowed_kern_table_is_lost_in_browsers(font, tmp_path):
    real = {("T", "o"): -90, ("V", "A"): -70}
    padded = dict.fromkeys(product(list(font.keys())[:105], repeat=2), 0) | real
    assert len(padded) > 10_920
    [found] = findings(with_kern_table(font, tmp_path / "a.ttf", padded), select=["lost-in-build"])
    assert (found.severity, found.pairs, found.current, found.suggested) == ("error", tuple(real), 0, -90)
    assert findings(with_kern_table(font, tmp_path / "b.ttf", real), select=["lost-in-build"]) == []
    assert findings(with_kern_table(font, tmp_path / "c.ttf", padded, keep_gpos=True), select=["lost-in-build"]) == []
    font.kerning = real
    [found] = findings(font, select=["lost-in-build"], built=tmp_path / "a.ttf")
    assert "browsers drop the kern table of a.ttf" in found.message


def test_open_sans_loses_its_kerning_in_browsers(shared):
    [found] = findings(shared / "judge" / "reports" / "OpenSans-Regular.ttf", select=["lost-in-build"])
    assert ("T", "e") in found.pairs and found.current == 0 > found.suggested


def test_every_built_font_must_match_a_master(tmp_path):
    fonts = {weight: sound_font() for weight in (400, 700, 900)}
    for weight, font in fonts.items():
        font.kerning[entry("T", "o")] = -weight // 10
        for glyph in font:
            glyph.width += weight // 10
    regular, bold, black = (str(compiled(font, tmp_path / f"{weight}.ttf")) for weight, font in fonts.items())
    source = open_family(family(tmp_path, {weight: fonts[weight] for weight in (400, 700)}))
    refuse_unmatched([source], [regular, bold], "W700")
    refuse_unmatched([open_family(path) for path in source.sources], [regular, bold], None)
    with pytest.raises(kernlint.KernlintError, match=r"900\.ttf: its widths match no master"):
        refuse_unmatched([source], [regular, black], None)
    with pytest.raises(kernlint.KernlintError, match=r"400\.ttf: its widths are not those of master W700"):
        refuse_unmatched([source], [regular], "W700")


def test_a_built_font_that_matches_no_master_is_status_2(font, example, tmp_path):
    for glyph in font:
        glyph.width += 20
    result = run(example, "--built", compiled(font, tmp_path / "wrong.ttf"))
    assert result.exit_code == 2
    assert "wrong.ttf: its widths match no master" in result.stderr and len(result.stderr.splitlines()) == 1

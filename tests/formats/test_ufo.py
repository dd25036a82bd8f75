"""UFOs, designspaces, feature code and live fonts, tidy and untidy."""

import plistlib
import shutil
import zipfile

import defcon
import fontParts.fontshell
import pytest
import ufoLib2
from fontTools.designspaceLib import DesignSpaceDocument
from harfbuzz import differences, shaper
from helpers import (
    EXAMPLE,
    add_glyph,
    box,
    compiled,
    duplicate,
    entry,
    family,
    findings,
    report,
    run,
    saved,
    sound_font,
    summary,
)
from ufoLib2.objects import Component

import kernlint


@pytest.fixture(scope="module")
def expected():
    return summary(findings(EXAMPLE))


def notes(font):
    return " ".join(kernlint.check(font).fonts[0].notes)


@pytest.mark.parametrize("open_font", [ufoLib2.Font.open, defcon.Font, fontParts.fontshell.RFont])
def test_a_live_font_is_checked_with_its_unsaved_edits(open_font, expected):
    font = open_font(str(EXAMPLE))
    assert summary(findings(font)) == expected
    font.kerning[entry("T", "o")] = -90
    assert len(findings(font)) == len(expected) - 1


def test_a_zip_gives_the_same(tmp_path, expected):
    assert summary(findings(saved(ufoLib2.Font.open(EXAMPLE), tmp_path / "a.ufoz", structure="zip"))) == expected


def test_ufo_2_gives_the_same_under_its_own_group_names(example, expected):
    for name in ("groups.plist", "kerning.plist"):
        text = (example / name).read_text()
        (example / name).write_text(text.replace("public.kern1.", "@MMK_L_").replace("public.kern2.", "@MMK_R_"))
    (example / "metainfo.plist").write_bytes(plistlib.dumps({"formatVersion": 2}))
    found = findings(example)
    assert summary(found) == expected
    assert ("@MMK_L_T", "@MMK_R_o") in [finding.entry for finding in found]


def test_a_bom_crlf_and_an_odd_path_change_nothing(example, tmp_path, expected):
    for file in filter(lambda path: path.is_file(), example.rglob("*")):
        file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    path = f"{shutil.move(example, tmp_path / 'Ma fonte é.UFO')}/"
    assert summary(findings(path)) == expected
    assert report(path)["fonts"][0]["path"] == path


def test_other_layers_are_never_opened(example, expected):
    layers = [["public.default", "glyphs"], *([f"layer {n}", f"glyphs.absent{n}"] for n in range(222))]
    (example / "layercontents.plist").write_bytes(plistlib.dumps(layers))
    assert summary(findings(example)) == expected


def test_missing_font_info_is_noted(example, expected):
    (example / "fontinfo.plist").unlink()
    assert summary(findings(example)) == expected
    assert "no usable units per em" in notes(example)


def test_an_absent_glyph_file_is_noted(example):
    (example / "glyphs" / "acutecomb.glif").unlink()
    assert "absent and were skipped: acutecomb.glif" in notes(example)
    assert "missing components were skipped in Aacute" in notes(example)


def test_cycles_open_contours_and_shared_code_points_are_noted(font):
    font["A"].components.append(Component("Aacute"))
    pen = font["B"].getPen()
    pen.moveTo((-500, 0))
    pen.lineTo((900, 700))
    pen.endPath()
    duplicate(font, "x", "x.copy", ord("x"))
    said = notes(font)
    assert "cyclic components" in said and "open contours were ignored in B" in said and "U+0078 (x and x.copy)" in said
    assert kernlint.load(font).margin("B", "left") == 88


def test_fractional_values_and_names_of_nothing_are_checked(font):
    font.kerning[entry("T", "o")], font.kerning["ghost", "public.kern2.nobody"] = 10.5, -20
    assert [(f.pairs[0], f.current) for f in findings(font)] == [(("T", "o"), 10.5)]


def test_glyphs_that_are_not_exported_serve_only_as_components(font):
    font.lib["public.skipExportGlyphs"] = ["o"]
    measured = kernlint.load(font)
    assert "o" not in measured.profiles.names and len(measured.outlines.edges("oacute")) > 64


@pytest.mark.parametrize(
    ("file", "damage", "cause"),
    [
        (
            "kerning.plist",
            lambda text: text.replace("<dict>", "<dict>\n<<<<<<< HEAD", 1),
            "kerning.plist: line 5: unresolved merge",
        ),
        ("groups.plist", lambda text: text[:900], "groups.plist: damaged or truncated (unclosed token: line"),
        ("glyphs/a.glif", lambda text: text[:200], "glyphs/a.glif: damaged or truncated"),
        (
            "glyphs/a.glif",
            lambda text: text.replace(' x="', ' x="nan" z="', 1),
            "glyph a has a coordinate that is not a number",
        ),
        ("kerning.plist", lambda text: text.replace("<integer>-25</integer>", "<string>x</string>", 1), "not a number"),
        ("glyphs/contents.plist", lambda text: text.replace(">a.glif", ">../../a.glif"), "outside the font"),
        ("metainfo.plist", lambda text: text.replace(">3<", ">9<"), "UFO format 9 is not supported"),
    ],
)
def test_damage_is_named_on_one_line(example, file, damage, cause):
    (example / file).write_text(damage((example / file).read_text()))
    result = run(example)
    assert result.exit_code == 2 and cause in result.stderr and len(result.stderr.splitlines()) == 1


def test_limits_are_refused(font, example, tmp_path):
    for depth in range(70):
        add_glyph(font, f"part{depth}", 500).components.append(Component(f"part{depth + 1}"))
    with pytest.raises(kernlint.FontError, match="nest deeper"):
        kernlint.check(font)
    (example / "glyphs" / "contents.plist").write_bytes(plistlib.dumps({f"g{n}": "a.glif" for n in range(200_001)}))
    assert "limit of 200,000" in run(example).stderr
    with zipfile.ZipFile(tmp_path / "bomb.ufoz", "w") as archive:
        archive.writestr("a.ufo/metainfo.plist", "")
        archive.filelist[0].file_size = 2_100_000_000
    assert "unpacks to" in run(tmp_path / "bomb.ufoz").stderr


def test_unkerned_ideographs_are_not_measured(font, expected):
    for code in range(0x4E00, 0x4E00 + 3000):
        add_glyph(font, f"uni{code:04X}", 1000, box(50, 0, 950, 800), unicode=code)
    assert len(kernlint.load(font).profiles.names) < 200
    assert "the models do not know Han, so the fit of 3,000 glyphs was not judged" in notes(font)


@pytest.mark.parametrize(("code", "value"), [("pos T o -5;", -5), ("# Automatic Code\npos T o -5;", -95)])
def test_the_kerning_judged_is_what_would_ship(font, tmp_path, code, value):
    font.features.text = f"languagesystem DFLT dflt; languagesystem latn dflt; feature kern {{\n{code}\n}} kern;"
    measured = kernlint.load(font)
    assert measured.master.kerning.value("T", "o") == value
    assert differences(measured, shaper(compiled(font, tmp_path / "a.ttf")))[0] == {}


def test_included_feature_files_are_followed(font, tmp_path):
    font.features.text = "include(kern.fea);"
    path = saved(font, tmp_path / "a.ufo")
    assert "any kerning in it went unseen, and no words were set: it includes kern.fea, which is missing" in notes(path)
    (tmp_path / "kern.fea").write_text("feature kern { pos [T V] [o e] -33; } kern;")
    assert kernlint.load(path).master.kerning.value("V", "e") == -33


def test_classes_in_feature_code_are_kerned_through_their_first_glyph(font):
    font.groups.clear()
    font.kerning = {("T", "o"): -80}
    font.features.text = "@_T_L = [T Y]; @_o_R = [o e];"
    assert kernlint.load(font).master.kerning.value("Y", "e") == -80


def test_a_designspace_leaves_out_layers_and_sources_without_kerning(tmp_path):
    fonts = {weight: sound_font() for weight in (400, 600, 900)}
    fonts[600].kerning.clear()
    document = DesignSpaceDocument.fromfile(path := family(tmp_path, fonts))
    document.addSourceDescriptor(path=document.sources[0].path, layerName="support", location={"Weight": 500})
    document.write(path)
    result = kernlint.check(path)
    assert [(font.master, font.findings) for font in result.fonts] == [("W400", ()), ("W900", ())]
    assert "layer sources" in result.fonts[0].notes[0] and "W600" in result.fonts[0].notes[1]


def test_masters_on_a_discrete_axis_are_not_compared(tmp_path):
    fonts = {weight: sound_font() for weight in (400, 900)}
    fonts[900].groups["public.kern1.v"].remove("yacute")
    document = DesignSpaceDocument.fromfile(path := family(tmp_path, fonts))
    assert findings(path, "groups-differ")
    document.axes.clear()
    document.addAxisDescriptor(name="Weight", tag="wght", values=[400, 900], default=400)
    document.write(path)
    assert not findings(path, "groups-differ")


def test_a_missing_source_is_named_with_its_line(tmp_path):
    path = family(tmp_path, {400: sound_font(), 900: sound_font()})
    shutil.rmtree(tmp_path / "Family-900.ufo")
    result = run(path)
    assert result.exit_code == 2 and "line 12: the source Family-900.ufo is missing" in result.stderr


def test_a_folder_checks_each_master_once_and_shows_a_shared_cause_once(tmp_path, monkeypatch):
    fonts = {weight: sound_font() for weight in (400, 900)}
    for font in fonts.values():
        del font.kerning[entry("T", "o")]
    family(tmp_path / "sources", fonts)
    (tmp_path / "fonts").mkdir()
    compiled(fonts[400], tmp_path / "fonts" / "Family-Regular.ttf")
    saved(sound_font(), tmp_path / ".cache" / "Hidden.ufo")
    monkeypatch.chdir(tmp_path)
    assert [(font["path"], font["master"]) for font in report()["fonts"]] == [
        ("sources/Family.designspace", f"W{w}") for w in fonts
    ]
    text = run("sources/").stdout
    assert text.count("looks loose") == 1 and "in W400, W900 (0 to -90), id" in text
    assert "1 compiled font built from these sources not checked" in run().stdout

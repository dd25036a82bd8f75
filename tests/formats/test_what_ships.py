"""A source is read as its build would ship."""

import glyphsLib.glyphdata
import numpy as np
import pytest
import ufo2ft
from fontTools.designspaceLib import DesignSpaceDocument
from glyphsLib.filters.eraseOpenCorners import EraseOpenCornersFilter
from helpers import add_glyph, box, boxes, compiled, duplicate, entry, family, findings, saved, sound_font, write_plist

import kernlint
from kernlint.formats.glyphs.categories import is_mark

WRITERS = "com.github.googlei18n.ufo2ft.featureWriters"
SPURRED = [(100, 0), (330, 0), (300, -30), (300, 700), (100, 700)]


def layer(outline, width=400, **fields):
    return {"layerId": "m", "width": width, "shapes": [{"closed": 1, "nodes": [[*x, "l"] for x in outline]}], **fields}


def glyphs_font(tmp_path, *glyphs, weights=(400,)):
    masters = [{"id": "mb"[at], "name": f"W{weight}", "axesValues": [weight]} for at, weight in enumerate(weights)]
    stem = layer(box(100, 0, 300, 700))
    letter = {"glyphname": "H", "unicode": 72, "layers": [stem | {"layerId": x["id"]} for x in masters]}
    document = {".formatVersion": 3, "unitsPerEm": 1000, "fontMaster": masters, "glyphs": [letter, *glyphs]}
    return write_plist(tmp_path / "a.glyphs", document)


def test_a_feature_adds_to_the_kerning_when_the_writer_appends(font, tmp_path):
    font.features.text = (
        "languagesystem DFLT dflt; languagesystem latn dflt; feature kern { pos exclam exclam -5; } kern;"
    )
    font.lib[WRITERS] = [{"class": "KernFeatureWriter", "options": {"mode": "append"}}]
    assert findings(font, "lost-in-build") == []
    for each in (font, compiled(font, tmp_path / "a.ttf")):
        kerning = kernlint.load(each).master.kerning
        assert (kerning.value("T", "o"), kerning.value("exclam", "exclam")) == (font.kerning[entry("T", "o")], -5)


def test_an_open_corner_in_a_glyphs_file_is_not_ink(tmp_path):
    font = kernlint.load(glyphs_font(tmp_path, {"glyphname": "I", "unicode": 73, "layers": [layer(SPURRED)]}))
    assert font.margin("I", "right") == 100
    assert font.outlines.edges("I")[..., 1].min() == 0


@pytest.mark.parametrize("overshoot", [10, 60, 150, 400])
def test_open_corners_of_curves_are_erased_as_the_filter_does(overshoot):
    font = boxes({"H": (400, box(100, 0, 300, 700)), "I": (900,)})
    pen = font["I"].getPen()
    pen.moveTo((100, 0))
    pen.curveTo((150, -20), (250, -10), (300 + overshoot, 0))
    pen.lineTo((300, -4 * overshoot))
    pen.lineTo((300, 700))
    pen.lineTo((100, 700))
    pen.closePath()
    font.lib["com.github.googlei18n.ufo2ft.filters"] = [{"name": "eraseOpenCorners"}]
    ours = kernlint.load(font).outlines.curves("I")
    font.lib.clear()
    assert bool(EraseOpenCornersFilter()(font)) == (overshoot < 400)
    assert ours == pytest.approx(kernlint.load(font).outlines.curves("I"), abs=0.01)


def test_a_ufo_without_the_filter_keeps_its_open_corners():
    assert kernlint.load(boxes({"I": (400, SPURRED)})).margin("I", "right") == 70


@pytest.mark.parametrize("master_layer_is_switched", [False, True])
def test_each_master_is_judged_with_the_bracket_layer_that_ships_there(tmp_path, master_layer_is_switched):
    layers = []
    for master in "mb":
        usual, heavy = layer(box(100, 0, 300, 700)), layer(box(20, 0, 300, 700), attr={"axisRules": [{"min": 600}]})
        main, other = (heavy, usual | {"attr": {"axisRules": [{}]}}) if master_layer_is_switched else (usual, heavy)
        layers += [main | {"layerId": master}, other | {"layerId": f"{master}2", "associatedMasterId": master}]
    path = glyphs_font(tmp_path, {"glyphname": "I", "unicode": 73, "layers": layers}, weights=(400, 900))
    fonts = [kernlint.load(path, name) for name in ("W400", "W900")]
    assert [font.margin("I", "left") for font in fonts] == [100, 20]
    assert all(list(font.master.glyphs) == ["H", "I"] and "bracket layers" in font.master.notes[0] for font in fonts)


def test_categories_come_from_glyph_data_unless_stored(tmp_path):
    drawn = {"layers": [layer(box(100, 500, 300, 700))]}
    glyphs = [
        {"glyphname": "brevecomb-cy"},
        {"glyphname": "apostrophemod", "unicode": 0x2BC, "category": "Mark"},
        {"glyphname": "flourish", "category": "Mark"},
    ]
    font = kernlint.load(glyphs_font(tmp_path, *(glyph | drawn for glyph in glyphs)))
    assert list(font.profiles.names) == ["H", "apostrophemod"]


@pytest.mark.parametrize(
    "name", ["acute", "acutecomb.case", "uni0306.cy", "shadda_fatha-ar", "a_acutecomb", "aaMatra-deva", "_part.stem"]
)
def test_marks_are_those_of_a_build(name):
    listed = glyphsLib.glyphdata.get_glyph(name)
    assert is_mark({"glyphname": name}) == (listed.subCategory in ("Nonspacing", "Spacing Combining"))


def test_only_the_designspace_says_which_glyphs_are_skipped(tmp_path):
    fonts = {weight: sound_font() for weight in (400, 900)}
    fonts[400].lib["public.skipExportGlyphs"] = ["T"]
    path = family(tmp_path, fonts)
    assert "T" in kernlint.load(path).roles
    assert "T" not in kernlint.load(tmp_path / "Family-400.ufo").roles


def test_avar_2_masters_are_checked_where_they_are_reached(tmp_path):
    fonts = {weight: sound_font() for weight in (400, 650, 900)}
    for weight, font in fonts.items():
        font.kerning[entry("T", "o")] = {400: -90, 650: -200, 900: -100}[weight]
    document = DesignSpaceDocument.fromfile(family(tmp_path, fonts))
    document.addAxisMappingDescriptor(inputLocation={"Weight": 500}, outputLocation={"Weight": 700})
    document.addAxisMappingDescriptor(inputLocation={"Weight": 900}, outputLocation={"Weight": 900})
    for source, font in zip(document.sources, fonts.values(), strict=True):
        source.font = font
    ufo2ft.compileVariableTTF(document).save(path := tmp_path / "a.ttf")
    names = [font.master for font in kernlint.check(path, select=["lost-in-build"]).fonts]
    assert [kernlint.load(path, name).master.kerning.value("T", "o") for name in names] == [-90, -200, -100]


@pytest.mark.parametrize("build", [False, True])
def test_a_glyph_that_nothing_reaches_is_named_but_not_reported(font, tmp_path, build):
    for name in ("T.ss01", "T.old", "T.piece"):
        duplicate(font, "T", name)
        font.kerning[name, "H"] = -300
    font.features.text = "feature ss01 { sub T by T.ss01; } ss01; feature ss02 { sub Y by T.piece I; } ss02;"
    [result] = kernlint.check(compiled(font, tmp_path / "a.ttf") if build else font, select=["collision"]).fonts
    assert {first for finding in result.findings for first, _ in finding.pairs} == {"T.ss01", "T.piece"}
    assert "glyphs that no text or feature can reach were not checked: T.old" in result.notes


@pytest.mark.parametrize("code", ["", "languagesystem DFLT dflt;", "include(absent.fea);"])
def test_named_alternates_count_where_no_substitutions_are_written(font, code):
    duplicate(font, "T", "T.ss01")
    font.features.text = code
    assert "T.ss01" in kernlint.load(font).profiles.names


def test_a_designspace_rule_reaches_a_glyph(tmp_path):
    fonts = {weight: sound_font() for weight in (400, 900)}
    for font in fonts.values():
        duplicate(font, "T", "T.heavy")
        font.features.text = "feature ss01 { sub a by o; } ss01;"
    document = DesignSpaceDocument.fromfile(path := family(tmp_path, fonts))
    assert "T.heavy" not in kernlint.load(path).profiles.names
    document.addRuleDescriptor(conditionSets=[[{"name": "Weight", "minimum": 600}]], subs=[("T", "T.heavy")])
    document.write(path)
    assert "T.heavy" in kernlint.load(path).profiles.names


@pytest.mark.parametrize("value", [np.nan, np.inf, 1e300])
def test_an_impossible_component_or_width_is_refused(font, tmp_path, value):
    font["Aacute"].components[1].transformation = (1, 0, 0, 1, 0, value)
    with pytest.raises(kernlint.FontError, match=r"Aacute gives its component .* not a number"):
        kernlint.load(saved(font, tmp_path / "a.ufo"))
    add_glyph(font, "wide", value)
    with pytest.raises(kernlint.FontError, match="wide has an impossible width"):
        kernlint.load(font)


def test_smart_components_that_fan_out_are_refused(tmp_path):
    glyphs = [{"glyphname": "_0", "layers": [layer(box(0, 0, 9, 9))]}]
    for level in range(1, 12):
        shapes = [{"ref": f"_{level - 1}", "masterId": "m"}] * 10
        glyphs.append({"glyphname": f"_{level}", "layers": [{"layerId": "m", "width": 400, "shapes": shapes}]})
    glyphs[-1]["unicode"] = 73
    with pytest.raises(kernlint.FontError, match="more than the limit"):
        kernlint.load(glyphs_font(tmp_path, *glyphs))

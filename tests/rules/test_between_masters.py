"""Instances of a source, and what collides only between its masters."""

import glyphsLib
import pytest
import ufo2ft
import ufoLib2
from fontTools.designspaceLib import DesignSpaceDocument
from helpers import add_glyph, box, duplicate, entry, family, findings, run, shift, sound_font
from scripts import arabic_font, move_anchor, name_of

import kernlint

MEEM = name_of("م", "init")


def passing_a_corner(folder):
    """The mark stands above the tooth in one master and beside it in the other."""
    fonts = {400: arabic_font(), 800: arabic_font()}
    move_anchor(fonts[400][MEEM], "top", 0, -25)
    move_anchor(fonts[800][MEEM], "top", 170, -300)
    return family(folder, fonts)


def as_format(path, form):
    document = DesignSpaceDocument.fromfile(path)
    if form == "glyphs":
        glyphsLib.to_glyphs(document).save(str(path := path.with_suffix(".glyphs")))
    elif form == "ttf":
        document.loadSourceFonts(ufoLib2.Font.open)
        ufo2ft.compileVariableTTF(document).save(path := path.with_suffix(".ttf"))
    return path


@pytest.mark.parametrize("form", ["designspace", "glyphs", "ttf"])
def test_a_mark_that_passes_through_its_letter_is_listed_with_its_location(tmp_path, form):
    path = as_format(passing_a_corner(tmp_path), form)
    (found,) = findings(path)
    assert (found.rule, found.pairs, found.location) == ("between-masters", ((MEEM, "fatha"),), {"wght": 600})
    assert [each.pairs for each in findings(path, master="wght=600")] == [found.pairs]


def test_an_intermediate_drawing_that_goes_round_clears_it(tmp_path):
    document = DesignSpaceDocument.fromfile(path := passing_a_corner(tmp_path))
    font = arabic_font()
    move_anchor(font[MEEM], "top", 0, -25)
    font.newLayer("middle").insertGlyph(font[MEEM], MEEM)
    move_anchor(font.layers["middle"][MEEM], "top", 200, 0)
    font.save(document.sources[0].path, overwrite=True)
    document.addSourceDescriptor(path=document.sources[0].path, layerName="middle", location={"Weight": 600})
    document.write(path)
    assert findings(path) == []


@pytest.fixture
def two_weights(tmp_path):
    light, bold = sound_font(), sound_font()
    shift(bold, ["n"], "left", 40)
    bold.kerning[entry("T", "o")], light.kerning["T", "o"] = -50, -130
    document = DesignSpaceDocument.fromfile(path := family(tmp_path, {0: light, 100: bold}))
    document.axes[0].minimum = document.axes[0].default = 400
    document.axes[0].maximum, document.axes[0].map = 900, [(400, 0), (650, 25), (900, 100)]
    document.addInstanceDescriptor(styleName="Medium", location={"Weight": 25})
    document.write(path)
    return path


@pytest.mark.parametrize("form", ["designspace", "glyphs"])
@pytest.mark.parametrize("wanted", ["wght=650", "medium"])
def test_an_instance_of_a_source_is_what_its_variable_font_shows(two_weights, form, wanted):
    own, built = (
        kernlint.load(as_format(two_weights, form), wanted),
        kernlint.load(as_format(two_weights, "ttf"), "wght=650"),
    )
    assert own.margin("n", "left") == pytest.approx(built.margin("n", "left"), abs=1)
    assert own.margin("n", "left") == kernlint.load(two_weights).margin("n", "left") + 10
    assert own.master.kerning.value("T", "o") == -110 == round(built.master.kerning.value("T", "o"))


def test_an_instance_is_never_edited_and_a_wrong_place_is_refused(two_weights):
    found = findings(two_weights, master="wght=650", top=1)[0]
    assert (
        not found.fixable and "change the masters" in run("fix", two_weights, found.id, "--master", "wght=650").stderr
    )
    assert "runs from 400 to 900" in run(two_weights, "--master", "wght=950").stderr
    assert "no axis wdth" in run(two_weights, "--master", "wdth=50").stderr


def test_rules_and_outlines_that_do_not_interpolate(tmp_path):
    fonts = {400: sound_font(), 800: sound_font()}
    for font in fonts.values():
        duplicate(font, "o", "n.heavy")
    del fonts[800]["x"]
    add_glyph(fonts[800], "x", 500, box(50, 0, 450, 500), unicode=ord("x"))
    document = DesignSpaceDocument.fromfile(path := family(tmp_path, fonts))
    document.addRuleDescriptor(
        conditionSets=[[{"name": "Weight", "minimum": 600, "maximum": 800}]], subs=[("n", "n.heavy")]
    )
    document.write(path)
    assert [kernlint.load(path, f"wght={x}").master.cmap["n"] for x in (500, 700)] == ["n", "n.heavy"]
    assert "do not interpolate were taken from the nearest master in x" in run(path, "--master", "wght=700").stdout

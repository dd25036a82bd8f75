import glyphsLib
import pytest
import ufoLib2
from fontTools.designspaceLib import DesignSpaceDocument
from glyphsLib.classes import GSComponent, GSLayer
from helpers import add_glyph, box, contents, family, findings, glyphs_file, report, run, saved, shift, sound_font
from ufoLib2.objects import Component

import kernlint
from kernlint.edit.edits import Respacing
from kernlint.edit.margins import margin_refusal

FIGURES = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]


def refusal(font, glyph, side="left", amount=10):
    return margin_refusal(kernlint.load(font), Respacing(glyph, side, amount))


def composite(font, name, base, *contours, unicode=None):
    add_glyph(font, name, font[base].width, *contours, unicode=unicode).components.append(Component(base))


def loose_n():
    """The left margin of n is too wide, and eng is built on it."""
    font = sound_font()
    shift(font, ["n", "ntilde"], "left", 45)
    composite(font, "eng", "n", box(400, -200, 470, 0))
    return font


def fix_n(path, value="", **options):
    finding = next(x for x in findings(path, "sidebearing", **options) if x.glyph == "n")
    return run("fix", path, finding.id + value)


def assert_refused(path, reason, **options):
    before, result = contents(path.parent), fix_n(path, **options)
    assert result.exit_code == 2 and reason in result.stderr and contents(path.parent) == before


@pytest.fixture
def tabular(font):
    for name in FIGURES:
        font[name].width = 641
    add_glyph(font, "euro", 641, box(50, 0, 550, 700), unicode=0x20AC)
    add_glyph(font, "yen", 700, box(50, 0, 550, 700), unicode=0xA5)
    add_glyph(font, "underscore", 500, box(0, -150, 500, -100), unicode=0x5F)
    composite(font, "Ze", "three", unicode=0x417)
    return font


@pytest.mark.parametrize(
    ("glyph", "reason"),
    [("one", "tabular"), ("euro", "tabular"), ("emdash", "dash"), ("Ze", "built on three"), ("underscore", "joins")],
)
def test_a_width_with_a_purpose_stays(tabular, glyph, reason):
    assert reason in refusal(tabular, glyph)


def test_other_margins_are_free_and_one_slipped_figure_does_not_free_the_rest(tabular):
    tabular["seven"].width += 30
    assert [refusal(tabular, name) for name in ("yen", "n", "seven")] == [None] * 3
    assert "other figures" in refusal(tabular, "one")


def test_a_monospace_keeps_its_width(font):
    for glyph in font:
        glyph.width = glyph.width and 900
    assert "monospace" in refusal(font, "n")


def test_a_connected_script_keeps_its_joins(font):
    shift(font, "aeimnouH", "right", -200)
    assert all("joins" in refusal(font, *margin) for margin in [("n", "left"), ("r", "right"), ("H", "right")])
    assert refusal(font, "O", "right") is None


def test_pacifico_gets_no_margin_for_a_small_letter(sources):
    [font] = report("suggest", sources / "pacifico" / "Pacifico.glyphs", "--spacing")["fonts"]
    assert not {x["glyph"] for x in font["findings"]} & set("abcdefghijklmnopqrstuvwxyz")
    assert any("joins its neighbours" in note for note in font["notes"])


@pytest.mark.parametrize("suffix", [".ufo", ".glyphs"])
def test_a_side_with_a_cursive_anchor_stays(tmp_path, suffix):
    font = loose_n()
    font["n"].appendAnchor({"name": "entry", "x": 40, "y": 0})
    path = saved(font, tmp_path / "a.ufo") if suffix == ".ufo" else glyphs_file(tmp_path / "a.glyphs", font)
    assert_refused(path, "by the anchor entry")


def test_a_value_that_leaves_no_advance_is_refused(tmp_path):
    assert_refused(saved(loose_n(), tmp_path / "a.ufo"), "would have an advance of -", value="=-900")


def test_a_tabular_composite_keeps_its_width_and_look_when_its_base_moves(tmp_path):
    font = loose_n()
    composite(font, "n.tf", "n")
    path = saved(font, tmp_path / "a.ufo")
    assert fix_n(path).exit_code == 0
    old, new = kernlint.load(font), kernlint.load(path)
    assert new.margin("n", "left") < old.margin("n", "left")
    assert all(new.margin("n.tf", side) == old.margin("n.tf", side) for side in ("left", "right"))


def test_glyphs_is_not_left_to_drag_an_aligned_tabular_composite_along(tmp_path):
    font = loose_n()
    composite(font, "n.tf", "n")
    path = glyphs_file(tmp_path / "a.glyphs", font)
    path.write_text(path.read_text().replace("alignment = -1;\n", ""))
    assert_refused(path, "n.tf must keep its width")


def with_layer(folder, version, name, attributes):
    path = glyphs_file(folder / "a.glyphs", loose_n(), version=version)
    font = glyphsLib.GSFont(str(path))
    master, layer = font.glyphs["eng"].layers[0], GSLayer()
    layer.name, layer.associatedMasterId, layer.layerId, layer.width = name, master.layerId, "L1", master.width
    layer.attributes.update(attributes if version == 3 else {})
    for drawing in (layer, master.background):
        drawing.components.append(GSComponent("n"))
        drawing.paths.append(master.paths[0].clone())
    font.glyphs["eng"].layers.append(layer)
    font.save(str(path))
    return path


@pytest.mark.parametrize("version", [2, 3])
def test_a_bracket_layer_and_a_background_go_along(tmp_path, version):
    path = with_layer(tmp_path, version, "[600]", {"axisRules": [{"min": 600}]})
    assert fix_n(path).exit_code == 0
    master, bracket = glyphsLib.GSFont(str(path)).glyphs["eng"].layers
    [left] = {x.paths[0].bounds.origin.x for x in (master, bracket, master.background)}
    assert left < 400 and bracket.width == master.width and bracket.components[0].position.x == 0


@pytest.mark.parametrize("version", [2, 3])
def test_a_brace_layer_is_not_left_behind(tmp_path, version):
    assert_refused(with_layer(tmp_path, version, "{150}", {"coordinates": [150]}), "{150}")


def test_a_master_with_linked_metrics_goes_along(tmp_path):
    fonts = loose_n(), loose_n()
    fonts[1].info.styleName = "Shade"
    path = glyphs_file(tmp_path / "a.glyphs", *fonts)
    font = glyphsLib.GSFont(str(path))
    font.masters[1].customParameters["Link Metrics With First Master"] = 1
    font.save(str(path))
    assert fix_n(path, master=font.masters[0].name).exit_code == 0
    first, linked = (kernlint.load(path, x.name) for x in font.masters)
    assert linked.margin("n", "left") == first.margin("n", "left") < kernlint.load(fonts[0]).margin("n", "left")


def add_source(path, **source):
    document = DesignSpaceDocument.fromfile(path)
    document.addSourceDescriptor(**source)
    document.write(path)


def test_a_layer_source_is_not_pulled_apart(tmp_path):
    font = loose_n()
    font.newGlyph("ligature").width = 999
    font.newLayer("middle").newGlyph("ligature").components.append(Component("n"))
    path = family(tmp_path, {400: font, 900: sound_font()})
    add_source(path, filename="Family-400.ufo", layerName="middle", location={"Weight": 600})
    assert_refused(path, "ligature has n as a component in the layer middle", master="W400")


def test_a_sparse_ufo_is_not_left_behind_and_suggest_says_so(tmp_path):
    path, sparse = family(tmp_path, {400: loose_n(), 900: sound_font()}), ufoLib2.Font()
    for name in "nu":
        add_glyph(sparse, name, 600, box(50, 0, 550, 500))
    add_source(path, filename=saved(sparse, tmp_path / "Sparse.ufo").name, location={"Weight": 600})
    assert_refused(path, "the sparse source Sparse.ufo", master="W400")
    [listed] = report("suggest", path, "--spacing", "--master", "W400")["fonts"]
    assert "u" not in {x["glyph"] for x in listed["findings"]} and "Sparse.ufo" in " ".join(listed["notes"])


def test_a_ufo_that_is_named_twice_is_moved_once(tmp_path):
    path, alone = family(tmp_path / "twice", {400: loose_n()}), saved(loose_n(), tmp_path / "Alone.ufo")
    path.write_text(
        path.read_text().replace(
            "</sources>",
            '<source filename="./Family-400.ufo" stylename="Again"><location/></source></sources>',
        )
    )
    ids = [x.id for x in findings(path, "sidebearing") if x.glyph == "n"]
    before, result = contents(tmp_path), run("fix", path, f"{ids[0]}=70", f"{ids[1]}=80")
    assert "disagree on the left margin of n" in result.stderr and contents(tmp_path) == before
    assert run("fix", path, *ids).exit_code == fix_n(alone).exit_code == 0
    assert kernlint.load(path, "W400").margin("n", "left") == kernlint.load(alone).margin("n", "left")


def test_a_glif_that_masters_share_is_not_moved(tmp_path):
    path = family(tmp_path, {400: loose_n(), 900: loose_n()})
    (tmp_path / "Family-900.ufo/glyphs/n.glif").unlink()
    (tmp_path / "Family-900.ufo/glyphs/n.glif").symlink_to(tmp_path / "Family-400.ufo/glyphs/n.glif")
    assert_refused(path, "shared through a link", master="W400")


def test_every_id_that_cannot_be_fixed_is_named_and_nothing_is_written(tmp_path):
    font = loose_n()
    font["n"].appendAnchor({"name": "entry", "x": 40, "y": 0})
    del font.kerning["public.kern1.T", "public.kern2.o"]
    font.kerning["public.kern1.r", "public.kern2.period"] = -170
    path = saved(font, tmp_path / "a.ufo")
    before, ids = contents(tmp_path), {x.rule: x.id for x in findings(path)}
    result = run("fix", path, ids["sidebearing"], ids["too-loose"], f"{ids['too-tight']}=much")
    assert result.exit_code == 2 and contents(tmp_path) == before
    assert [rule for rule in sorted(ids) if ids[rule] in result.stderr] == ["sidebearing", "too-tight"]
    assert "anchor entry" in result.stderr and "not a value" in result.stderr


def test_two_values_for_an_entry_that_masters_share_are_refused(font, tmp_path):
    del font.kerning["public.kern1.T", "public.kern2.o"]
    path = family(tmp_path, {400: font, 900: font})
    (tmp_path / "Family-900.ufo/kerning.plist").unlink()
    (tmp_path / "Family-900.ufo/kerning.plist").symlink_to(tmp_path / "Family-400.ufo/kerning.plist")
    light, bold = (x.id for x in findings(path, "too-loose"))
    before, result = contents(tmp_path), run("fix", path, f"{light}=-70", f"{bold}=-80")
    assert f"{light} and {bold} disagree" in result.stderr and contents(tmp_path) == before

import glyphsLib
import numpy as np
import pytest
from glyphsLib.filters.cornerComponents import CornerComponentsFilter
from helpers import EXAMPLE, findings, glyphs_file, glyphs_package, run, summary, write_plist

import kernlint


def rectangle(left, bottom, right, top):
    return {"closed": 1, "nodes": [[right, bottom, "l"], [right, top, "l"], [left, top, "l"], [left, bottom, "l"]]}


def small_document(*glyphs, version=3, **more):
    letter = {
        "glyphname": "H",
        "unicode": 72,
        "layers": [{"layerId": "m", "width": 600, "shapes": [rectangle(50, 0, 550, 700)]}],
    }
    masters = [{"id": "m", "name": "Regular"}]
    return {
        ".appVersion": "3300",
        ".formatVersion": version,
        "unitsPerEm": 1000,
        "fontMaster": masters,
        "glyphs": [letter, *glyphs],
        **more,
    }


def same_outline_as_glyphslib(path, name):
    ufo = glyphsLib.to_ufos(glyphsLib.load(str(path)), minimal=True)[0]
    CornerComponentsFilter()(ufo)
    ours, theirs = (kernlint.load(font).profiles for font in (path, ufo))
    assert ours.left[ours.index[name]] == pytest.approx(theirs.left[theirs.index[name]], abs=2e-3)
    assert ours.right[ours.index[name]] == pytest.approx(theirs.right[theirs.index[name]], abs=2e-3)
    return kernlint.load(path)


@pytest.mark.parametrize("version", [2, 3])
def test_a_glyphs_file_gives_the_findings_of_its_ufo_under_its_own_names(tmp_path, version):
    found = findings(glyphs_file(tmp_path / "a.GLYPHS", version=version))
    assert summary(found) == summary(findings(EXAMPLE))
    assert ("@MMK_L_T", "@MMK_R_o") in [finding.entry for finding in found]


@pytest.mark.parametrize("version", [3, 4])
def test_a_package_gives_the_same_wherever_it_keeps_its_kerning(tmp_path, version):
    package = glyphs_package(tmp_path / "a.glyphspackage", glyphs_file(tmp_path / "a.glyphs"), version)
    assert summary(findings(package)) == summary(findings(EXAMPLE))


def test_format_4_nodes_shapes_features_and_contextual_kerning(tmp_path):
    path = {"closed": 1, "nodes": [[300, 0, "lsX"], [300, 700, "ltR", {"hoi": {}}], [100, 700, "l"], [100, 0, "lC"]]}
    hidden = rectangle(-900, 0, 0, 700) | {"attr": {"hidden": 1}}
    shapes = [path, hidden, {"imagePath": "sketch.png"}, {"groupId": "g"}]
    document = small_document(version=4, features=[{"tag": "kern"}], kerningContext={"H H H": {"m": 10}})
    package = tmp_path / "a.glyphspackage"
    write_plist(package / "glyphs" / "H_.glyph", document.pop("glyphs")[0])
    write_plist(
        package / "glyphs" / "I_.glyph",
        {"glyphname": "I", "unicode": 73, "layers": [{"layerId": "m", "width": 400, "shapes": shapes}]},
    )
    write_plist(package / "fontinfo.plist", document)
    (package / "features").mkdir()
    (package / "features" / "kern.fea").write_text("pos H I -12;")
    font = kernlint.load(package)
    assert (font.margin("I", "left"), font.master.kerning.value("H", "I")) == (100, -12)
    assert "the kerning contexts of Glyphs 4 were not evaluated" in font.master.notes


def test_an_unknown_format_and_a_merge_conflict_are_refused(tmp_path):
    path = write_plist(tmp_path / "a.glyphs", small_document(version=5))
    assert "Glyphs format 5 is not supported" in run(path).stderr
    path.write_text("{\n<<<<<<< HEAD\n}")
    assert "line 2: unresolved merge conflict" in run(path).stderr


def test_a_component_is_scaled_rotated_slanted_and_moved(tmp_path):
    component = {"ref": "H", "pos": [200, 30], "scale": [0.5, 0.8], "angle": 20, "slant": [10, 0]}
    glyph = {"glyphname": "X", "unicode": 88, "layers": [{"layerId": "m", "width": 700, "shapes": [component]}]}
    same_outline_as_glyphslib(write_plist(tmp_path / "a.glyphs", small_document(glyph)), "X")


@pytest.mark.parametrize("version", [3, 4])
def test_a_smart_component_is_interpolated(tmp_path, version):
    narrow = {"layerId": "m", "width": 300, "shapes": [rectangle(0, 0, 100, 700)]}
    wide = {
        "layerId": "w",
        "associatedMasterId": "m",
        "name": "Wide",
        "width": 300,
        "shapes": [rectangle(0, 0, 500, 700)],
    }
    part = {"glyphname": "_part.bar", "export": 0, "layers": [narrow, wide]}
    if version == 3:
        part["partsSettings"] = [{"name": "Width", "bottomValue": 0, "topValue": 100}]
        narrow["partSelection"], wide["partSelection"] = {"Width": 1}, {"Width": 2}
    else:
        part["axes"], wide["attr"] = [{"name": "Width", "tag": "WIDT", "default": 0}], {"coordinates": [100]}
    component = {"ref": "_part.bar", "pos": [40, 0], "piece": {"Width": 25}}
    glyph = {"glyphname": "X", "unicode": 88, "layers": [{"layerId": "m", "width": 300, "shapes": [component]}]}
    path = write_plist(tmp_path / "a.glyphs", small_document(part, glyph, version=version))
    font = same_outline_as_glyphslib(path, "X") if version == 3 else kernlint.load(path)
    assert font.margin("X", "right") == 60 and "_part.bar" not in font.roles


def test_a_corner_component_is_applied(tmp_path):
    serif = {"closed": 0, "nodes": [[0, 60, "l"], [-70, 40, "l"], [-70, 0, "l"], [20, 0, "l"]]}
    corner = {"glyphname": "_corner.serif", "export": 0, "layers": [{"layerId": "m", "width": 0, "shapes": [serif]}]}
    hint = {"type": "Corner", "name": "_corner.serif", "origin": [0, 3]}
    layer = {"layerId": "m", "width": 300, "shapes": [rectangle(100, 0, 200, 700)], "hints": [hint]}
    path = write_plist(
        tmp_path / "a.glyphs", small_document(corner, {"glyphname": "X", "unicode": 88, "layers": [layer]})
    )
    assert same_outline_as_glyphslib(path, "X").margin("X", "left") == pytest.approx(30)


def test_linked_metrics_bring_widths_and_kerning(tmp_path):
    document = small_document(kerningLTR={"m": {"H": {"H": -7}}, "b": {"H": {"H": 99}}})
    link = [{"name": "Link Metrics With First Master", "value": 1}]
    document["fontMaster"].append({"id": "b", "name": "Bold", "customParameters": link})
    document["glyphs"][0]["layers"].append({"layerId": "b", "width": 900, "shapes": [rectangle(30, 0, 570, 700)]})
    master = kernlint.load(write_plist(tmp_path / "a.glyphs", document), "Bold").master
    assert (master.glyphs["H"].advance, master.kerning.value("H", "H")) == (600, -7)


def test_right_to_left_kerning_keeps_its_own_groups_and_faces_the_other_way(tmp_path):
    def letter(name, code, left, right):
        layer = {"layerId": "m", "width": 500, "shapes": [rectangle(left, 0, 500 - right, 600)]}
        return {"glyphname": name, "unicode": code, "kernLeft": f"{name}L", "kernRight": f"{name}R", "layers": [layer]}

    rtl = {"m": {"@MMK_R_alef-hbL": {"@MMK_L_bet-hbR": -25}}}
    document = small_document(letter("alef-hb", 0x5D0, 10, 100), letter("bet-hb", 0x5D1, 200, 30), kerningRTL=rtl)
    font = kernlint.load(write_plist(tmp_path / "a.glyphs", document))
    assert font.clearance(["alef-hb"], ["bet-hb"]) == pytest.approx(np.array([[10 + 30 - 25]]), abs=1e-3)
    assert not font.master.kerning.entries

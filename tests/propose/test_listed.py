import glyphsLib
import numpy as np
import pytest
import ufoLib2
from helpers import add_glyph, box, boxes, contents, family, glyphs_file, report, run, saved, sound_font

import kernlint
from kernlint.font.kerning import Kerning
from kernlint.propose.safety import raised_to_floors


def unkerned(grouped):
    font = sound_font()
    font.kerning.clear()
    if not grouped:
        font.groups.clear()
    return font


def touching(path):
    font = kernlint.load(path)
    return np.asarray(font.clearance(font.profiles.names, font.profiles.names)) <= 0


def members(font):
    return {(group, glyph) for group, glyphs in font.groups.items() for glyph in glyphs}


@pytest.mark.parametrize("top", [3, 150, 10_000])
@pytest.mark.parametrize("grouped", [False, True])
def test_what_is_written_is_what_is_listed_and_nothing_comes_to_touch(tmp_path, top, grouped):
    font = unkerned(grouped)
    path = saved(font, tmp_path / "a.ufo")
    touched = touching(path)
    listed = report("suggest", path, "--top", top, "--write")["fonts"][0]["findings"]
    written = ufoLib2.Font.open(path)
    assert dict(written.kerning) == {tuple(entry): value for x in listed for entry, value in x["changes"]}
    joined = {(x["group"], glyph) for x in listed if x["group"] for glyph in (x["glyph"], *x["companions"])}
    assert members(written) == members(font) | joined
    assert all(key in written or written.groups[key] for entry in written.kerning for key in entry)
    assert 0 < sum(not x["group"] for x in listed) <= top
    assert not (touching(path) & ~touched).any()


@pytest.mark.parametrize("form", ["text", "html"])
def test_every_form_shows_what_it_writes(tmp_path, form):
    path = saved(unkerned(False), tmp_path / "a.ufo")
    listed = report("suggest", path, "--top", 3)["fonts"][0]["findings"]
    result = run("suggest", path, "--top", 3, "--format", form, "--write")
    assert all(x["message"].rpartition(": ")[2] in result.stdout for x in listed)
    assert f"Wrote {len(listed)} listed proposals" in result.stderr
    assert len(ufoLib2.Font.open(path).kerning) == sum(len(x["changes"]) for x in listed)


def test_top_also_limits_the_margins_that_are_written(font, tmp_path):
    path = saved(font, tmp_path / "a.ufo")
    [listed] = report("suggest", path, "--spacing", "--top", 1, "--write")["fonts"][0]["findings"]
    changed = {glyph.name for glyph in ufoLib2.Font.open(path) if glyph.width != font[glyph.name].width}
    assert changed == {listed["glyph"], *listed["companions"]}


def test_a_short_list_keeps_the_groups_of_a_family_alike(tmp_path):
    bold = unkerned(False)
    for glyph in bold:
        glyph.width = glyph.width and glyph.width + 30
    run("suggest", family(tmp_path, {400: unkerned(False), 900: bold}), "--top", 20, "--write")
    regular, bold = (ufoLib2.Font.open(tmp_path / f"Family-{weight}.ufo") for weight in (400, 900))
    assert regular.groups == bold.groups != {}


def test_a_group_says_what_kerning_it_brings_and_brings_none_to_an_unlisted_master(font, tmp_path):
    font.groups["public.kern2.A"].remove("Adieresis")
    path = family(tmp_path, {400: font, 900: font})
    assert "Adieresis, to be kerned by its" in run("suggest", path).stdout
    before = kernlint.load(path, "W900")
    assert "stay out of theirs: Adieresis" in run("suggest", path, "--master", "W400", "--write").stdout
    old, new = (x.master.kerning.matrix(*[before.profiles.names] * 2) for x in (before, kernlint.load(path, "W900")))
    assert (old == new).all()


def test_masters_that_share_their_kerning_get_one_list(tmp_path):
    fonts = unkerned(True), unkerned(True)
    fonts[1].info.styleName = "Shade"
    path = glyphs_file(tmp_path / "a.glyphs", *fonts)
    font = glyphsLib.GSFont(str(path))
    font.masters[1].customParameters["Link Metrics With First Master"] = 1
    font.save(str(path))
    first, linked = report("suggest", path, "--top", 5, "--write")["fonts"]
    assert linked["findings"] == [] and "shared with" in linked["notes"][-1]
    assert len(kernlint.load(path, linked["master"]).master.kerning.entries) == sum(
        len(x["changes"]) for x in first["findings"]
    )


@pytest.mark.parametrize("options", [[], ["--spacing"]])
def test_a_script_that_the_models_do_not_know_is_named(font, tmp_path, options):
    add_glyph(font, "a-cherokee", 500, box(50, 0, 450, 500), unicode=0x13A0)
    assert "do not know Cherokee" in run("suggest", saved(font, tmp_path / "a.ufo"), *options).stdout
    path = saved(boxes({letter: (500, box(50, 0, 450, 500)) for letter in "ሀለሐ."}), tmp_path / "b.ufo")
    before, result = contents(tmp_path), run("suggest", path, "--write", *options)
    assert result.exit_code == 2 and "do not know Ethiopic" in result.stderr and contents(tmp_path) == before


def test_a_monospace_has_nothing_to_propose_for(font, tmp_path):
    for glyph in font:
        glyph.width = glyph.width and 900
    result = run("suggest", saved(font, tmp_path / "a.ufo"))
    assert result.exit_code == 2 and "monospaced" in result.stderr


def test_an_exception_for_half_a_group_does_not_undo_one_that_keeps_glyphs_apart():
    groups = {"public.kern1.T": ["T", "Tcaron"], "public.kern2.o": ["o", "odieresis"]}
    before = Kerning({("public.kern1.T", "odieresis"): 0}, groups)
    proposed = before.edited({("public.kern1.T", "public.kern2.o"): -90})
    safe = raised_to_floors(proposed, before, {("Tcaron", "o"): -40})
    assert [safe.value(*pair) for pair in (("T", "o"), ("Tcaron", "o"), ("Tcaron", "odieresis"))] == [-90, -40, 0]

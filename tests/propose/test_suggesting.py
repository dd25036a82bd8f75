import numpy as np
import pytest
import ufoLib2
from helpers import compiled, contents, entry, family, findings, glyphs_file, report, run, saved, shift, sound_font

import kernlint


def bare(font):
    font.kerning.clear()
    font.groups.clear()
    return font


def touching(path):
    font = kernlint.load(path)
    names = font.profiles.names
    return np.asarray(font.clearance(names, names)) <= 0


def test_proposals_are_least_certain_first_and_write_nothing(font, tmp_path):
    path = saved(bare(font), tmp_path / "Bare.ufo")
    before = contents(tmp_path)
    proposals = report("suggest", path)["fonts"][0]["findings"]
    confidences = [proposal["confidence"] for proposal in proposals]
    assert confidences == sorted(confidences) and confidences[0] < confidences[-1]
    assert {proposal["rule"] for proposal in proposals} == {"proposed-kerning", "proposed-group"}
    assert proposals[0]["id"] in run("suggest", path, "--format", "html", "--top", 5).stdout
    assert contents(tmp_path) == before


@pytest.mark.parametrize("suffix", [".ufo", ".glyphs"])
def test_a_bare_font_gets_groups_and_kerning_without_a_new_collision(font, tmp_path, suffix):
    path = tmp_path / f"Bare{suffix}"
    path = saved(bare(font), path) if suffix == ".ufo" else glyphs_file(path, bare(font))
    touched = touching(path)
    assert run("suggest", path, "--write").exit_code == 0
    kerning = kernlint.load(path).master.kerning
    assert kerning.value("T", "o") < -40 and kerning.value("A", "V") < -30 and kerning.value("H", "H") == 0
    assert kerning.key("A", 0) == kerning.key("Aacute", 0) != kerning.key("H", 0)
    assert not (touching(path) & ~touched).any()


def test_the_designers_entries_stay_and_a_missing_one_follows_their_manner(font, tmp_path):
    missing = font.kerning.pop(entry("T", "o"))
    font.kerning[entry("V", "A")] = 0
    path = saved(font, tmp_path / "Font.ufo")
    run("suggest", path, "--write")
    written = ufoLib2.Font.open(path).kerning
    assert written.items() >= font.kerning.items()
    assert written[entry("T", "o")] == pytest.approx(missing, abs=20) and written[entry("T", "o")] % 5 == 0


def test_the_masters_of_a_family_get_the_same_groups(font, tmp_path):
    path = family(tmp_path, {400: bare(font), 700: font})
    run("suggest", path, "--write")
    regular, bold = (ufoLib2.Font.open(tmp_path / f"Family-{weight}.ufo") for weight in (400, 700))
    assert regular.groups == bold.groups != {}
    assert findings(path, "groups-differ") == []


def test_a_pair_that_one_master_kerns_is_proposed_for_the_others(font, tmp_path):
    def proposed(path):
        return [x["entry"] for x in report("suggest", path)["fonts"][0]["findings"]]

    bold, pair = sound_font(), list(entry("H", "T"))
    assert pair not in proposed(family(tmp_path / "unkerned", {400: font, 700: bold}))
    bold.kerning[tuple(pair)] = -20
    assert pair in proposed(family(tmp_path / "kerned", {400: font, 700: bold}))


def test_letters_are_kerned_even_where_no_word_list_has_the_pair(font, tmp_path):
    path = saved(bare(font), tmp_path / "Bare.ufo")
    assert ["public.kern1.o", "T"] in [x["entry"] for x in report("suggest", path)["fonts"][0]["findings"]]


def test_spacing_restores_a_margin_and_leaves_the_references(font, tmp_path):
    margins = {name: kernlint.load(font).margin(name, "left") for name in "unoHO"}
    shift(font, ["u", "uacute", "ugrave", "ucircumflex", "udieresis"], "left", 80)
    path = saved(font, tmp_path / "Font.ufo")
    assert run("suggest", path, "--spacing", "--write").exit_code == 0
    spaced = kernlint.load(path)
    assert spaced.margin("u", "left") == pytest.approx(margins.pop("u"), abs=15)
    assert spaced.margin("uacute", "left") == spaced.margin("u", "left")
    assert {name: spaced.margin(name, "left") for name in margins} == margins


def test_a_compiled_font_gets_proposals_but_is_not_written(font, tmp_path):
    path = compiled(bare(font), tmp_path / "Bare.ttf")
    before = contents(tmp_path)
    assert "T o" in run("suggest", path).stdout
    refused = run("suggest", path, "--write")
    assert refused.exit_code == 2 and "compiled" in refused.stderr and contents(tmp_path) == before


def test_an_accented_letter_joins_the_group_of_its_base(font, tmp_path):
    font.groups["public.kern2.A"].remove("Adieresis")
    path = saved(font, tmp_path / "Font.ufo")
    run("suggest", path, "--write")
    assert set(ufoLib2.Font.open(path).groups["public.kern2.A"]) == {*font.groups["public.kern2.A"], "Adieresis"}

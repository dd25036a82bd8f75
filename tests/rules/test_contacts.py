"""Ink that meets in text is listed, joins are left alone, and no fix makes ink touch."""

import numpy as np
import pytest
from helpers import box, entry, family, findings, run, saved, shift, sound_font
from hypothesis import given, settings
from hypothesis import strategies as st

import kernlint


def collisions(font, **options):
    return findings(font, select=["collision"], **options)


def touching(font):
    measured = kernlint.load(font)
    names = [name for name in measured.inked if name not in measured.base_letters or name.startswith(("a", "o", "e"))]
    return {(names[row], names[column]) for row, column in np.argwhere(measured.clearance(names, names) < 0)}


def draw(glyph, *corners):
    pen, (first, *rest) = glyph.getPen(), box(*corners)
    pen.moveTo(first)
    for point in rest:
        pen.lineTo(point)
    pen.closePath()


def test_an_overlap_in_real_text_is_listed_however_many_others_there_are(font):
    draw(font["j"], -160, -210, 60, -130)
    for name in "bhkl":
        draw(font[name], -70, 640, 120, 700)
    assert ("parenleft", "j") in [pair for found in collisions(font) for pair in found.pairs]


def test_crossbars_that_merge_are_left_alone(font):
    font.kerning["t", "t"] = font.kerning["f", "t"] = -90
    assert kernlint.load(font).clearance(["t"], ["t"]) < 0
    assert [x for x in collisions(font) if x.severity == "error" or x.pairs[0] in (("f", "t"), ("t", "t"))] == []


def test_an_apostrophe_that_nearly_meets_an_accent_is_listed(font):
    gap = kernlint.load(font).clearance(["quoteright"], ["agrave"], kerned=False).item()
    font.kerning["quoteright", "agrave"] = 20 - round(gap)
    found = next(x for x in findings(font) if x.pairs[0] == ("quoteright", "agrave"))
    assert "nearly touch" in found.message and found.shift > 0


def test_a_collision_fix_clears_every_contact_of_its_cause_with_few_entries(font, tmp_path):
    draw(font["r"], 200, 100, font["r"].width + 90, 400)
    path = saved(font, tmp_path / "Font.ufo")
    found = collisions(path)[0]
    assert found.subject == "r first" and found.pair_count > 40 and len(found.changes) < found.pair_count * 0.7
    run("fix", path, found.id)
    assert [x for x in collisions(path) if x.subject == "r first"] == []


def test_a_cause_of_many_contacts_names_the_one_in_the_designers_text(font):
    draw(font["r"], 200, 100, font["r"].width + 90, 400)
    general, own = collisions(font)[0], collisions(font, text="arôa")[0]
    assert ("r", "ocircumflex") in set(own.pairs) - set(general.pairs) and "your text has r ocircumflex" in own.message
    assert (own.id, own.changes) == (general.id, general.changes)


def test_a_collision_that_only_a_torn_word_would_clear_is_left_to_the_designer(font):
    draw(font["f"], 200, 640, font["f"].width + 330, 720)
    found = next(x for x in collisions(font) if x.subject == "f first")
    assert not found.fixable and "tear the word open" in found.message and found.changes == ()


def test_a_tightening_fix_keeps_accents_clear(font, tmp_path):
    del font.kerning[entry("T", "o")]
    draw(font["ocircumflex"], 20, 620, 200, 700)
    path = saved(font, tmp_path / "Font.ufo")
    before, listed = touching(path), findings(path)
    assert any("to keep ink apart" in x.message for x in listed)
    run("fix", path, *(x.id for x in listed))
    assert touching(path) <= before and kernlint.load(path).master.kerning.value("T", "o") < -60


@pytest.mark.parametrize("wrong", [0, 40, 90, 160])
def test_a_suggestion_does_not_lean_on_the_wrong_value(font, wrong):
    font.kerning[entry("T", "o")] = wrong
    [found] = findings(font)
    assert found.suggested == pytest.approx(-90, abs=15)
    font.kerning.update(dict(found.changes))
    assert findings(font) == []


@settings(max_examples=12)
@given(st.sampled_from("TVrfyAL"), st.sampled_from("aovA"), st.integers(40, 120), st.integers(30, 90))
def test_fixing_a_whole_list_makes_nothing_touch(tmp_path_factory, first, second, kerning, margin):
    font = sound_font()
    shift(font, [first], "right", margin)
    shift(font, [second], "left", margin)
    font.kerning[first, second] = kerning
    path = saved(font, tmp_path_factory.mktemp("list") / "Font.ufo")
    before, ids = touching(path), [x.id for x in findings(path) if x.fixable]
    assert ids and run("fix", path, *ids).exit_code == 0
    assert touching(path) <= before


def test_a_group_move_keeps_ink_apart_in_a_master_that_does_not_list_it(tmp_path):
    fonts = {weight: sound_font() for weight in (400, 900)}
    for font in fonts.values():
        font.groups["public.kern1.Y"].remove("Y")
    draw(fonts[900]["Y"], 300, 0, fonts[900]["Y"].width - 10, 300)
    path = family(tmp_path, fonts)
    before = touching(tmp_path / "Family-900.ufo")
    told = run("fix", path, findings(path, "missing-group", master="W400")[0].id).stdout
    assert "W900: set" in told and touching(tmp_path / "Family-900.ufo") <= before

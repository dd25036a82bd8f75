"""Collisions and unattached marks in shaped words."""

import json

import pytest
from helpers import (
    add_glyph,
    box,
    changed_lines,
    commit,
    compiled,
    contents,
    duplicate,
    findings,
    glyphs_file,
    report,
    run,
    saved,
)
from scripts import FATHA, anchor, arabic_font, devanagari_font, move_anchor, name_of, with_low_anchor

import kernlint

MEEM, REH, ALEF = name_of("م", "init"), name_of("ر", "fina"), name_of("ا")
RULES = ["word-collision", "unattached-mark"]


def in_words(font, **options):
    return findings(font, select=RULES, **options)


def as_format(font, form, folder):
    if form == "glyphs":
        return glyphs_file(folder / "Font.glyphs", font)
    return {"ufo": saved, "ttf": compiled}[form](font, folder / f"Font.{form}") if form != "live" else font


@pytest.mark.parametrize("font", [arabic_font(), arabic_font(cursive=True), devanagari_font()])
@pytest.mark.parametrize("form", ["live", "ttf"])
def test_joins_are_left_alone_in_a_font_without_latin(font, form, tmp_path):
    (checked,) = kernlint.check(as_format(font, form, tmp_path)).fonts
    assert checked.findings == () and any("judged only for collisions in words" in note for note in checked.notes)


@pytest.mark.parametrize("form", ["live", "ufo", "glyphs", "ttf"])
def test_a_low_anchor_is_one_finding_with_its_word(form, tmp_path):
    (found,) = findings(as_format(with_low_anchor(), form, tmp_path))
    assert found.message.startswith(f"the top anchor of {MEEM} sits too low") and "م" + FATHA in found.word
    assert (found.glyph, found.pairs, found.rtl, found.language) == (MEEM, ((MEEM, "fatha"),), True, "ar")
    assert found.anchor.x == 0 and 60 < found.anchor.y <= 110 and found.fixable == (form != "ttf")


@pytest.mark.parametrize("form", ["ufo", "glyphs"])
def test_moving_the_anchor_changes_one_line_and_settles_it(form, tmp_path):
    path = as_format(with_low_anchor(), form, tmp_path)
    before, (found,) = contents(tmp_path), findings(path)
    assert "moved the top anchor" in run("fix", path, found.id).stdout
    assert len(changed_lines(before, contents(tmp_path))) == 2 and findings(path, top=10, select=RULES) == []


def test_an_anchor_that_composites_inherit_is_left_to_the_designer(tmp_path):
    font = with_low_anchor()
    add_glyph(font, "composite", 400).getPen().addComponent(MEEM, (1, 0, 0, 1, 0, 0))
    (found,) = in_words(glyphs_file(tmp_path / "Font.glyphs", font))
    assert not found.fixable and "composite would change" in found.by_hand


def test_a_move_does_not_run_the_mark_into_something_else():
    font = with_low_anchor()
    font[MEEM].contours.extend(add_glyph(font, "roof", 0, box(0, 440, 400, 700)).contours)
    (found,) = in_words(font)
    assert 350 + found.anchor.y > 700


def test_kerning_parts_letters_that_do_not_join(tmp_path):
    font = arabic_font()
    font.kerning[REH, ALEF] = -150
    path = saved(font, tmp_path / "Font.ufo")
    (found,) = findings(path)
    assert (found.pairs[0], found.entry, found.current) == ((REH, ALEF), (REH, ALEF), -150) and found.suggested > -90
    run("fix", path, found.id)
    assert in_words(path) == []


def test_letters_that_join_are_never_kerned_apart():
    font = arabic_font()
    font[MEEM].move((-340, 0))
    font[MEEM].width = 60
    assert in_words(font) and not any(found.changes for found in in_words(font))


@pytest.mark.parametrize(
    ("glyph", "name", "says"), [(MEEM, "top", "marks are not"), ("kasra", "_bottom", "kasra is not")]
)
def test_a_missing_anchor_is_blamed_on_its_glyph(glyph, name, says):
    font = arabic_font()
    font[glyph].anchors = [each for each in font[glyph].anchors if each.name != name]
    if glyph == "kasra":
        font[glyph].move((0, 90))
    (found,) = in_words(font)
    assert (found.rule, found.glyph) == ("unattached-mark", glyph) and found.message.startswith(says)


def test_a_vowel_sign_that_sinks_into_one_letter_is_told_from_those_that_touch_theirs():
    font = devanagari_font()
    move_anchor(font[name_of("क")], "bottom", 0, 170)
    (found,) = in_words(font)
    assert found.pairs == ((name_of("क"), "u"),) and "far more than their likes" in found.message


def test_a_contact_across_a_space_or_with_punctuation_is_found():
    font = arabic_font()
    font[REH].contours.extend(add_glyph(font, "tail", 0, box(-420, -40, 100, 20)).contours)
    add_glyph(font, "period", 200, box(60, 0, 140, 80), unicode=ord("."))
    found = in_words(font, top=20)
    partners = {second for each in found for first, second in each.pairs if first == REH}
    words = kernlint.check(font, select=RULES, text="مر ام").findings
    assert "period" in partners or any(each.pair_count > 10 for each in found)
    assert words[0].pairs[0] == (REH, ALEF) and words[0].word == "مر ام"


def test_a_form_of_one_language_is_judged_in_that_language():
    font = arabic_font()
    duplicate(font, REH, "reh.urdu").move((-200, 0))
    font.features.text += f"feature rlig {{ script arab; language URD; sub {REH} by reh.urdu; }} rlig;"
    assert (
        {found.language for found in in_words(font)} == {"ur"} == {x.language for x in in_words(font, languages=["ur"])}
    )
    assert in_words(font, languages=["ar"]) == []


def test_ones_own_text_is_set_too_and_changes_no_other_finding():
    font = with_low_anchor()
    anchor(add_glyph(font, "rare", 400, box(50, 0, 350, 600), unicode=0x6BA + 0xA6), top=(200, 460))
    word, (general,) = chr(0x6BA + 0xA6) + FATHA, in_words(font)
    own, other = in_words(font, text=word)
    assert (own.pairs, own.word, own.fixable) == ((("rare", "fatha"),), word, False) and other == general


def test_contextual_kerning_of_latin_is_judged_as_shaped(font):
    font.features.text = "feature kern {\n# Automatic Code\npos t h' -190 e;\n} kern;"
    (found,) = in_words(font)
    assert found.pairs[0] == ("h", "e") and "the" in found.word


@pytest.mark.parametrize(
    ("code", "note"),
    [
        ("feature init { sub", "could not be read"),
        ("feature liga { sub fatha by kasra; sub fatha by fatha; } liga;", "does not compile"),
        ("feature mark { pos fatha 10; pos fatha 20; } mark;", "does not compile"),
    ],
)
def test_features_that_do_not_compile_are_said_to_and_the_rest_is_checked(code, note):
    font = with_low_anchor()
    font.features.text += code
    font.kerning["absent", ALEF] = 10
    (checked,) = kernlint.check(font, select=[*RULES, "unknown-name"]).fonts
    assert [found.rule for found in checked.findings] == ["unknown-name"]
    assert any(note in each and "no words were set" in each for each in checked.notes)
    assert any("was not judged" in each for each in checked.notes)


def test_a_script_without_its_features_is_not_set():
    font = with_low_anchor()
    font.features.text = ""
    (checked,) = kernlint.check(font).fonts
    assert checked.findings == () and any("no features for Arabic" in note for note in checked.notes)


def test_accepting_holds_until_the_glyphs_move(tmp_path):
    path = saved(font := with_low_anchor(), tmp_path / "Font.ufo")
    run("accept", path, findings(path)[0].id)
    lines = (tmp_path / "Font.ufo.kernlint.jsonl").read_text("utf-8").splitlines()
    assert findings(path) == [] and json.loads(lines[0]) == {"version": 2}
    move_anchor(font[MEEM], "top", 0, -60)
    assert len(findings(saved(font, path))) == 1


def test_since_lists_only_the_new_cause(tmp_path):
    path = saved(font := with_low_anchor(), tmp_path / "Font.ufo")
    commit(tmp_path)
    assert report(path, "--since", "HEAD")["fonts"][0]["findings"] == []
    move_anchor(font[name_of("ب", "init")], "bottom", 0, 120)
    (checked,) = report(saved(font, path), "--since", "HEAD")["fonts"]
    assert [found["glyph"] for found in checked["findings"]] == [name_of("ب", "init")] and checked["older"] == 1


def test_explain_tells_a_words_joins_from_its_collisions(tmp_path):
    path = saved(with_low_anchor(), tmp_path / "Font.ufo")
    told = run("explain", path, "م" + FATHA + "ن").stdout
    assert f"{MEEM} at 400, 0" in told and "not a join in this font" in told and told.rstrip().endswith(": a join")
    assert "lacks ش" in run("explain", path, "مش").stderr and "has no letter" in run("explain", path, "12").stderr

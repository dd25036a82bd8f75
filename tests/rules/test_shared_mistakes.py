"""Mistakes that many like pairs share are found, as one cause with one fix."""

import pytest
from helpers import add_glyph, box, commit, duplicate, entry, findings, run, saved, shift, sound_font

import kernlint

TWINS = dict(zip("AHOTPXYEKMCoaepcxyrn", "АНОТРХУЕКМСоаерсхугп", strict=True))


def scale_side(font, key, position, factor):
    for pair in [pair for pair in font.kerning if pair[position] in (key, *font.groups[key])]:
        font.kerning[pair] *= factor
        if not factor:
            del font.kerning[pair]


def error(font, truth, firsts, seconds):
    """Summed over these pairs."""
    now, wanted = (kernlint.load(each).master.kerning.matrix(firsts, seconds) for each in (font, truth))
    return abs(now - wanted).sum()


@pytest.mark.parametrize(("factor", "words"), [(0, "has no kerning"), (2, "is kerned much more")])
def test_a_side_that_is_lost_or_doubled_is_one_finding_that_mends_most_of_it(font, tmp_path, factor, words):
    scale_side(font, "public.kern1.T", 0, factor)
    path, pairs = saved(font, tmp_path / "Font.ufo"), (["T"], [*"aoeunrsyAO", "period", "hyphen"])
    [found] = [x for x in findings(path) if x.rule != "collision"]
    assert (found.glyph, found.side) == ("T", "right") and f"the right side of T {words}" in found.message
    run("fix", path, found.id)
    assert error(path, sound_font(), *pairs) < error(font, sound_font(), *pairs) / 2
    assert findings(path) == []


def test_deleting_a_glyphs_kerning_fails_a_check_since_then(font, tmp_path):
    path = saved(font, tmp_path / "Font.ufo")
    commit(tmp_path)
    scale_side(font, "public.kern1.T", 0, 0)
    assert run(saved(font, path), "--since", "HEAD", "--fail-on", "warning").exit_code == 1


def test_an_unkerned_script_is_one_finding_in_the_manner_of_the_rest(font):
    for name, letter in TWINS.items():
        duplicate(font, name, letter, ord(letter))
    [found] = findings(font, select=["missing-kerning"])
    assert found.message.startswith("Cyrillic is unkerned")
    assert dict(found.changes)["Т", "о"] == pytest.approx(font.kerning[entry("T", "o")], abs=25)


def test_unkerned_small_capitals_are_one_finding(font):
    for name in "ACFHLOPTVWY":
        glyph = add_glyph(font, f"{name.lower()}.sc", font[name].width * 0.8)
        glyph.getPen().addComponent(name, (0.8, 0, 0, 0.78, 0, 0))
    [found] = findings(font, select=["missing-kerning"])
    assert found.message.startswith("small capitals are unkerned") and dict(found.changes)["a.sc", "v.sc"] < -25


def test_stems_that_were_all_kerned_apart_are_one_finding(font):
    kerning = kernlint.load(font).master.kerning
    wrong = {kerning.group_entry(first, second) for first in "dil" for second in "bhikl"}
    font.kerning.update(dict.fromkeys(wrong, 70))
    [found] = findings(font)
    assert found.message.startswith("pairs like") and len(found.changes) > len(wrong) / 2
    assert all(changed in wrong and abs(value) <= 15 for changed, value in found.changes)


def test_accented_letters_left_out_of_many_groups_are_one_finding(font, tmp_path):
    groups = {name: set(members) for name, members in font.groups.items()}
    for members in font.groups.values():
        members[:] = [name for name in members if not name.endswith("acute")]
    path = saved(font, tmp_path / "Font.ufo")
    [found] = findings(path)
    assert "accented letters are left out" in found.message and len({x.group for x in found.regroupings}) >= 3
    assert all(move.glyph in groups[move.group] for move in found.regroupings)
    assert run("fix", path, found.id).exit_code == 0 and findings(path) == []


@pytest.mark.parametrize(("factor", "word"), [(0.4, "narrow"), (2.3, "wide")])
def test_a_word_space_far_from_the_usual_is_found_and_fixed(font, tmp_path, factor, word):
    sound = font["space"].width
    font["space"].width = round(sound * factor)
    add_glyph(font, "nbspace", font["space"].width, unicode=0xA0)
    path = saved(font, tmp_path / "Font.ufo")
    [found] = findings(path, "word-space")
    assert found.glyph == "space" and word in found.message
    run("fix", path, found.id)
    glyphs = kernlint.load(path).master.glyphs
    assert glyphs["nbspace"].advance == glyphs["space"].advance == pytest.approx(sound, rel=0.25)


def test_a_grosser_margin_is_surer(font):
    def confidence(amount):
        shift(font, ["quoteright"], "right", amount)
        return next(x for x in findings(font, top=30, select=["sidebearing"]) if x.glyph == "quoteright").confidence

    slight, gross = confidence(40), confidence(410)
    assert gross > max(slight, 0.5)


def test_an_ogonek_is_no_reason_for_a_wide_margin(font):
    glyph = add_glyph(font, "aogonek", font["a"].width + 70, box(380, -200, 480, 0), unicode=0x105)
    glyph.getPen().addComponent("a", (1, 0, 0, 1, 0, 0))
    [found] = findings(font, select=["sidebearing"])
    assert (found.glyph, found.side, found.shift) == ("aogonek", "right", -70)


def test_tabular_figures_kerned_with_a_period_are_a_warning(font):
    figures = [glyph for glyph in font if glyph.unicode and chr(glyph.unicode).isdigit()]
    for pair in [pair for pair in font.kerning if {glyph.name for glyph in figures} & set(pair)]:
        del font.kerning[pair]
    for glyph in figures:
        glyph.width = 600
    font.kerning["seven", "period"] = -150
    [found] = findings(font, select=["tabular-kerning"])
    assert (found.severity, found.changes) == ("warning", ((("seven", "period"), 0),))

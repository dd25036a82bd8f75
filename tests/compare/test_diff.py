"""`kernlint diff` compares effect, not spelling, and gives one row for each cause."""

import pytest
import ufoLib2
from helpers import (
    add_glyph,
    box,
    commit,
    compiled,
    entry,
    family,
    glyphs_file,
    report,
    run,
    saved,
    shift,
    sound_font,
)  # fmt: skip
from scripts import hebrew_font

import kernlint


@pytest.fixture
def changes(tmp_path):
    old = saved(sound_font(), tmp_path / "Old.ufo")
    return lambda font: report("diff", old, saved(font, tmp_path / "New.ufo"))["fonts"][0]["changes"]


def gist(changes):
    return [(x["kind"], *(x["pairs"][0] if not x["glyph"] else (x["glyph"], x["side"]))) for x in changes]


def test_retuned_pairs_are_listed_with_their_values_and_their_direction(font, changes, tmp_path):
    font.kerning.update({entry("T", "o"): -20, entry("A", "V"): -60, entry("r", "period"): -30})
    found = {tuple(x["pairs"][0]): x for x in changes(font)}
    to = found["T", "o"]
    assert len(found) == 3 and (to["before"], to["after"], to["heading"]) == (-90, -20, "away") and to["pair_count"] > 9
    back = report("diff", tmp_path / "New.ufo", tmp_path / "Old.ufo")["fonts"][0]["changes"]
    assert [x["heading"] for x in back if x["pairs"][0] == ["T", "o"]] == ["towards"]


def test_renamed_groups_and_glyphs_flat_kerning_and_another_em_are_no_change(font, changes):
    renamed = {name: f"{name}_2" for name in font.groups}
    font.kerning = {(renamed.get(a, a), renamed.get(b, b)): value for (a, b), value in font.kerning.items()}
    font.renameGlyph("T", "uni0054")
    font.groups = {renamed[name]: ["uni0054" if x == "T" else x for x in own] for name, own in font.groups.items()}
    assert changes(font) == []
    kerning = kernlint.load(font).master.kerning
    font.kerning = {pair: kerning.value(*pair) for each in kerning.entries for pair in kerning.pairs_of(each)}
    font.groups = {}
    assert changes(font) == []
    font.info.unitsPerEm, font.info.capHeight = 2000, font.info.capHeight * 2
    font.kerning = {pair: 2 * value for pair, value in font.kerning.items()}
    for glyph in font:
        glyph.width *= 2
        for point in (point for contour in glyph for point in contour):
            point.x, point.y = 2 * point.x, 2 * point.y
        for component in glyph.components:
            *scale, x, y = component.transformation
            component.transformation = (*scale, 2 * x, 2 * y)
    assert changes(font) == []


@pytest.mark.parametrize("name", ["Font.ttf", "Font.otf", "Font.glyphs"])
def test_a_source_and_its_build_or_another_format_differ_only_where_the_font_does(font, tmp_path, name):
    old = saved(font, tmp_path / "Old.ufo")
    font.kerning[entry("T", "o")] = -40
    new = glyphs_file(tmp_path / name, font) if name.endswith("glyphs") else compiled(font, tmp_path / name)
    for both in ((old, new), (new, old)):
        assert gist(report("diff", *both)["fonts"][0]["changes"]) == [("kerning", "T", "o")]


def test_lost_kerning_and_new_contacts_come_first_and_each_cause_is_one_row(font, changes):
    font.kerning = {pair: value for pair, value in font.kerning.items() if pair[0] != "public.kern1.Y"}
    font.kerning[entry("a", "t")] = -190
    font.groups["public.kern1.o"].remove("p")
    font.groups["public.kern1.v"].append("p")
    shift(font, ["u", "uacute", "ugrave", "ucircumflex", "udieresis"], "left", 90)
    del font["Z"], font["Zcaron"]
    add_glyph(font, "bar", 200, box(60, 0, 140, 700), unicode=ord("|"))
    found = changes(font)
    assert set(gist(found[:2])) == {("lost-kerning", "Y", "right"), ("kerning", "a", "t")}
    assert set(gist(found[2:])) == {
        ("group", "p", "right"), ("margin", "u", "left"), ("lost-glyphs", "Z", None), ("new-glyphs", "bar", None),
    }  # fmt: skip
    assert ["a", "t"] in next(x for x in found if x["pairs"][0] == ["a", "t"])["contacts"]
    margin = next(x for x in found if x["kind"] == "margin")
    assert (margin["after"] - margin["before"], margin["heading"], len(margin["companions"])) == (90, "away", 4)


@pytest.mark.parametrize("with_groups", [False, True])
def test_all_kerning_lost_is_one_row(font, changes, with_groups):
    font.groups = {} if with_groups else font.groups
    font.kerning.clear()
    [found] = changes(font)
    assert found["message"].startswith("the font lost its kerning") and found["heading"] == "away"


def test_a_margin_moved_with_its_kerning_compensated_says_so(font, changes):
    shift(font, ["T"], "right", 30)
    font.kerning.update({pair: value - 30 for pair, value in font.kerning.items() if pair[0] == "public.kern1.T"})
    [found] = changes(font)
    assert (found["glyph"], found["compensated"]) == ("T", True) and "compensated" in found["message"]


def test_a_new_drawing_that_touches_is_listed_though_no_number_changed(font, changes):
    font.kerning[entry("T", "o")] = -90
    pen = font["T"].getPen()
    for step, point in zip((pen.moveTo, *[pen.lineTo] * 3), box(300, 200, font["T"].width - 30, 300), strict=True):
        step(point)
    pen.closePath()
    [found] = changes(font)
    assert (found["kind"], found["glyph"], found["side"]) == ("contact", "T", "right") and ["T", "o"] in found[
        "contacts"
    ]


def test_right_to_left_changes_are_in_reading_order(tmp_path):
    font = hebrew_font()
    old = saved(font, tmp_path / "Old.ufo")
    font.kerning["ר", "."] = -30
    [found] = report("diff", old, saved(font, tmp_path / "New.ufo"))["fonts"][0]["changes"]
    assert (found["pairs"], found["rtl"], found["before"]) == ([["ר", "."]], True, -80)


def test_since_compares_every_master_and_says_what_it_could_not(tmp_path):
    fonts = {weight: sound_font() for weight in (400, 900)}
    family(tmp_path, fonts)
    commit(tmp_path)
    fonts[400].kerning[entry("T", "o")], fonts[900].kerning[entry("T", "o")] = -60, -50
    family(tmp_path, {**fonts, 1000: sound_font()})
    saved(hebrew_font(), tmp_path / "Other.ufo")
    text = run("diff", tmp_path, "--since", "HEAD").stdout
    assert text.count(" went from ") == 1 and "W400 (-90 to -60)" in text and "1 change in 2 masters" in text
    assert "no such master, so it was not compared (W1000)" in text and "the font is new since HEAD" in text
    assert (
        "| kerning | T o went from -90 to -50"
        in run("diff", tmp_path, "--since", "HEAD", "--format", "markdown").stdout
    )


def test_a_name_stays_text_in_markdown(tmp_path):
    fonts = [ufoLib2.Font.open(str(saved(sound_font(), tmp_path / name))) for name in ("Old.ufo", "New.ufo")]
    add_glyph(fonts[1], "<b>|x", 200, box(60, 0, 140, 700), unicode=ord("|"))
    fonts[1].save(validate=False)
    text = run("diff", tmp_path / "Old.ufo", tmp_path / "New.ufo", "--format", "markdown").stdout
    assert "&#60;b&#62;&#124;x" in text and "<b>" not in text


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        (["Old.ufo"], "give the old font and the new"),
        (["Gone.ufo", "Old.ufo"], "the old font"),
        (["", "Old.ufo"], "not folders"),
    ],
)
def test_what_cannot_be_compared_is_refused_with_its_cause(font, tmp_path, names, cause):
    saved(font, tmp_path / "Old.ufo")
    result = run("diff", *(tmp_path / name for name in names))
    assert result.exit_code == 2 and cause in result.stderr and "No change" not in result.stdout

"""Findings in Hebrew are in reading order, and name the side that really faces the partner."""

import pytest
from helpers import findings, run, saved, shift
from scripts import hebrew_font

import kernlint


@pytest.fixture
def hebrew():
    return hebrew_font()


def test_a_loose_pair_is_found_and_fixed_in_reading_order(hebrew, tmp_path):
    hebrew.kerning["מ", "ת"] = 150
    path = saved(hebrew, tmp_path / "Font.ufo")
    found = findings(path)[0]
    assert (found.pairs[0], found.rtl, found.current) == (("מ", "ת"), True, 150) and found.suggested < 50
    run("fix", path, found.id)
    assert kernlint.load(path).master.kerning.value("מ", "ת") == found.suggested


def test_a_contact_is_between_the_first_glyphs_left_and_the_seconds_right(hebrew):
    hebrew.kerning["ר", "."] = hebrew.kerning[".", "ר"] = -130
    [found] = findings(hebrew, select=["collision"])
    assert (found.pairs[0], found.rtl) == ((".", "ר"), True)


def test_a_left_margin_shows_in_the_pairs_that_the_glyph_starts(hebrew):
    shift(hebrew, ["מ"], "left", 90)
    found = findings(hebrew, select=["sidebearing"])[0]
    assert (found.glyph, found.side, found.pairs[0][0]) == ("מ", "left", "מ") and found.shift < 0


def test_the_first_group_of_a_hebrew_letter_is_its_left_side(hebrew):
    hebrew.groups = {"public.kern1.a": ["ר", "ד"], "public.kern1.b": ["ר"]}
    assert [(x.glyph, x.side) for x in findings(hebrew, "two-groups")] == [("ר", "left")]

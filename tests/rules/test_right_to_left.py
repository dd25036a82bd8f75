"""Findings in Hebrew are in reading order, and name the side that really faces the partner."""

import pytest
from helpers import box, boxes, findings, run, saved, shift

import kernlint

ROOF, FLOOR = box(50, 520, 500, 600), box(50, 0, 500, 80)
RIGHT_STEM, LEFT_STEM = box(420, 0, 500, 600), box(50, 0, 130, 600)
OPEN, CLOSED = "רדו", "חםסמתטשא"


@pytest.fixture
def hebrew():
    """Letters like resh are open to the left, below their roof."""
    letters = dict.fromkeys(OPEN, (550, ROOF, RIGHT_STEM)) | dict.fromkeys(CLOSED, (550, ROOF, RIGHT_STEM, LEFT_STEM))
    font = boxes(letters | {"ב": (550, ROOF, RIGHT_STEM, FLOOR), ".": (200, box(50, 0, 150, 100)), " ": (250,)})
    for letter, wider in zip(CLOSED, range(0, 80, 10), strict=False):
        font[letter].width += wider
        for point in (point for contour in font[letter] for point in contour if point.x > 400):
            point.x += wider
    font.kerning.update({(letter, "."): -80 for letter in OPEN})
    return font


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

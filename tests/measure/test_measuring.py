import math

import numpy as np
import pytest
from fontTools.misc.transform import Transform
from fontTools.pens.transformPen import TransformPen
from helpers import add_glyph, box, boxes, findings, summary
from ufoLib2.objects import Component, Glyph

import kernlint
from kernlint.font.roles import Kind
from kernlint.measure.contact import least_gaps
from kernlint.measure.fit import DEPTH_LIMIT, clearance
from kernlint.measure.profiles import BAND_HEIGHTS, BASELINE_BAND, CAP_BAND


@pytest.fixture
def blocks():
    shapes = {
        "H": (600, box(50, 0, 550, 640)), "O": (600, box(50, 0, 550, 640)),
        "n": (500, box(40, 0, 460, 480)), "o": (500, box(40, 0, 460, 480)),
        "A": (640, [(0, 0), (640, 0), (320, 640)]),
        "J": (600, box(50, 0, 550, 640), box(550, 0, 590, 5)),
        ".": (200, box(60, 0, 140, 80)), "'": (200, box(60, 500, 140, 640)), " ": (250,),
    }  # fmt: skip
    return boxes(shapes)


def transformed(font, transform, scale=1):
    for glyph in font:
        drawn = Glyph()
        for contour in glyph:
            contour.draw(TransformPen(drawn.getPen(), transform))
        glyph.contours, glyph.width = drawn.contours, glyph.width * scale
        for component in glyph.components:
            offset = transform.transformVector(component.transformation[4:])
            component.transformation = Transform().translate(*offset)
    font.kerning.update({pair: value * scale for pair, value in font.kerning.items()})
    font.info.unitsPerEm *= scale
    return font


def test_a_box_has_its_sidebearings_in_every_band_that_it_reaches(blocks):
    profiles = kernlint.load(blocks).profiles
    row = profiles.index["H"]
    assert profiles.left[row, BASELINE_BAND : CAP_BAND + 1] == pytest.approx(50 / 640)
    assert profiles.right[row, BASELINE_BAND : CAP_BAND + 1] == pytest.approx(50 / 640)
    assert np.isinf(profiles.left[row, [BASELINE_BAND - 1, CAP_BAND + 1]]).all()
    assert np.isinf(profiles.left[profiles.index[" "]]).all()


def test_a_diagonal_has_its_extreme_within_each_band(blocks):
    profiles = kernlint.load(blocks).profiles
    bottoms = np.maximum(BAND_HEIGHTS - 1 / 64, 0)[BASELINE_BAND : CAP_BAND + 1]
    assert profiles.left[profiles.index["A"], BASELINE_BAND : CAP_BAND + 1] == pytest.approx(bottoms / 2, abs=1e-5)


def test_a_circle_matches_its_equation(blocks):
    pen, k = add_glyph(blocks, "Q", 700, unicode=ord("Q")).getPen(), 320 * 0.5523
    pen.moveTo((350, 0))
    pen.curveTo((350 + k, 0), (670, 320 - k), (670, 320))
    pen.curveTo((670, 320 + k), (350 + k, 640), (350, 640))
    pen.curveTo((350 - k, 640), (30, 320 + k), (30, 320))
    pen.curveTo((30, 320 - k), (350 - k, 0), (350, 0))
    pen.closePath()
    profiles = kernlint.load(blocks).profiles
    for band in range(BASELINE_BAND + 2, CAP_BAND - 1):
        off_centre = max(abs(BAND_HEIGHTS[band] * 640 - 320) - 10, 0)
        assert profiles.left[profiles.index["Q"], band] * 640 == pytest.approx(
            350 - math.sqrt(320**2 - off_centre**2), abs=3.5
        )


def test_fit_is_white_beyond_the_reference_pairs_up_to_the_depth_limit(blocks):
    blocks.kerning["H", "O"] = -30
    font = kernlint.load(blocks)
    assert font.fit(["H", "n"], ["H", "O", "n"]) == pytest.approx(np.array([[0, -30, 0], [0, 0, 0]]), abs=1e-3)
    assert font.fit(["H"], ["O"], kerned=False) == pytest.approx(0, abs=1e-3)
    deep = np.minimum(np.maximum(BAND_HEIGHTS - 1 / 64, 0)[BASELINE_BAND : CAP_BAND + 1] / 2, DEPTH_LIMIT).mean() * 640
    assert font.fit(["A"], ["H"]) == pytest.approx(deep - 50, abs=0.01)
    assert np.isnan(font.fit(["."], ["'"])).all()


def test_clearance_is_the_narrowest_gap(blocks):
    blocks.kerning["J", "n"] = -60
    gaps = kernlint.load(blocks).clearance(["J", "."], ["H", "n", "'"])
    assert gaps == pytest.approx(np.array([[60, -10, 110], [110, 100, np.inf]]), abs=1e-3)


def test_the_matrix_product_never_overstates_a_gap(font):
    right, left = kernlint.load(font).sides
    assert (least_gaps(right, left) <= clearance(right, left) + 1e-5).all()


def test_components_are_resolved_and_mirrored(blocks):
    add_glyph(blocks, "L", 600, unicode=ord("L")).components.append(Component("J", (-1, 0, 0, 1, 600, 0)))
    profiles = kernlint.load(blocks).profiles
    assert profiles.left[profiles.index["L"]] == pytest.approx(profiles.right[profiles.index["J"]])


def test_em_size_changes_nothing(font):
    before, scale = kernlint.load(font).profiles, 2.048
    after = kernlint.load(transformed(font, Transform().scale(scale), scale)).profiles
    assert after.left == pytest.approx(before.left, abs=1e-4)
    assert after.right == pytest.approx(before.right, abs=1e-4)


@pytest.mark.parametrize("pivot", [0, 250])
def test_a_plain_slant_changes_nothing_even_if_the_font_does_not_state_it(font, pivot):
    font.kerning["public.kern1.T", "public.kern2.o"] = 0
    upright, expected, names = kernlint.load(font), summary(findings(font, "too-loose")), list("AHTVnor")
    fit, gaps = upright.fit(names, names), upright.clearance(names, names)
    slope = math.tan(math.radians(12))
    slanted = kernlint.load(transformed(font, Transform(1, 0, slope, 1, -pivot * slope, 0)))
    assert slanted.frame.slope == pytest.approx(slope)
    assert slanted.fit(names, names) == pytest.approx(fit, abs=0.1)
    assert slanted.clearance(names, names) == pytest.approx(gaps, abs=0.1)
    assert summary(findings(font, "too-loose")) == expected != []


def test_a_wrong_cap_height_is_measured_instead(font):
    font.info.capHeight = 100
    assert kernlint.load(font).frame.cap_height == 700


def test_unencoded_glyphs_get_their_role_from_their_name_or_a_feature(blocks):
    for name in ("n.sc", "n_o.liga", "mystery", "acutecomb"):
        add_glyph(blocks, name, 500, box(40, 0, 460, 500), unicode=0x301 if name == "acutecomb" else None)
    blocks.features.text = "feature smcp { sub o by mystery; } smcp;"
    font = kernlint.load(blocks)
    assert [(font.roles[name].text, font.roles[name].kind) for name in ("n.sc", "n_o.liga", "mystery")] == [
        ("n", Kind.SMALL_CAP), ("no", Kind.LOWER), ("o", Kind.SMALL_CAP),
    ]  # fmt: skip
    assert "acutecomb" not in font.profiles.names


def test_a_mistyped_side_or_a_bare_name_is_refused(font):
    measured = kernlint.load(font)
    with pytest.raises(kernlint.KernlintError, match="left or right"):
        measured.margin("L", "Left")
    with pytest.raises(kernlint.KernlintError, match="lists"):
        measured.fit("T", "comma")

"""Damage that leaves a font without kerning or widths does not pass as clean."""

import pytest
from helpers import add_glyph, box, duplicate, entry, findings, run, saved

import kernlint


def test_a_lost_groups_file_is_an_error(example):
    (example / "groups.plist").unlink()
    [found] = findings(example, "dead-entries")
    assert found.severity == "error" and found.pairs and not found.fixable and run(example).exit_code == 1


def test_lost_groups_are_an_error_whatever_they_were_called(font):
    numbers = {group: f"{group[:13]}g{number}" for number, group in enumerate(font.groups)}
    renamed = {tuple(numbers.get(key, key) for key in pair): value for pair, value in font.kerning.items()}
    font.kerning.clear(), font.groups.clear(), font.kerning.update(renamed)
    assert len(findings(font, "dead-entries")) == 1


def test_one_emptied_group_is_an_error_that_names_it(font):
    font.groups["public.kern1.T"] = []
    [found] = findings(font, "dead-entries")
    assert "@T is missing or empty" in found.message and {first for first, _ in found.pairs} == {"T"}


def test_kerning_left_under_a_glyphs_old_name_is_an_error(font):
    duplicate(font, "T", "Te-cy", 0x422), duplicate(font, "o", "o-cy", 0x43E)
    font.kerning["uni0422", "o-cy"] = -90
    assert findings(font, "dead-entries")[0].pairs == (("Te-cy", "o-cy"),)


def test_kerning_for_glyphs_not_drawn_yet_is_no_error(font):
    font.groups["public.kern1.Tau"] = []
    font.kerning[entry("Tau", "o")] = font.kerning["uni0422", "o"] = -90
    assert findings(font) == []


@pytest.mark.parametrize("width", [0, -20])
def test_a_letter_without_width_is_an_error_in_every_report(font, tmp_path, width):
    font["T"].width = width
    path = saved(font, tmp_path / "Font.ufo")
    assert [(x.glyph, x.severity) for x in findings(path, "missing-width")] == [("T", "error")]
    assert all(run(path, "--format", form).exit_code == 1 for form in ("text", "html", "sarif", "markdown"))
    assert run("accept", path, "--all").exit_code == run(path).exit_code == 0


def test_a_font_kerned_in_another_script_is_not_called_unkerned(font):
    font.kerning.clear()
    for name, code in (("a-cherokee", 0x13A0), ("e-cherokee", 0x13A1)):
        add_glyph(font, name, 500, box(50, 0, 450, 500), unicode=code)
    font.kerning["a-cherokee", "e-cherokee"] = -20
    notes = " ".join(kernlint.check(font).fonts[0].notes)
    assert "no kerning" not in notes and "among the Latin glyphs" in notes and "do not know Cherokee" in notes

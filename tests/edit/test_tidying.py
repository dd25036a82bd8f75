import pytest
import ufoLib2
from helpers import contents, entry, family, run, saved, sound_font


def test_entries_stay_when_their_groups_are_lost(example):
    (example / "groups.plist").unlink()
    before = contents(example)
    assert run("fix", example, "--tidy").exit_code == 0 and contents(example) == before


@pytest.mark.parametrize(
    "entries",
    [
        {("H", "H"): 0},
        {entry("A", "empty"): -5, ("Aacute", "public.kern2.empty"): -5},
        {("Aundrawn", "V"): -70},
    ],
    ids=["zero", "empty group", "undrawn glyph"],
)
def test_what_may_matter_again_stays(font, tmp_path, entries):
    font.groups["public.kern2.empty"] = []
    font.groups["public.kern1.A"].append("Aundrawn")
    font.kerning |= entries
    run("fix", saved(font, tmp_path / "a.ufo"), "--tidy")
    assert dict(ufoLib2.Font.open(tmp_path / "a.ufo").kerning) == dict(font.kerning)


def test_only_the_named_master_is_tidied_and_a_mistyped_one_is_refused(tmp_path):
    fonts = {400: sound_font(), 900: sound_font()}
    for font in fonts.values():
        font.kerning["Aacute", "V"] = -70
        font.groups["public.kern1.later"] = []
    fonts[400].kerning["public.kern1.later", "V"] = -20
    path = family(tmp_path, fonts)
    before, mistyped = contents(tmp_path), run("fix", path, "--tidy", "--master", "W90")
    assert mistyped.exit_code == 2 and "no master or instance named" in mistyped.stderr and contents(tmp_path) == before
    run("fix", path, "--tidy", "--master", "W900")
    changed = [file for file, data in contents(tmp_path).items() if data != before[file]]
    assert changed == [tmp_path / "Family-900.ufo" / "kerning.plist"]

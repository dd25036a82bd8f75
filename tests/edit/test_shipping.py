import pytest
from helpers import compiled, contents, entry, findings, run, saved, sound_font
from ufoLib2 import Font

import kernlint
from kernlint.edit.edits import Edits, Regrouping, Respacing
from kernlint.edit.shipping import refuse_unshipped

ADDING = "languagesystem DFLT dflt; languagesystem latn dflt; feature kern {\n# Automatic Code\npos %s;\n} kern;"


def exported_feature(font):
    def name(key):
        return key.replace("public.", "@")

    lines = [f"{name(key)} = [{' '.join(members)}];" for key, members in font.groups.items()]
    for classes, (a, b) in sorted((sum(key in font.groups for key in pair), pair) for pair in font.kerning):
        lines.append(f"{'enum ' * (classes == 1)}pos {name(a)} {name(b)} {font.kerning[a, b]};")
    return "feature kern {\n" + "\n".join(lines) + "\n} kern;"


def ships(master, edits):
    try:
        refuse_unshipped(master, edits)
    except kernlint.FontError:
        return False
    return True


def setting(keys, value=-10):
    return Edits({(False, keys): value})


def moving(glyph):
    return Edits(regroupings=[Regrouping(glyph, 0, False, "public.kern1.o")])


def test_no_change_of_value_ships_beside_a_feature_exported_from_the_kerning(font):
    font.kerning["T", "o"] = font.kerning[entry("T", "o")]
    font.features.text = exported_feature(font)
    master = kernlint.load(font).master
    changes = [setting(entry("T", "o")), setting(entry("V", "A"), None), moving("T")]
    assert not any(ships(master, edits) for edits in [*changes, Edits(removed_groups={"public.kern1.T"})])
    assert ships(master, setting(("T", "o"), None))
    assert ships(master, Edits(respacings=[Respacing("n", "left", 5)]))


def test_an_unreadable_kern_feature_still_ships_in_place_of_the_kerning(font):
    font.features.text = "feature kern { include(absent.fea); } kern;"
    assert not ships(kernlint.load(font).master, setting(entry("T", "o")))


def test_a_feature_that_adds_stops_only_the_edits_that_it_touches(font):
    font.kerning["V", "o"] = -20
    font.features.text = ADDING % "[T V] o -5"
    master = kernlint.load(font).master
    assert not any(ships(master, edits) for edits in (setting(entry("T", "o")), setting(("V", "o")), moving("T")))
    assert all(
        ships(master, edits) for edits in (setting(entry("V", "A")), setting(("V", "public.kern2.o")), moving("r"))
    )


@pytest.mark.parametrize("exported", [False, True])
def test_a_fix_reaches_the_build_or_is_refused(tmp_path, exported):
    font = sound_font()
    font.kerning[entry("r", "period")] = -170
    font.features.text = exported_feature(font) if exported else ADDING % "exclam exclam -5"
    path = saved(font, tmp_path / "a.ufo")
    found, before = next(f for f in findings(path) if ("r", "period") in f.pairs), contents(tmp_path)
    assert run("fix", path, found.id).exit_code == (2 if exported else 0)
    if exported:
        assert contents(tmp_path) == before
    else:
        built = kernlint.load(compiled(Font.open(path), tmp_path / "a.ttf")).master.kerning
        assert (built.value("r", "period"), built.value("exclam", "exclam")) == (found.suggested, -5)

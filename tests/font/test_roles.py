from helpers import add_glyph, box, duplicate

import kernlint
from kernlint.font.roles import Kind
from kernlint.language.table import language_table
from kernlint.language.usage import Usage


def test_features_tell_a_script_before_a_name_does(font):
    for name, code in {"dvKA": 0x915, "dvVirama": 0x94D, "dvK_R": None, "K_V": None, "K_V.alt": None}.items():
        duplicate(font, "o", name, code)
    font.features.text = """
        feature ss01 { sub K_V by K_V.alt; } ss01;
        feature half { sub dvKA dvVirama by K_V; } half;
        feature vatu { sub K_V dvKA by dvK_R; } vatu;
    """
    roles = kernlint.load(font).roles
    assert [roles[name].script for name in ("dvK_R", "K_V", "K_V.alt")] == ["Deva"] * 3


def test_a_name_is_a_ligature_only_if_every_part_is_known(font):
    for name in ("connection_r", "f_r"):
        duplicate(font, "r", name)
    roles = kernlint.load(font).roles
    assert (roles["connection_r"].kind, roles["f_r"].text) == (Kind.UNKNOWN, "fr")


def test_an_ordinal_stands_in_no_word(font):
    for name in ("raised", "a.alt"):
        duplicate(font, "a", name)
    font.features.text = "feature ordn { sub one a' by raised; } ordn; feature salt { sub a by a.alt; } salt;"
    usage = Usage(kernlint.load(font).roles, language_table())
    assert (usage.shares(["T"], ["raised", "a.alt"]) > 0).tolist() == [[False, True]]
    assert usage.example("T", "raised") is None and usage.example("T", "a.alt")


def test_drawn_letters_without_an_advance_are_listed(font):
    font["n"].width, font["T"].width, font["period"].width = 0, -20, 0
    for name, code in {"overlinecomb": 0x305, "jungseong": 0x1161, "fathaIsolated": 0xFE76, "n.alt": None}.items():
        add_glyph(font, name, 0, box(0, 0, 50, 50), unicode=code)
    add_glyph(font, "undrawn", 0, unicode=0x1E00)
    assert sorted(kernlint.load(font).widthless_letters) == ["T", "n"]

from fontTools.ufoLib.kerning import lookupKerningValue
from hypothesis import given
from hypothesis import strategies as st

from kernlint.font.kerning import Kerning

GLYPHS = list("abcde")
FIRSTS, SECONDS = ([f"public.kern{side}.{name}" for name in "xy"] for side in (1, 2))
groups = st.dictionaries(st.sampled_from(FIRSTS + SECONDS), st.lists(st.sampled_from([*GLYPHS, "absent"]), unique=True))
pairs = st.tuples(st.sampled_from(GLYPHS + FIRSTS), st.sampled_from(GLYPHS + SECONDS))
entries = st.dictionaries(pairs, st.sampled_from([0, -10, 20, -35.5]), max_size=25)


@given(entries, groups)
def test_lookup_and_matrix_agree_with_fonttools(entries, groups):
    kerning = Kerning(entries, groups)
    expected = [[lookupKerningValue((a, b), entries, groups) for b in GLYPHS] for a in GLYPHS]
    assert [[kerning.value(a, b) for b in GLYPHS] for a in GLYPHS] == expected
    assert kerning.matrix(GLYPHS, GLYPHS).tolist() == expected


@given(entries, groups)
def test_a_redundant_entry_can_go_without_changing_any_pair(entries, groups):
    kerning = Kerning(entries, groups)
    for entry in filter(kerning.is_redundant, entries):
        without = Kerning({key: value for key, value in entries.items() if key != entry}, groups)
        assert (without.matrix(GLYPHS, GLYPHS) == kerning.matrix(GLYPHS, GLYPHS)).all()


def test_a_zero_exception_is_the_entry_in_force():
    kerning = Kerning({(FIRSTS[0], "b"): -50, ("a", "b"): 0}, {FIRSTS[0]: ["a", "c"]})
    assert (kerning.entry("a", "b"), kerning.entry("c", "b"), kerning.entry("b", "a")) == (
        ("a", "b"),
        (FIRSTS[0], "b"),
        None,
    )
    assert not kerning.is_redundant(("a", "b"))

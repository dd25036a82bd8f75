import io

import pytest
import ufo2ft
from fontTools.designspaceLib import DesignSpaceDocument
from fontTools.feaLib.builder import addOpenTypeFeaturesFromString
from fontTools.ttLib import TTCollection, TTFont, newTable
from fontTools.ttLib.tables._k_e_r_n import KernTable_format_0
from harfbuzz import differences, shaped_kerning, shaper
from helpers import EXAMPLE, compiled, entry, family, findings, run, sound_font, summary
from hypothesis import given
from hypothesis import strategies as st
from ufoLib2 import Font

import kernlint

LETTERS = list("ATVaov")
glyph_sets = st.lists(st.sampled_from(LETTERS), min_size=1, max_size=3, unique=True).map(
    lambda names: f"[{' '.join(names)}]"
)
values = st.sampled_from(["0", "-40", "25", "<10 0 30 0>"])
statements = st.one_of(
    st.builds("pos {} {} {};".format, st.sampled_from(LETTERS), st.sampled_from(LETTERS), values),
    st.builds("pos {} {} {};".format, glyph_sets, glyph_sets, values),
    st.builds("pos {} <0 0 -20 0> {} <15 0 0 0>;".format, glyph_sets, glyph_sets),
)


@pytest.fixture(scope="module")
def bare():
    font, data = sound_font(), io.BytesIO()
    font.kerning.clear()
    ufo2ft.compileTTF(font).save(data)
    return data.getvalue()


@pytest.fixture(scope="module")
def variable(tmp_path_factory):
    folder, fonts = tmp_path_factory.mktemp("variable"), {weight: sound_font() for weight in (400, 600, 900)}
    fonts[600].kerning[entry("T", "o")], fonts[900].kerning[entry("T", "o")] = -70, -105
    document = DesignSpaceDocument.fromfile(family(folder, fonts))
    document.loadSourceFonts(Font.open)
    document.addInstanceDescriptor(styleName="Bold", location={"Weight": 700})
    ufo2ft.compileVariableTTF(document).save(folder / "Variable.ttf")
    return folder / "Variable.ttf"


@given(lookups=st.lists(st.lists(statements, min_size=1, max_size=6), min_size=1, max_size=3), extension=st.booleans())
def test_any_pair_lookups_resolve_as_harfbuzz_shapes_them(bare, tmp_path_factory, lookups, extension):
    font, path = TTFont(io.BytesIO(bare)), tmp_path_factory.getbasetemp() / "lookups.ttf"
    blocks = [
        f"lookup L{n} {'useExtension' * extension} {{ {' '.join(lines)} }} L{n};" for n, lines in enumerate(lookups)
    ]
    addOpenTypeFeaturesFromString(font, f"feature kern {{ {' '.join(blocks)} }} kern;")
    font.save(path)
    kerning, harfbuzz = kernlint.load(path).master.kerning, shaper(path)
    assert kerning.matrix(LETTERS, LETTERS).tolist() == [
        [shaped_kerning(harfbuzz, a + b) for b in LETTERS] for a in LETTERS
    ]


def test_a_script_without_the_lookup_is_unkerned(bare, tmp_path):
    font = TTFont(io.BytesIO(bare))
    addOpenTypeFeaturesFromString(font, "feature kern { script latn; pos A V -5; script cyrl; pos T o -50; } kern;")
    font.save(tmp_path / "a.ttf")
    kerning = kernlint.load(tmp_path / "a.ttf").master.kerning
    assert (kerning.value("A", "V"), kerning.value("T", "o")) == (-5, 0)


def test_a_legacy_kern_table_is_read_and_its_equal_glyphs_are_grouped(bare, tmp_path):
    font, subtable = TTFont(io.BytesIO(bare)), KernTable_format_0()
    subtable.coverage, subtable.kernTable = 1, {(a, "V"): -70 for a in ("A", "Aacute")} | {("T", "o"): -91}
    font["kern"] = newTable("kern")
    font["kern"].version, font["kern"].kernTables = 0, [subtable]
    font.save(tmp_path / "a.ttf")
    measured = kernlint.load(tmp_path / "a.ttf")
    assert measured.master.kerning.entries == {("public.kern1.A", "V"): -70, ("T", "o"): -91}
    assert shaped_kerning(shaper(tmp_path / "a.ttf"), "To") == -91


@pytest.mark.parametrize("suffix", [".ttf", ".otf", ".woff", ".woff2"])
def test_a_build_gives_the_findings_of_its_source(tmp_path, suffix):
    path = compiled(Font.open(EXAMPLE), tmp_path / f"a{suffix}")
    if "woff" in suffix:
        font = TTFont(path)
        font.flavor = suffix[1:]
        font.save(path)
    found, expected = findings(path), findings(EXAMPLE)
    assert {(f.pairs[0], f.current, f.pair_count) for f in found} == {
        (f.pairs[0], f.current, f.pair_count) for f in expected
    }


def test_a_collection_has_a_master_for_each_font(tmp_path, font):
    collection = TTCollection()
    collection.fonts = [
        TTFont(compiled(source, tmp_path / f"{n}.ttf")) for n, source in enumerate((font, Font.open(EXAMPLE)))
    ]
    collection.save(tmp_path / "both.ttc")
    sound, faulty = kernlint.check(tmp_path / "both.ttc").fonts
    assert (sound.master, faulty.master) == ("Example Sans Regular", "Example Sans Regular 2")
    assert (len(sound.findings), len(faulty.findings)) == (0, 4)


def test_a_variable_font_is_checked_at_its_masters(variable):
    assert [font.master for font in kernlint.check(variable).fonts] == ["wght=400", "wght=600", "wght=900"]


@pytest.mark.parametrize(("wanted", "weight"), [("wght=600", 600), ("bold", 700), ("wght=837.5", 837.5)])
def test_a_variable_font_is_read_at_an_instance_or_location(variable, wanted, weight):
    kerning = kernlint.load(variable, wanted).master.kerning
    assert kerning.value("T", "o") == shaped_kerning(shaper(variable, {"wght": weight}), "To") != -90


@pytest.mark.parametrize(
    ("wanted", "cause"), [("Heavy", "choose from"), ("wght=50", "outside"), ("wdth=75", "no axis")]
)
def test_a_place_that_the_font_lacks_is_refused(variable, wanted, cause):
    result = run(variable, "--master", wanted)
    assert result.exit_code == 2 and cause in result.stderr


def test_a_ttfont_object_is_checked_and_left_as_it_was(tmp_path):
    path = compiled(Font.open(EXAMPLE), tmp_path / "a.ttf")
    font = TTFont(path)
    font["head"].modified = 0x90000000
    assert summary(findings(font)) == summary(findings(path))
    assert font["head"].modified == 0x90000000


def test_contextual_kerning_is_stated(bare, tmp_path):
    font = TTFont(io.BytesIO(bare))
    addOpenTypeFeaturesFromString(font, "feature kern { pos T o -80; pos L quoteright' 40 A; } kern;")
    font.save(tmp_path / "a.ttf")
    assert "contextual kerning was judged only for collisions in words" in run(tmp_path / "a.ttf").stdout


@pytest.mark.parametrize("name", ["Roboto-Regular.ttf", "Literata-Italic.ttf", "Mali-Regular.ttf"])
def test_real_fonts_resolve_as_harfbuzz_shapes_them(shared, name):
    path = shared / "judge" / "fixes" / name
    wrong, kerned = differences(kernlint.load(path), shaper(path))
    assert wrong == {} and kerned > 50

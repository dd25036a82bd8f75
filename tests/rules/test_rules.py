"""Each rule fires on its fault, once, and is quiet on the nearest sound case."""

import pytest
from fontTools.feaLib.builder import addOpenTypeFeaturesFromString
from fontTools.ttLib import TTFont
from helpers import ROOT, add_glyph, box, compiled, duplicate, entry, family, findings, run, shift, sound_font
from ufoLib2.objects import Component

import kernlint

FIGURES = "zero one two three four five six seven eight nine".split()  # noqa: SIM905


def only(font, **options):
    [finding] = findings(font, **options)
    return finding


def with_wide_dieresis(font):
    glyph = add_glyph(font, "idieresis", font["dotlessi"].width, unicode=0xEF)
    glyph.components += [Component("dotlessi"), Component("dieresiscomb", (1.3, 0, 0, 1, 118, 0))]
    return font


def test_the_sound_font_has_no_findings(font):
    assert findings(font) == []


def test_a_dropped_entry_is_too_loose_once_for_all_its_pairs(font):
    del font.kerning[entry("T", "o")]
    found = only(font)
    assert (found.rule, found.entry, found.pairs[0], found.current) == ("too-loose", entry("T", "o"), ("T", "o"), 0)
    assert found.suggested == pytest.approx(-90, abs=15) and found.suggested % 5 == 0
    assert ("T", "e") in found.pairs and found.message.startswith("T o looks loose, in To")
    assert all(other.value == kernlint.load(font).master.kerning.value(*other[:2]) < 0 for other in found.evidence)


def test_a_stray_entry_is_too_tight(font):
    font.kerning[entry("a", "t")] = -70
    found = only(font)
    assert (found.rule, found.pairs[0]) == ("too-tight", ("a", "t"))
    assert found.suggested == pytest.approx(0, abs=15)


def test_a_wrong_exception_is_named_rather_than_its_group(font):
    font.kerning["public.kern1.T", "e"] = 60
    assert only(font).entry == ("public.kern1.T", "e")


@pytest.mark.parametrize("name", ["o.ss01", "o.sc", "hyphen.case"])
def test_unencoded_glyphs_are_judged(font, name):
    duplicate(font, name.split(".")[0], name)
    for (first, second), value in list(font.kerning.items()):
        if second == f"public.kern2.{name.split('.')[0]}":
            font.kerning[first, name] = value
    font.kerning["public.kern1.T", name] = 90
    assert ("T", name) in [finding.pairs[0] for finding in findings(font, select=["too-loose"])]


def test_a_font_without_kerning_gets_a_short_answer(font):
    font.kerning.clear()
    [result] = kernlint.check(font).fonts
    assert 1 <= len(result.findings) <= 10 and "no kerning" in result.notes[0]


def test_a_font_without_latin_is_judged_by_its_own_letters(font):
    del font.kerning[entry("T", "o")]
    twins = dict(zip("AHOTPXYEKMCoaepcxyrn", "АНОТРХУЕКМСоаерсхугп", strict=True))
    for glyph in font:
        glyph.unicodes = (
            [ord(twins[glyph.name])] if glyph.name in twins else [u for u in glyph.unicodes if not chr(u).isalpha()]
        )
    font.lib["public.skipExportGlyphs"] = [glyph.name for glyph in font if not glyph.unicodes]
    assert findings(font)[0].entry == entry("T", "o")


def test_an_accent_collision_is_one_finding_whose_exceptions_clear_it(font):
    found = findings(with_wide_dieresis(font), "collision", top=1, select=["collision"])[0]
    assert "idieresis" in found.pairs[0] and found.severity == "warning" and ("f", "idieresis") in found.pairs
    font.kerning.update(dict(found.changes))
    left = set(found.pairs) & {pair for f in findings(font, top=50, select=["collision"]) for pair in f.pairs}
    assert left == {("idieresis", "idieresis")} and "the fix leaves idieresis idieresis" in found.message


def test_kerning_that_drives_a_common_pair_together_is_one_error(font):
    font.kerning[entry("a", "t")] = -190
    found = only(font)
    assert (found.rule, found.severity, found.entry) == ("collision", "error", entry("a", "t"))
    assert found.suggested == pytest.approx(0, abs=20)


@pytest.mark.parametrize(
    "code", ["", "feature liga { sub f i by f_i; } liga;", "feature calt { sub f' i by t; } calt;"]
)
def test_a_pair_that_a_default_feature_replaces_is_quiet(font, code):
    font.kerning["f", "i"] = -110
    assert ("f", "i") in only(font, select=["collision"]).pairs
    duplicate(font, "h", "f_i")
    font.features.text = code
    assert findings(font, select=["collision"]) == []


def test_underscores_and_the_joins_of_a_script_are_quiet(font):
    add_glyph(font, "underscore", 400, box(-60, -20, 460, 40), unicode=ord("_"))
    for name in "abcdefghijklmnopqrstuvwxyz":
        pen, stroke = font[name].getPen(), box(-10, 100, font[name].width + 10, 140)
        pen.moveTo(stroke[0])
        for point in stroke[1:]:
            pen.lineTo(point)
        pen.closePath()
    assert [
        f for f in findings(font, select=["collision"]) if all(len(n) == 1 or n == "underscore" for n in f.pairs[0])
    ] == []


def test_a_collision_across_a_space_is_found(font):
    font.kerning["f", "space"], font.kerning["space", "public.kern2.T"] = -150, -160
    [found] = findings(font, select=["collision"])
    assert found.message.startswith("f and T collide across space") and found.suggested > found.current


def test_a_wrong_group_is_one_finding_that_names_the_better_one(font):
    font.groups["public.kern1.o"].remove("p")
    font.groups["public.kern1.v"].append("p")
    found = only(font)
    assert (found.rule, found.glyph, found.side, found.group) == ("wrong-group", "p", "right", "public.kern1.o")


def test_a_glyph_left_out_of_its_group_is_one_finding(font):
    font.groups["public.kern1.Y"].remove("Y")
    found = only(font)
    assert (found.rule, found.glyph, found.side, found.group) == ("missing-group", "Y", "right", "public.kern1.Y")


def test_a_glyph_whose_accent_needs_room_may_stay_out_of_its_group(font):
    assert findings(with_wide_dieresis(font), select=["missing-group", "wrong-group"]) == []


@pytest.mark.parametrize(("side", "amount"), [("left", 45), ("right", -40)])
def test_a_wrong_margin_is_one_finding_for_a_letter_and_its_accented_forms(font, side, amount):
    before = kernlint.load(font).margin("n", side)
    shift(font, ["n", "ntilde"], side, amount)
    found = only(font)
    assert (found.rule, found.glyph, found.side, found.current) == ("sidebearing", "n", side, before + amount)
    assert found.suggested == pytest.approx(before, abs=10)


def test_kerning_that_makes_up_for_a_margin_is_found(font):
    shift(font, ["l"], "right", 20)
    font.kerning.update(
        {("l", group): -20 for group in font.groups if "kern2" in group} | {("l", "i"): -20, ("l", "j"): -20}
    )
    found = only(font)
    assert (found.glyph, found.side, found.shift) == ("l", "right", -20) and "kerns make up for it" in found.message
    assert {value for _, value in found.changes} == {0} and (("l", "i"), 0) in found.changes


def test_an_accented_letter_that_drifted_from_its_base_is_found(font):
    font["eacute"].width += 60
    found = only(font)
    assert (found.glyph, found.side, found.shift) == ("eacute", "right", -60)


def test_an_accented_letter_that_is_not_drawn_yet_has_not_drifted(font):
    add_glyph(font, "Iogonek", font["I"].width, unicode=0x12E)
    assert findings(font, select=["sidebearing"]) == []


def test_tracking_the_whole_font_is_no_fault(font):
    for glyph in font:
        glyph.width += 30 * bool(glyph.width)
    assert findings(font, select=["sidebearing"]) == []


@pytest.mark.parametrize(
    ("changed", "pair", "mirror"), [(entry("A", "T"), ("A", "T"), -75), (("parenleft", "H"), ("parenleft", "H"), 0)]
)
def test_mirror_images_should_be_kerned_alike(font, changed, pair, mirror):
    font.kerning[changed] = mirror + 60
    found = only(font)
    assert (found.rule, found.pairs[0], found.suggested) == ("asymmetric-pair", pair, mirror)


def test_pairs_that_are_no_mirror_images_may_differ(font):
    assert font.kerning[entry("L", "T")] != font.kerning.get(entry("T", "H"), 0)
    assert findings(font, select=["asymmetric-pair"]) == []


@pytest.mark.parametrize(("value", "words"), [(0, "is not kerned"), (50, "the opposite way"), (-130, "off the trend")])
def test_one_master_that_departs_is_named(tmp_path, value, words):
    fonts = {weight: sound_font() for weight in (300, 500, 900)}
    for font, kerning in zip(fonts.values(), (-50, value, -65), strict=True):
        font.kerning[entry("V", "a")] = kerning
    result = kernlint.check(family(tmp_path, fonts))
    assert [len(font.findings) for font in result.fonts] == [0, 1, 0]
    [found] = result.findings
    assert (found.rule, found.suggested) == ("master-outlier", -55) and words in found.message


def test_a_steady_trend_over_the_masters_is_quiet(tmp_path):
    fonts = {weight: sound_font() for weight in (300, 500, 900)}
    for font, kerning in zip(fonts.values(), (-30, -50, -90), strict=True):
        font.kerning[entry("V", "a")] = kerning
    assert findings(family(tmp_path, fonts), "master-outlier") == []


def test_kerned_default_figures_of_one_width_are_an_error(font):
    for name in FIGURES:
        font[name].width = 600
    found, with_separator = findings(font, select=["tabular-kerning"])
    assert (found.severity, found.pairs[0], found.suggested) == ("error", ("seven", "four"), 0)
    assert (with_separator.severity, with_separator.pairs[0]) == ("warning", ("seven", "period"))


def test_figures_reached_through_tnum_must_not_be_kerned(font):
    for name in FIGURES:
        duplicate(font, name, f"{name}.x").width = 600
    font.features.text = "feature tnum {" + "".join(f"sub {name} by {name}.x;" for name in FIGURES) + "} tnum;"
    assert findings(font) == []
    font.kerning["one.x", "one.x"] = -30
    assert only(font, select=["tabular-kerning"]).entry == ("one.x", "one.x")


def test_a_monospace_is_not_judged_for_evenness_and_must_not_be_kerned(font):
    for glyph in font:
        glyph.width = 1000 * bool(glyph.width)
    assert only(font).rule == "tabular-kerning"
    font.kerning.clear()
    [result] = kernlint.check(font).fonts
    assert result.findings == () and "monospaced" in result.notes[0]


@pytest.mark.parametrize(("marker", "verb"), [("", "overrides"), ("# Automatic Code\n", "adds to")])
def test_a_hand_written_kern_feature_that_changes_the_kerning_is_an_error(font, marker, verb):
    font.features.text = f"feature kern {{\n{marker}pos T o -90;\n}} kern;"
    found = findings(font, "lost-in-build")[0]
    assert found.severity == "error" and verb in found.message


def test_a_marked_kern_feature_with_other_pairs_is_quiet(font):
    font.features.text = "feature kern {\n# Automatic Code\npos exclam exclam -5;\n} kern;"
    assert findings(font, "lost-in-build") == []


def test_pairs_that_a_build_lacks_are_an_error(font, tmp_path):
    assert findings(font, built=compiled(font, tmp_path / "good.ttf")) == []
    stale = sound_font()
    del stale.kerning[entry("T", "o")]
    found = only(font, built=compiled(stale, tmp_path / "stale.otf"))
    assert (found.rule, found.pairs[0], found.current, found.suggested) == ("lost-in-build", ("T", "o"), 0, -90)
    assert "stale.otf lacks" in found.message and "Latin" in found.message


def test_a_language_without_the_kern_feature_is_an_error(font, tmp_path):
    built = TTFont(compiled(font, tmp_path / "a.ttf"))
    code = "languagesystem latn dflt; languagesystem latn TRK; feature cpsp { pos A 5; } cpsp;"
    addOpenTypeFeaturesFromString(built, code + "feature kern { script latn; pos T o -90; } kern;")
    assert "latn/TRK" in only(built, select=["lost-in-build"]).message


def test_a_glyph_in_two_groups_is_one_error(font):
    font.groups["public.kern1.v"].append("p")
    found = only(font)
    assert (found.rule, found.severity, found.glyph, found.side) == ("two-groups", "error", "p", "right")


def test_groups_that_differ_are_reported_in_the_master_that_departs(tmp_path):
    fonts = {weight: sound_font() for weight in (300, 500, 900)}
    fonts[300].groups["public.kern2.A"].remove("Aacute")
    result = kernlint.check(family(tmp_path, fonts))
    assert [[(f.rule, f.glyph) for f in font.findings] for font in result.fonts] == [
        [("groups-differ", "Aacute")],
        [],
        [],
    ]


def test_ambiguous_exceptions_are_settled_by_a_pair_entry(font):
    font.kerning["Yacute", "public.kern2.a"] = -90
    found = only(font, select=["ambiguous-exception"])
    assert found.pairs[0][0] == "Yacute" and found.current == -90
    font.kerning.update(dict(found.changes))
    assert findings(font, select=["ambiguous-exception"]) == []


def test_housekeeping_is_counted_unless_selected(font):
    assert findings(font, select=["structure"]) == []
    font.kerning["ghost", "A"], font.kerning["Aacute", "V"], font.groups["public.kern1.nobody"] = -10, -70, []
    [result] = kernlint.check(font).fonts
    assert result.findings == ()
    assert result.unlisted == {"unknown-name": 1, "empty-group": 1, "redundant-exception": 1}
    assert [(f.rule, f.severity) for f in findings(font, select=["structure"])] == [
        (rule, "note") for rule in result.unlisted
    ]


def test_the_reference_page_is_the_rules_own_text():
    assert (ROOT / "docs" / "rules.md").read_text(encoding="utf-8") == run("rules", "--format", "markdown").stdout
    assert "Known false alarms" in run("rules", "collision").stdout


def test_a_collision_in_a_monospace_is_not_met_with_kerning(font):
    font.kerning.clear()
    for glyph in font:
        glyph.width = glyph.width and 700
    found = findings(font, "collision", top=20)
    assert found and all(finding.suggested is None and not finding.fixable for finding in found)

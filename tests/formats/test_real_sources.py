"""Real sources as their makers saved them, against what fontmake builds of them."""

import re

import glyphsLib
import pytest
import ufo2ft
import ufoLib2
from fontTools.designspaceLib import DesignSpaceDocument
from harfbuzz import differences, shaper
from helpers import findings, report, run, saved

import kernlint

SOURCES = [
    "source-sans-regular/font.ufo", "source-sans-vf/SourceSans3VF-Upright.designspace",
    "vollkorn-italic/Vollkorn-Italic.designspace", "roboto-ufo2/Roboto-Regular.ufo", "rubik-ufo2/Rubik-Regular.ufo",
    "mutatorsans/MutatorSans.designspace", "lora-italic/Lora-Italic.glyphs", "geist/Geist.glyphspackage",
    "pacifico/Pacifico.glyphs", "jetbrains-mono/JetBrainsMono.glyphs", "frank-ruhl-libre/FrankRuhlLibre.glyphs",
    "cairo/Cairo-weight-axis-only.glyphs",
]  # fmt: skip


def first_ufo(path):
    if "glyphs" in path.suffix:
        return glyphsLib.to_ufos(glyphsLib.load(path), minimal=True)[0]
    if path.suffix == ".designspace":
        path = DesignSpaceDocument.fromfile(path).sources[0].path
    return ufoLib2.Font.open(path, validate=False)


def build(ufo, path):
    """ufo2ft is the compiler inside fontmake."""
    ufo2ft.compileTTF(ufo, useProductionNames=False, removeOverlaps=False).save(path)
    return path


def key_glyph_feature(ufo):
    """A kern feature in which an entry for the first glyph of a class such as @_A_L stands for that class."""
    classes, class_of = [], {}
    for name, side, members in re.findall(r"(@_\S+_([LR]))\s*=\s*\[([^\]]*)\];", ufo.features.text):
        classes.append(f"{name} = [{' '.join(glyph for glyph in members.split() if glyph in ufo)}];")
        class_of[side, members.split()[0]] = name
    rules = []
    for (first, second), value in ufo.kerning.items():
        if first in ufo and second in ufo:
            keys = class_of.get(("L", first), first), class_of.get(("R", second), second)
            grouped = [key.startswith("@") for key in keys]
            rules.append((grouped, f"{'enum ' * (sum(grouped) == 1)}pos {' '.join(keys)} {value};"))
    return "\n".join([*classes, "feature kern {", *(x for _, x in sorted(rules)), "} kern;"])


@pytest.mark.parametrize("source", SOURCES)
def test_every_source_is_checked_and_its_kerning_is_what_ships(sources, tmp_path, source):
    path = sources / source
    assert run(path).exit_code in (0, 1)
    ufo = first_ufo(path)
    if "source-sans" in source:
        ufo.features.text = ""  # it includes files that are not in the archive
    if "rubik" in source:
        del ufo.layers.defaultLayer._glyphs["qamatshebrew"]  # listed, but absent
        del ufo["alefqamatshebrew"]
        ufo.features.text = ""
    if "vollkorn" in source:
        for glyph in ufo:  # ufo2ft fails on some of its caret anchors
            glyph.clearAnchors()
    measured = kernlint.load(path)
    if "roboto" in source:
        # Its makers' build gave each class the kerning of its first glyph, and so does kernlint; fontmake does not.
        ufo.features.text = key_glyph_feature(ufo)
        ufo.kerning.clear()
    wrong, kerned = differences(measured, shaper(build(ufo, tmp_path / "built.ttf")))
    assert wrong == {}
    assert kerned > 0 or "mono" in source


def test_one_font_in_three_formats_gives_nearly_the_same_first_twenty(sources, tmp_path):
    path = sources / "lora-italic" / "Lora-Italic.glyphs"
    ufo = first_ufo(path)
    designspace = glyphsLib.build_masters(str(path), str(tmp_path), minimal=True).designspace_path
    # Alone, a master lacks the evidence of the other one.
    others = (designspace, "Italic", 20), (saved(ufo, tmp_path / "a.ufo"), None, 18)
    others += ((build(ufo, tmp_path / "a.ttf"), None, 16),)
    fit_rules = {"top": 20, "ignore": ["master-outlier", "structure"]}

    def subjects(finding):
        """A binary has lost the source's groups, so another member may speak for one cause."""
        return (
            {(name, finding.side) for name in (finding.glyph, *finding.companions)}
            if finding.glyph
            else {finding.pairs[0]}
        )

    expected = list(map(subjects, findings(path, master="Italic", **fit_rules)))
    for other, master, least in others:
        found = set().union(*map(subjects, findings(other, master=master, **fit_rules)))
        assert sum(bool(found & each) for each in expected) >= least


def test_the_script_face_and_the_monospace_give_short_lists(sources):
    script = findings(sources / "pacifico" / "Pacifico.glyphs")
    assert len(script) <= 25
    assert not [
        f for f in script if f.rule == "collision" and all(len(name) == 1 and name.islower() for name in f.pairs[0])
    ]
    assert len(findings(sources / "jetbrains-mono" / "JetBrainsMono.glyphs", master="Regular")) <= 5


def test_arabic_joins_are_left_alone_and_said_to_be_unjudged(sources):
    font = report(sources / "cairo" / "Cairo-weight-axis-only.glyphs", "--top", 200, "--select", "collision")["fonts"][
        0
    ]
    assert not [
        name for finding in font["findings"] for name in finding["pairs"][0] if "-ar" in name and "comma" not in name
    ]
    assert any("do not know Arabic" in note for note in font["notes"])


def test_a_hebrew_fault_is_found_in_reading_order(sources):
    font = first_ufo(sources / "frank-ruhl-libre" / "FrankRuhlLibre.glyphs")
    font.kerning[kernlint.load(font).master.kerning.entry_to_edit("shin-hb", "lamed-hb")] = 150
    [found] = [finding for finding in findings(font) if ("shin-hb", "lamed-hb") in finding.pairs]
    assert (found.rule, found.rtl) == ("too-loose", True)


def test_reported_bugs_of_released_fonts_are_in_the_default_output(shared):
    fixes = shared / "judge" / "fixes"
    literata = {pair for f in findings(fixes / "Literata-Italic.ttf") if f.shift > 0 for pair in f.pairs}
    assert {("l", "period"), ("d", "period")} <= literata
    mali = {
        name for f in findings(fixes / "Mali-Regular.ttf") if "group" in f.rule for name in (f.glyph, *f.companions)
    }
    assert {"W", "Y"} <= mali
    roboto = {pair for f in findings(fixes / "Roboto-Regular.ttf", "collision") for pair in f.pairs}
    assert {("f", "idieresis"), ("f", "igrave"), ("f", "imacron")} <= roboto

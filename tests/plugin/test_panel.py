"""The panel and its window, with the real engine, behind stand-ins for the two Mac editors."""

import json
import plistlib
import shutil
import subprocess
import sys
import time

import fontParts.fontshell
import openstep_plist
import pytest
from helpers import (
    contents,
    entry,
    family,
    faulty_font,
    findings,
    glyphs_file,
    run,
    sound_font,
    write_plist,
)
from panel_sessions import ENGINE, Session
from scripts import hebrew_font, with_low_anchor
from stand_ins import robofont as robofont_stand_in

import kernlint_plugin.panel

BY_HAND = "; fix it by hand: "


@pytest.fixture(params=["glyphs", "robofont"])
def session(request, monkeypatch, tmp_path):
    opened = Session(monkeypatch, tmp_path, request.param)
    yield opened
    opened.w.close()


def listed(panel):
    return [(row.finding["id"], row.finding["message"]) for row in panel.rows]


def test_the_list_is_the_command_lines_and_each_fix_reverts_exactly(session):
    path = session.open(faulty_font())
    session.start()
    assert listed(session.panel) == [(finding.id, finding.message) for finding in findings(path)]
    before, files, pairs = session.snapshot(), contents(session.folder), session.pairs()
    session.pick(pairs[0])
    for _ in pairs:
        session.press("apply")
    assert len(pairs) == 4 and session.pairs() == [] and session.w.status.get() == "Nothing to look at."
    for _ in pairs:
        session.press("revert")
    assert (session.snapshot(), session.pairs(), contents(session.folder)) == (before, pairs, files)
    assert not session.w.revert.enabled


@pytest.mark.parametrize("cause", ["cursive anchor", "left behind"])
def test_a_margin_that_would_break_a_join_or_leave_a_layer_behind_is_refused(session, cause):
    font = faulty_font()
    if cause == "cursive anchor":
        font["u"].appendAnchor({"name": "entry", "x": 0, "y": 0})
    elif session.editor == "robofont":
        font.newLayer("{150}").insertGlyph(font["uacute"])
    session.open(font)
    if cause == "left behind" and session.editor == "glyphs":
        next(iter(session.app.font.glyphs["uacute"].layers)).isSpecialLayer = True
    session.start()
    session.w.list.setSelection([[row.finding["rule"] for row in session.panel.rows].index("sidebearing")])
    if cause == "cursive anchor":
        assert cause in session.w.message.get() and not session.w.apply.enabled
    before = session.snapshot()
    session.panel.apply()
    session.settle()
    assert cause in session.w.status.get() and session.snapshot() == before


def test_selecting_shows_the_word_and_edits_keep_the_selection(session):
    session.open(faulty_font())
    session.start()
    session.pick("T o")
    shown = session.app.font.currentTab.text if session.editor == "glyphs" else session.app.shown["setRaw"]
    assert shown == "/T/o/w/a/r/d" and session.w.message.get().startswith("T o looks loose")
    session.kern("a", "t", -190)
    session.settle()
    assert session.pairs()[0] == "a t" and session.pairs()[session.w.list.selection[0]] == "T o"
    session.press("rule", session.w.rule.items.index("collision"))
    assert session.pairs() == ["a t"]


def test_a_word_that_the_font_cannot_spell_is_not_shown_with_a_gap(session):
    font = faulty_font()
    font["w"].unicodes = []
    session.open(font)
    session.start()
    session.pick("T o")
    shown = session.app.font.currentTab.text if session.editor == "glyphs" else session.app.shown["setRaw"]
    assert shown == "/H/O/H/T/o/n/o/n"


def test_an_answer_that_an_edit_has_overtaken_is_never_shown(session):
    session.open(sound_font())
    session.start()
    session.kern("T", "o", 50)
    while not session.panel._asking:
        session.main.step()
    session.kern("T", "o", -90)
    while session.panel.busy:
        session.main.step()
        assert session.pairs() == []


def test_a_fix_that_was_edited_since_is_not_reverted(session):
    session.open(faulty_font())
    session.start()
    session.pick("T o")
    session.press("apply")
    session.kern("T", "o", -88)
    edited = session.snapshot()
    session.press("revert")
    assert session.snapshot() == edited and "edited since" in session.w.status.get()


def test_accept_writes_what_the_command_line_reads(session):
    path = session.open(faulty_font())
    session.start()
    session.pick("T o")
    session.press("accept")
    assert "T o" not in session.pairs() and "1 accepted" in run(path).stdout and len(findings(path)) == 3


def test_no_font_a_switch_and_a_closed_font_are_survived(session):
    session.start()
    assert session.w.status.get() == "Open a font to check it."
    session.open(faulty_font())
    session.settle()
    session.pick("T o")
    session.open(sound_font(), "b")
    untouched = session.snapshot()
    session.press("apply")  # before the panel has caught up
    assert session.snapshot() == untouched and session.pairs() == []
    session.open_path(None)
    session.settle()
    assert session.w.status.get() == "Open a font to check it."


def test_a_dead_or_missing_engine_is_explained_and_can_be_restarted(session):
    session.open(faulty_font())
    session.start(["/nowhere/python"])
    assert "engine is missing from /nowhere/python" in session.w.status.get()
    session.start()
    session.panel._client.process.kill()
    session.main.step()
    assert "engine stopped" in session.w.status.get() and session.pairs() == []
    session.press("restart")
    assert len(session.pairs()) == 4
    engine = session.panel._client.process
    session.w.close()
    assert engine.wait(30) == 0 and not (
        session.app.callbacks if session.editor == "glyphs" else session.app.subscribers
    )


def test_the_list_can_be_narrowed_to_the_selected_glyphs_and_sent_to_metrics_machine(session, monkeypatch):
    sent = []
    for module in robofont_stand_in.metrics_machine_modules(sent):
        monkeypatch.setitem(sys.modules, module.__name__, module)
    session.open(faulty_font())
    if session.editor == "glyphs":
        session.app.font.selectedLayers = session.app.font.glyphs["e"].layers.values()
    else:  # only RoboFont itself has a selection
        monkeypatch.setattr(fontParts.fontshell.RFont, "selectedGlyphNames", ["e"])
    session.start()
    session.press("selected", 1)
    session.press("send")
    assert session.pairs() == ["T o"]
    assert sent == [("T", "o")] or (session.folder / "pairs.txt").read_text() == "#KPL:P: kernlint\nT o\n"


GLYPHS_SOURCES = (
    "cairo/Cairo-weight-axis-only.glyphs", "frank-ruhl-libre/FrankRuhlLibre.glyphs", "geist/Geist.glyphspackage",
    "jetbrains-mono/JetBrainsMono.glyphs", "lora-italic/Lora-Italic.glyphs", "pacifico/Pacifico.glyphs",
)  # fmt: skip
UFO_SOURCES = (
    "mutatorsans/MutatorSans.designspace", "roboto-ufo2/Roboto-Regular.ufo", "rubik-ufo2/Rubik-Regular.ufo",
    "source-sans-regular/font.ufo", "source-sans-vf/SourceSans3VF-Upright.designspace",
    "vollkorn-italic/Vollkorn-Italic.designspace", "vollkorn-italic/Vollkorn-BlackItalic.ufo",
)  # fmt: skip


@pytest.mark.parametrize(
    ("session", "source"),
    [*(("glyphs", name) for name in GLYPHS_SOURCES), *(("robofont", name) for name in UFO_SOURCES)],
    indirect=["session"],
)
def test_real_sources_give_the_command_lines_findings_in_all_masters(session, sources, source):
    path = sources / source
    if "rubik" in source:  # it lists a glyph file that is absent, and the library under RoboFont cannot read past that
        path = shutil.copytree(path, session.folder / path.name)
        listed = plistlib.loads((path / "glyphs" / "contents.plist").read_bytes())
        del listed["qamatshebrew"]
        (path / "glyphs" / "contents.plist").write_bytes(plistlib.dumps(listed))
    session.open_path(path)
    session.start()
    session.press("scope", 1)
    command = subprocess.run([*ENGINE[:-1], path, "--format", "json"], capture_output=True, check=False)
    printed = [finding for font in json.loads(command.stdout)["fonts"] for finding in font["findings"]]
    causes = {key: [x for x in printed if x["shared_id"] == key] for key in {x["shared_id"] for x in printed}}
    rows = {row.finding["shared_id"]: row for row in session.panel.rows}
    assert {key: sorted(identifier for _, identifier in row.findings) for key, row in rows.items()} == {
        key: sorted(x["id"] for x in cause) for key, cause in causes.items()
    }
    by_id = {finding["id"]: finding for finding in printed}
    # The panel asks the editor about metrics keys and automatic alignment, so its rows do not mention them.
    for row in rows.values():
        assert row.finding["message"].split(BY_HAND)[0] == by_id[row.finding["id"]]["message"].split(BY_HAND)[0]
    if not (fixable := [row for row in rows.values() if by_id[row.finding["id"]]["fixable"]]):
        return
    before = session.snapshot()
    row = next((row for row in reversed(fixable) if row.finding["rtl"] and row.finding["entry"]), fixable[0])
    session.w.list.setSelection([session.panel.rows.index(row)])
    session.press("apply")
    assert row.key not in [other.key for other in session.panel.rows]
    session.press("revert")
    assert session.snapshot() == before


def test_a_value_of_ones_own_is_applied_and_a_word_is_refused(session):
    session.open(faulty_font())
    session.start()
    session.pick("T o")
    session.w.value.set("tight")
    session.press("apply")
    assert "not a value in font units" in session.w.status.get()
    session.w.value.set("40")
    session.press("apply")
    assert next(item["current"] for item in session.w.list.items if item["pair"] == "T o") == "40"


def test_a_cause_of_the_whole_family_is_one_row_and_one_step(session, tmp_path):
    fonts = {weight: faulty_font() for weight in (400, 900)}
    designspace = family(tmp_path, fonts)
    path = glyphs_file(tmp_path / "a.glyphs", *fonts.values()) if session.editor == "glyphs" else designspace
    session.open_path(path)
    session.start()
    session.press("scope", 1)
    before = session.snapshot()
    assert session.pairs().count("T o") == 1 and session.w.list.items[0]["master"].endswith(" +1")
    session.pick("T o")
    session.press("apply")
    assert "T o" not in session.pairs()
    session.press("revert")
    assert session.snapshot() == before


@pytest.mark.parametrize("session", ["robofont"], indirect=True)
def test_robofont_compares_masters_by_their_designspace_and_else_only_their_groups(session, tmp_path):
    fonts = {weight: sound_font() for weight in (400, 700, 900)}
    fonts[700].kerning[entry("T", "u")] = -10
    fonts[900].groups["public.kern1.Y"].remove("Yacute")
    designspace = family(tmp_path, fonts)
    session.open_path(designspace)
    session.start()
    session.press("scope", 1)
    assert {"master-outlier", "groups-differ"} <= set(session.panel.rules)
    designspace.unlink()
    session.press("restart")
    assert "groups-differ" in session.panel.rules and "master-outlier" not in session.panel.rules
    assert "only their groups were compared" in session.w.status.get()


def test_the_selected_glyphs_are_kerned_after_a_look_and_as_one_step(session, monkeypatch):
    font = sound_font()
    font.kerning = {pair: value for pair, value in font.kerning.items() if pair[0] != "public.kern1.T"}
    session.open(font)
    if session.editor == "glyphs":
        session.app.font.selectedLayers = session.app.font.glyphs["T"].layers.values()
    else:
        monkeypatch.setattr(fontParts.fontshell.RFont, "selectedGlyphNames", ["T"])
    session.start()
    before = session.snapshot()
    session.press("kern")
    assert "T o" in session.pairs() and len(session.pairs()) > 8 and session.snapshot() == before
    session.press("apply")
    assert session.snapshot() != before and "missing-kerning" not in session.panel.rules
    session.press("revert")
    assert session.snapshot() == before and "missing-kerning" in session.panel.rules


def test_a_shaped_word_is_listed_and_its_anchor_moved(session):
    session.open(with_low_anchor())
    session.start()
    before = session.snapshot()
    session.pick(session.pairs()[0])
    session.press("apply")
    assert session.pairs() == []
    session.press("revert")
    assert session.snapshot() == before


@pytest.mark.parametrize("session", ["glyphs"], indirect=True)
def test_a_designer_who_keeps_selecting_still_gets_a_list(session, monkeypatch):
    for name in ("LONGEST_WAIT", "READING_SLICE"):
        monkeypatch.setattr(kernlint_plugin.panel, name, 1e-4)
    session.open(faulty_font())
    window = session.adapter.start(ENGINE)
    session.w, deadline = window.w, time.monotonic() + 60
    while not session.pairs() and time.monotonic() < deadline:
        session.app.post("UPDATEINTERFACE")
        session.main.step()
        session.main.step() if not session.main._work.empty() else time.sleep(0.01)
    assert len(session.pairs()) == 4


@pytest.mark.parametrize("session", ["glyphs"], indirect=True)
def test_what_glyphs_holds_is_read_as_its_file_would_be(session):
    font = hebrew_font()
    for glyph in [name for name in font.keys() if name.isalpha()]:  # noqa: SIM118
        font.renameGlyph(glyph, f"{ord(glyph)}-hb")
    font.kerning = {(f"{ord('מ')}-hb", f"{ord('ת')}-hb"): 150, (f"{ord('ר')}-hb", "."): -80}
    session.open(font)
    app = session.app.font
    app.by_direction = {0: app.by_direction[0] or app.by_direction[2], 2: {}}
    next(iter(app.glyphs["."].layers)).paths[0].nodes[0].type = "hobbycurve"
    app.contexts = {"a * b": {app.masters[0].id: 10}}
    session.start()
    row = next(row for row in session.panel.rows if row.finding["current"] == 150)
    assert row.finding["rtl"] and "Hobby" in session.w.status.get() and "contexts" in session.w.status.get()
    session.w.list.setSelection([session.panel.rows.index(row)])
    session.press("apply")
    assert not app.by_direction[2] and row.key not in [each.key for each in session.panel.rows]


@pytest.mark.parametrize("session", ["glyphs"], indirect=True)
@pytest.mark.parametrize("master_layer_is_switched", [False, True])
def test_glyphs_checks_the_bracket_layer_that_ships(session, master_layer_is_switched):
    path = glyphs_file(session.folder / "a.glyphs", sound_font())
    document = openstep_plist.loads(path.read_text("utf-8"), use_numbers=True)
    glyph = next(glyph for glyph in document["glyphs"] if glyph["glyphname"] == "u")
    [main], nowhere = glyph["layers"], {"axisRules": [{"min": 5000}]}
    wide = main | {"layerId": "wide", "associatedMasterId": main["layerId"], "width": main["width"] + 90}
    if master_layer_is_switched:
        glyph["layers"] = [main | {"attr": nowhere}, wide | {"attr": {"axisRules": [{}]}}]
    else:  # an intermediate layer within a bracket is not the master's drawing
        glyph["layers"] = [main, wide | {"attr": {"axisRules": [{"min": 0}], "coordinates": [500]}}]
    write_plist(path, document)
    session.open_path(path)
    session.start()
    assert listed(session.panel) == [(finding.id, finding.message) for finding in findings(path)]
    assert ("sidebearing" in session.panel.rules) == master_layer_is_switched


@pytest.mark.parametrize("session", ["robofont"], indirect=True)
def test_a_margin_is_one_step_in_each_glyphs_own_undo_in_robofont(session):
    session.open(faulty_font())
    session.start()
    session.w.list.setSelection([[row.finding["rule"] for row in session.panel.rows].index("sidebearing")])
    session.press("apply")
    steps = list(session.app.undo_steps)
    assert {("u", "kernlint"), ("uacute", "kernlint")} <= set(steps) and len(set(steps)) == len(steps)
    session.press("revert")
    assert sorted(session.app.undo_steps) == sorted(steps * 2)


def test_a_look_that_changes_nothing_leaves_the_list_scrolled_as_it_is(session):
    session.open(faulty_font())
    session.start()
    session.pick("T o")
    scrolls = session.w.list.scrolls
    session.panel.font_changed()
    session.settle()
    assert session.w.list.scrolls == scrolls


def test_an_engine_that_cannot_start_says_why_and_what_to_run(session):
    session.open(faulty_font())
    session.start([sys.executable, "-c", "import onnxruntime_gone"])
    status = session.w.status.get()
    assert "could not start (ModuleNotFoundError" in status and "`kernlint install`" in status

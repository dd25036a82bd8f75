import errno
import os
import plistlib
import subprocess
import sys

import openstep_plist
import pytest
import ufoLib2
from helpers import (
    changed_lines,
    compiled,
    contents,
    entry,
    family,
    faulty_font,
    findings,
    glyphs_file,
    glyphs_package,
    run,
    saved,
    shift,
    sound_font,
)
from hypothesis import given
from hypothesis import strategies as st
from ufoLib2.objects import Component

import kernlint
from kernlint.checking import settling
from kernlint.edit.openstep import OpenStepPlist
from kernlint.edit.xml import XmlPlist

FORMATS = ["ufo", "ufoz", "glyphs2", "glyphs3", "package3", "package4"]


def stored(font, folder, form):
    if form.startswith("ufo"):
        return saved(font, folder / f"a.{form}", structure="zip" if form == "ufoz" else "package")
    if form.startswith("glyphs"):
        return glyphs_file(folder / "a.glyphs", font, version=int(form[-1]))
    return glyphs_package(folder / "a.glyphspackage", glyphs_file(folder / "b.glyphs", font), int(form[-1]))


def fix_all(path, *more):
    result = run("fix", path, *(finding.id for finding in findings(path)), *more)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def all_values(path, master=None):
    font = kernlint.load(path, master)
    return font.master.kerning.matrix(font.profiles.names, font.profiles.names)


keys = st.sampled_from(["A", "b", "@MMK_L_x", 'é <&"', "1", "z.sc"])
tables = st.dictionaries(keys, st.dictionaries(keys, st.integers(-99, 99), min_size=1))
changes = st.dictionaries(keys, st.dictionaries(keys, st.sampled_from([None, 0, -12.5, 40])))


@given(tables, changes, st.booleans())
def test_editing_text_gives_what_editing_data_would(table, changes, xml):
    merged = {key: table.get(key, {}) | changes.get(key, {}) for key in table.keys() | changes.keys()}
    expected = {key: kept for key, row in merged.items() if (kept := {k: v for k, v in row.items() if v is not None})}
    editor = XmlPlist(plistlib.dumps(table)) if xml else OpenStepPlist(openstep_plist.dumps(table, indent=0).encode())
    editor.update(editor.root, changes)
    result = plistlib.loads(editor.result()) if xml else openstep_plist.loads(editor.result().decode())
    assert {key: {k: float(v) for k, v in row.items()} for key, row in result.items()} == expected


@pytest.mark.parametrize("form", FORMATS)
def test_values_groups_and_margins_are_fixed_in_every_format(tmp_path, form):
    path = stored(faulty_font(), tmp_path, form)
    assert {finding.rule for finding in findings(path)} == {"too-loose", "too-tight", "missing-group", "sidebearing"}
    fix_all(path)
    assert findings(path) == []
    fixed, sound = kernlint.load(path), kernlint.load(sound_font())
    moved = fixed.margin("u", "left") - sound.margin("u", "left")
    assert abs(moved) < 10 and fixed.margin("u", "right") == sound.margin("u", "right")
    assert fixed.outlines.edges("udieresis")[..., 0].mean() - sound.outlines.edges("udieresis")[
        ..., 0
    ].mean() == pytest.approx(moved)


@pytest.mark.parametrize(
    ("form", "lines"),
    [("ufo", ["+<key>public.kern2.o</key>", "+<integer>-85</integer>"]), ("glyphs3", ['+"@MMK_R_o" = -85;'])],
)
def test_the_diff_holds_only_the_entry_and_an_id_can_carry_a_value(font, tmp_path, form, lines):
    del font.kerning[entry("T", "o")]
    path = stored(font, tmp_path, form)
    request, before = f"{findings(path)[0].id}=-85", contents(tmp_path)
    assert "-85" in run("fix", path, request, "--diff").stdout and contents(tmp_path) == before
    run("fix", path, request)
    assert sorted(changed_lines(before, contents(tmp_path))) == sorted(lines)


def test_a_bom_and_crlf_survive(example):
    file = example / "kerning.plist"
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    fix_all(example)
    assert file.read_bytes().startswith(b"\xef\xbb\xbf") and b"\n" not in file.read_bytes().replace(b"\r\n", b"")
    assert findings(example) == []


def test_a_group_move_reaches_every_master_and_an_exception_only_its_own(tmp_path):
    fonts = {weight: sound_font() for weight in (400, 900)}
    for font in fonts.values():
        font.groups["public.kern1.Y"].remove("Y")
    fonts[400].kerning["public.kern1.T", "e"] = 60
    path = family(tmp_path, fonts)
    run("fix", path, *(finding.id for finding in findings(path, master="W400")))
    assert findings(path) == []
    assert (all_values(path, "W900") == all_values(sound_font())).all()


def test_a_margin_takes_anchors_along_and_leaves_other_composites_as_they_look(font, tmp_path):
    shift(font, ["n", "ntilde"], "left", 45)
    font["n"].appendAnchor({"name": "top", "x": 300, "y": 510})
    mirrored = font.newGlyph("turned")
    mirrored.width, mirrored.components = 900, [Component("n", (-1, 0, 0, 1, 700, 0))]
    path = saved(font, tmp_path / "a.ufo")
    [finding], before = findings(path, "sidebearing"), kernlint.load(path).outlines.edges("turned")
    run("fix", path, f"{finding.id}=76")
    assert ufoLib2.Font.open(path)["n"].anchors[0].x == 255
    assert kernlint.load(path).outlines.edges("turned") == pytest.approx(before)


def test_a_margin_that_another_glyph_governs_is_refused(font, tmp_path):
    font["eacute"].width += 60
    shift(font, ["h"], "right", 50)
    path = glyphs_file(tmp_path / "a.glyphs", font)
    path.write_text(
        path.read_text()
        .replace("glyphname = h;", 'glyphname = h;\nmetricRight = "=n";')
        .replace("alignment = -1;\n", "")
    )
    before, refusals = contents(tmp_path), {f.glyph: run("fix", path, f.id).stderr for f in findings(path)}
    assert "follows n by a metrics key" in refusals["h"] and "follows e by automatic alignment" in refusals["eacute"]
    assert contents(tmp_path) == before


def test_a_compiled_font_an_unknown_id_and_a_bad_value_are_refused(font, example, tmp_path):
    before = contents(example)
    assert "use its source" in run("fix", compiled(font, tmp_path / "a.ttf"), "--tidy").stderr
    assert "no finding has the id 0000" in run("fix", example, findings(example)[0].id, "0000").stderr
    assert "not a value" in run("fix", example, f"{findings(example)[0].id}=nan").stderr
    assert contents(example) == before


def test_a_finding_that_only_top_lists_can_be_fixed(example):
    weak = [finding for finding in findings(example, top=30) if finding.rule == "too-loose"][-1]
    run("fix", example, weak.id)
    assert kernlint.load(example).master.kerning.value(*weak.pairs[0]) == weak.suggested


def test_tidying_changes_no_value_and_keeps_what_may_be_needed(tmp_path):
    fonts = {weight: sound_font() for weight in (400, 900)}
    for font in fonts.values():
        font.groups |= {"public.kern1.hollow": [], "public.kern1.used": [], "public.kern1.later": ["undrawn"]}
        font.groups["public.kern1.idle"] = []
        font.kerning |= {
            ("Aacute", "V"): -70,
            ("Agrave", "V"): -70,
            ("public.kern1.hollow", "V"): 5,
            ("undrawn", "V"): 9,
            ("Tcaron", "public.kern2.nobody"): 1,
        }
        font.kerning["Yacute", "public.kern2.a"] = -85  # it repeats its group, but shields Ý from the exceptions for ä
        font.features.text = "# see @public.kern1.used"
    fonts[900].kerning["Aacute", "V"] = -10
    path = family(tmp_path, fonts)
    before = [all_values(path, master) for master in ("W400", "W900")]
    assert run("fix", path, "--tidy").exit_code == 0
    assert all((all_values(path, master) == old).all() for master, old in zip(("W400", "W900"), before, strict=True))
    light, bold = (ufoLib2.Font.open(tmp_path / f"Family-{weight}.ufo") for weight in fonts)
    assert set(fonts[400].kerning) - set(light.kerning) == {("Agrave", "V")}
    assert set(fonts[400].groups) - set(light.groups) == {"public.kern1.idle"} and bold.kerning["Aacute", "V"] == -10


@pytest.fixture
def two_file_fix(font, tmp_path):
    del font.kerning[entry("T", "o")]
    font.groups["public.kern1.Y"].remove("Y")
    path = saved(font, tmp_path / "a.ufo")
    return ["fix", str(path), *(finding.id for finding in findings(path))]


def test_a_read_only_file_stops_the_whole_fix(two_file_fix, tmp_path):
    (tmp_path / "a.ufo" / "groups.plist").chmod(0o444)
    before, result = contents(tmp_path), run(*two_file_fix)
    assert result.exit_code == 2 and "read-only" in result.stderr and contents(tmp_path) == before


def test_a_full_disk_loses_nothing(two_file_fix, tmp_path, monkeypatch):
    room = [None]

    def fill(_):
        if not room:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        room.pop()

    monkeypatch.setattr(os, "fsync", fill)
    before, result = contents(tmp_path), run(*two_file_fix)
    assert "No space left on device; nothing was written" in result.stderr and contents(tmp_path) == before


def test_a_kill_while_writing_loses_nothing(two_file_fix, tmp_path):
    before = contents(tmp_path)
    code = "import os; os.fsync = lambda _: os.kill(os.getpid(), 9); from kernlint.cli import main; main()"
    assert subprocess.run([sys.executable, "-c", code, *two_file_fix], check=False).returncode == -9
    assert {path: data for path, data in contents(tmp_path).items() if path.suffix != ".tmp"} == before
    assert run(*two_file_fix).exit_code == 0


def test_a_file_saved_meanwhile_is_not_overwritten(two_file_fix, tmp_path, monkeypatch):
    file, plan = tmp_path / "a.ufo" / "kerning.plist", settling.plan_fixes
    edited = file.read_text().replace("-25", "-26")

    def plan_while_the_designer_saves(*arguments):
        planned = plan(*arguments)
        file.write_text(edited)
        return planned

    monkeypatch.setattr(settling, "plan_fixes", plan_while_the_designer_saves)
    assert "changed while kernlint was working" in run(*two_file_fix).stderr and file.read_text() == edited


def test_a_mistyped_group_or_two_values_for_one_id_change_nothing(tmp_path):
    path = saved(faulty_font(), tmp_path / "Font.ufo")
    before, ids = contents(tmp_path), {finding.rule: finding.id for finding in findings(path)}
    assert "@Yy" in run("fix", path, f"{ids['missing-group']}=@Yy").stderr
    assert "twice" in run("fix", path, f"{ids['too-loose']}=-40", f"{ids['too-loose']}=-60").stderr
    assert contents(tmp_path) == before

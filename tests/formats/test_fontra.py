"""A .fontra folder is read like its UFOs, and fixed with minimal diffs."""

import json

import pytest
from fontra_folders import fontra_folder, write_json
from helpers import changed_lines, commit, contents, entry, family, faulty_font, findings, run, shift, sound_font
from scripts import hebrew_font, with_low_anchor

import kernlint


@pytest.fixture
def folder(tmp_path):
    return fontra_folder(tmp_path / "Font.fontra", {400: faulty_font(), 900: sound_font()})


def test_it_gives_the_findings_of_its_designspace_and_no_diff(tmp_path, folder):
    designspace = family(tmp_path / "ufos", {400: faulty_font(), 900: sound_font()})
    assert kernlint.diff(designspace, folder, master="W400").changes == []
    assert [x.message for x in findings(folder)][:2] == [x.message for x in findings(designspace) if x.confidence < 1][
        :2
    ]
    assert kernlint.load(folder, "wght=650").master.kerning.value("T", "o") == -45


def test_each_fix_changes_only_its_own_lines(folder):
    by_subject = {x.glyph or x.pairs[0][0]: x for x in findings(folder, master="W400")}
    before = contents(folder)
    run("fix", folder, f"{by_subject['T'].id}=-80", by_subject["Y"].id)
    assert changed_lines(before, contents(folder)) == ["-Y;Yacute", "+Y;Yacute;Y", "-@T;@o;;-90", "+@T;@o;-80;-90"]
    assert b"\n" not in (folder / "kerning.csv").read_bytes().replace(b"\r\n", b"")
    before, margin = contents(folder), by_subject["u"]
    run("fix", folder, margin.id)
    after = contents(folder)
    lines = [both for file in before for both in zip(before[file].splitlines(), after[file].splitlines(), strict=True)]
    assert {new.partition(b":")[0] for old, new in lines if old != new} == {b'"x"', b'"xAdvance"', b'"translateX"'}
    assert [kernlint.load(folder, "W400").margin(name, "left") for name in ("u", "uacute")] == [margin.suggested] * 2
    assert (
        kernlint.diff(
            fontra_folder(folder.with_name("Old.fontra"), {400: faulty_font(), 900: sound_font()}),
            folder,
            master="W900",
        )
        .changes[0]
        .glyph
        == "Y"
    )


def test_right_to_left_pairs_are_stored_as_drawn(tmp_path):
    font = hebrew_font()
    font.kerning["מ", "ת"] = 150
    folder = fontra_folder(tmp_path / "Font.fontra", {400: font})
    found = findings(folder)[0]
    run("fix", folder, f"{found.id}=10")
    assert found.pairs[0] == ("מ", "ת") and "ת;מ;10" in (folder / "kerning.csv").read_text("utf-8")


def test_an_anchor_moves_and_a_font_without_kerning_gets_its_table(tmp_path):
    font = with_low_anchor()
    folder = fontra_folder(tmp_path / "Arabic.fontra", {400: font})
    (folder / "features.txt").write_text(font.features.text)
    assert run("fix", folder, findings(folder)[0].id).exit_code == 0 and findings(folder) == []
    bare = sound_font()
    bare.kerning.clear()
    folder = fontra_folder(tmp_path / "Bare.fontra", {400: bare, 900: bare})
    proposed = kernlint.suggest(folder, write=True).fonts[1].findings
    written = kernlint.load(folder, "W900").master.kerning
    assert written.entries == dict(change for x in proposed for change in x.changes) and written.value("T", "o") < 0


def test_a_glyph_that_lacks_a_source_is_interpolated_and_its_margin_is_not_fixed(tmp_path):
    fonts = {weight: sound_font() for weight in (400, 650, 900)}
    shift(fonts[900], ["h"], "right", 120)
    folder = fontra_folder(tmp_path / "Font.fontra", fonts)
    glyph = json.loads((folder / "glyphs" / "h.json").read_text())
    glyph["sources"][1]["inactive"] = True
    write_json(folder / "glyphs" / "h.json", glyph)
    assert kernlint.load(folder, "W650").master.glyphs["h"].advance == fonts[400]["h"].width + 60
    assert [x.fixable for x in findings(folder, "sidebearing")] == [False, False]


def test_the_older_table_and_one_saved_by_a_spreadsheet_read_alike(folder):
    file, entries = folder / "kerning.csv", kernlint.load(folder).master.kerning.entries
    file.write_text("\ufeff" + "".join(f"{line};;\n" for line in file.read_text("utf-8").splitlines()), "utf-8")
    assert kernlint.load(folder).master.kerning.entries == entries
    old = "TYPE\nkern\n\nGROUPS\npublic.kern1.T;T\n\nVALUES\nside1;side2;id400\npublic.kern1.T;o;-70\n"
    file.write_text(old)
    assert kernlint.load(folder).master.kerning.entries == {(entry("T", "o")[0], "o"): -70}
    assert "older form" in run("suggest", folder, "--write").stderr and file.read_text() == old


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("kerning.csv", "TYPE\nkern\n\nVALUES\nside1;side2;id400\nT;o;tight\n", "kerning of T o is not a number"),
        ("kerning.csv", "<<<<<<< HEAD\n", "kerning.csv: line 1: unresolved merge conflict"),
        ("glyphs/n.json", '{"name": ', "glyphs/n.json: damaged"),
        ("font-data.json", "", "font-data.json: damaged"),
    ],
)
def test_a_damaged_file_is_named(folder, name, text, cause):
    (folder / name).write_text(text)
    result = run(folder)
    assert result.exit_code == 2 and cause in result.stderr


def test_a_folder_check_finds_it_with_since_and_points_at_the_line(tmp_path, folder):
    commit(tmp_path)
    file = folder / "kerning.csv"
    file.write_bytes(file.read_bytes().replace(b"@A;@V;-70;", b"@A;@V;70;"))
    line = file.read_text().splitlines().index("@A;@V;70;-70") + 1
    assert f"file=Font.fontra/kerning.csv,line={line}," in run(tmp_path, "--since", "HEAD", "--format", "github").stdout


def test_an_older_folder_without_sources_says_that_only_its_default_was_checked(folder):
    data = json.loads((folder / "font-data.json").read_text())
    assert "only its default location" not in run(folder).stdout
    del data["sources"]
    write_json(folder / "font-data.json", data)
    assert "only its default location" in " ".join(run(folder).stdout.split())

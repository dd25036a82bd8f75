import os
import pty
import re
import subprocess
import sys
import termios

import pytest
from helpers import EXAMPLE, ROOT, compiled, duplicate, entry, findings, report, run, saved

from kernlint.language.table import known_languages, language_table


def python(code, **environment):
    return subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True, env=os.environ | environment
    ).stdout


def test_the_readme_shows_the_real_output(monkeypatch):
    monkeypatch.chdir(ROOT)
    assert run("examples/ExampleSans.ufo").stdout in (ROOT / "README.md").read_text(encoding="utf-8")


def test_json_keeps_its_contract():
    result = report(EXAMPLE)
    [font] = result["fonts"]
    assert (result["schema"], result["device"]) == (1, "cpu")
    assert (font["path"], font["master"], font["units_per_em"], font["pairs_checked"]) == (
        str(EXAMPLE),
        "Regular",
        1000,
        132**2,
    )
    found = next(finding for finding in font["findings"] if finding["pairs"][0] == ["T", "o"])
    assert found["entry"] == list(entry("T", "o")) and (found["glyph"], found["side"], found["current"]) == (
        None,
        None,
        0,
    )
    assert found["severity"] == "warning" and 0.5 < found["confidence"] <= 1 and len(found["pairs"]) == 10
    assert report(EXAMPLE) == result


def test_an_id_survives_other_edits(font):
    del font.kerning[entry("T", "o")]
    [before] = findings(font)
    font.kerning[entry("a", "t")] = -70
    assert before.id in [finding.id for finding in findings(font)]


@pytest.mark.parametrize(("level", "status"), [("error", 0), ("warning", 1), ("never", 0)])
def test_exit_status_follows_fail_on(level, status):
    assert run(EXAMPLE, "--fail-on", level).exit_code == status


def test_top_select_and_ignore():
    def rules(*options):
        return [finding["rule"] for finding in report(EXAMPLE, *options)["fonts"][0]["findings"]]

    assert (len(rules("--top", 2)), len(rules("--top", 30))) == (2, 30)
    assert set(rules("--select", "too-tight")) == {"too-tight"}
    assert "too-tight" not in rules("--ignore", "too-tight, collision")
    result = run(EXAMPLE, "--select", "too-lose")
    assert result.exit_code == 2 and "did you mean too-loose?" in result.stderr


def test_bad_paths_get_a_line_each_and_the_others_are_still_checked(tmp_path, font):
    whole = compiled(font, tmp_path / "whole.ttf").read_bytes()
    for name, data in {
        "cut.ttf": whole[:3000],
        "stub.ttf": whole[:20],
        "empty.otf": b"",
        "text.ufoz": b"hello",
    }.items():
        (tmp_path / name).write_bytes(data)
    (tmp_path / "hollow.ufo").mkdir()
    causes = {"absent.ufo": "No such file", "cut.ttf": "truncated", "stub.ttf": "truncated", "empty.otf": "empty"}
    causes |= {"text.ufoz": "not a font", "hollow.ufo": "not a UFO"}
    result = run(*(tmp_path / name for name in causes), EXAMPLE, "--fail-on", "never")
    assert (
        result.exit_code == 2 and "T o looks loose" in result.stdout and "6 paths could not be checked" in result.stdout
    )
    for line, (name, cause) in zip(result.stderr.splitlines(), causes.items(), strict=True):
        assert name in line and cause in line


def test_a_report_is_never_written_into_a_font(example, tmp_path):
    before = (example / "kerning.plist").read_bytes()
    assert run(example, "--output", example / "kerning.plist").exit_code == 2
    assert (example / "kerning.plist").read_bytes() == before
    assert run(example, "--output", tmp_path / "report.txt").stdout == ""
    assert "T o looks loose" in (tmp_path / "report.txt").read_text()


def test_control_characters_in_a_font_stay_text(font, tmp_path):
    font.info.styleName = "Bold\x9b2J\nerror"
    duplicate(font, "x", "x\u202e")
    output = run(saved(font, tmp_path / "a.ufo")).stdout
    assert "Bold\\x9b2J\\nerror" in output


def test_languages_narrow_the_list_and_choose_the_words():
    assert not findings(EXAMPLE, languages=["he"])
    assert {f.word for f in findings(EXAMPLE, languages=["fi"])} != {f.word for f in findings(EXAMPLE)}
    assert "choose from ar, bg" in run(EXAMPLE, "--languages", "xx").stderr


def test_the_pair_table_has_capitals_and_each_languages_punctuation():
    assert len(known_languages()) >= 30
    for language, pair in {
        "de": "„T",
        "fr": "\u00a0?",
        "ca": "l·",
        "es": "¿V",
        "en": "AV",
        "el": "ς.",
        "ru": "«Т",
    }.items():
        assert pair in language_table((language,)).word(*pair)
    assert language_table(("en",)).word("„", "T") is None


def test_proof_text_ranks_first_and_supplies_the_word(tmp_path):
    (tmp_path / "proof.txt").write_text("\ufeffToes Toes\r\n", encoding="utf-8")
    first, *others = report(EXAMPLE, "--text", tmp_path / "proof.txt")["fonts"][0]["findings"]
    assert (first["pairs"][0], first["word"], len(others)) == (["T", "o"], "Toes", 3)
    (tmp_path / "proof.txt").write_text("Tofu", encoding="utf-16")
    assert "not UTF-8" in run(EXAMPLE, "--text", tmp_path / "proof.txt").stderr


def test_explain_shows_entry_fit_range_and_evidence():
    text = run("explain", EXAMPLE, "T", "o").stdout
    low, high = map(int, re.search(r"Expected +(-?\d+) to (-?\d+)", text).groups())
    assert low <= -90 <= high < 0
    assert "none, so 0; it would be @T @o" in text and "more white than H H" in text and "T u -70" in text
    assert "@T adieresis = -45 (an exception)" in run("explain", EXAMPLE, "T", "ä").stdout
    assert "did you mean period?" in run("explain", EXAMPLE, "T", "perod").stderr


def test_help_imports_nothing_heavy():
    code = "import sys; from kernlint.cli import main; main(['--help'], standalone_mode=False); print(*sys.modules)"
    assert not {"numpy", "onnxruntime", "fontTools", "ufoLib2", "uharfbuzz"} & set(python(code).split())


def test_telemetry_is_off_before_onnxruntime_is_imported():
    hook = "lambda event, x: event == 'import' and x[0] == 'onnxruntime' and print(os.environ['ORT_DISABLE_TELEMETRY'])"
    code = f"import os, sys; sys.addaudithook({hook}); import kernlint; kernlint.check({str(EXAMPLE)!r})"
    assert python(code, ORT_DISABLE_TELEMETRY="0").split() == ["1"]


def test_progress_shows_on_a_terminal():
    reader, writer = pty.openpty()
    termios.tcsetwinsize(writer, (24, 80))
    code = "from kernlint.cli import main, progress; progress.DELAY = 0; main()"
    subprocess.run([sys.executable, "-c", code, EXAMPLE], stdout=subprocess.DEVNULL, stderr=writer, check=True)
    os.set_blocking(reader, False)
    assert b"Checking" in os.read(reader, 4096)

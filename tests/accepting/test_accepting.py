"""Settings, accepted findings and --since."""

import json
import shutil
from dataclasses import replace

import pytest
import ufoLib2
from helpers import (
    EXAMPLE,
    changed_lines,
    commit,
    contents,
    entry,
    family,
    findings,
    git,
    report,
    run,
    saved,
    shift,
    sound_font,
)

import kernlint
from kernlint.accepting.records import read_records


def leading_pairs(path, *options):
    return {" ".join(finding["pairs"][0]) for font in report(path, *options)["fonts"] for finding in font["findings"]}


def edit(path, change):
    font = ufoLib2.Font.open(path, lazy=False)
    change(font)
    saved(font, path)


@pytest.mark.parametrize(
    ("setting", "gone"),
    [
        ('ignore = ["too-loose"]', {"T o"}),
        ('ignore-glyphs = ["com*"]', {"r comma"}),
        ('ignore-groups = ["@V", "public.kern1.r"]', {"V A", "r comma"}),
        ('ignore-pairs = ["@T @o", "V *"]', {"T o", "V A"}),
        ('ignore-pairs = ["r ,"]', {"r comma"}),
        ('ignore-glyphs = [","]', {"r comma"}),
        ("min-size = 70", {"n o"}),
    ],
)
def test_settings_are_found_upwards(tmp_path, setting, gone):
    path = shutil.copytree(EXAMPLE, tmp_path / "sources" / "upright" / "a.ufo")
    everything = leading_pairs(path)
    (tmp_path / "kernlint.toml").write_text(f"\ufeff{setting}\r\n", encoding="utf-8")
    assert everything - leading_pairs(path) == gone


def test_flags_override_settings(example):
    (example.parent / "kernlint.toml").write_text('fail-on = "warning"\nignore = ["too-loose"]\nlanguages = ["en"]')
    assert (run(example).exit_code, run(example, "--fail-on", "error").exit_code) == (1, 0)
    assert "T o" in leading_pairs(example, "--select", "too-loose")
    assert not leading_pairs(example, "--languages", "he")


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ('langauges = ["de"]', "did you mean 'languages'"),
        ('select = "collision"', "must be a list"),
        ("fail-on =", "line 1"),
        ('ignore = ["colision"]', "did you mean collision"),
    ],
)
def test_bad_settings_are_named(example, setting, cause):
    (example.parent / "kernlint.toml").write_text(setting + "\n")
    result = run(example)
    assert result.exit_code == 2 and "kernlint.toml" in result.stderr and cause in result.stderr


def test_accepting_writes_a_sorted_versioned_file_beside_the_font(example):
    before, [first, second, *others] = contents(example), findings(example)
    run("accept", example, second.id, "--reason", "on purpose")
    run("accept", example, first.id)
    header, *lines = (example.parent / "Example.ufo.kernlint.jsonl").read_text().splitlines()
    assert (
        json.loads(header) == {"version": 1}
        and lines == sorted(lines)
        and len(lines) == 2
        and "on purpose" in "".join(lines)
    )
    assert findings(example) == others and contents(example) == before
    assert "2 accepted" in run(example).stdout


def test_a_record_of_format_1_still_opens_whole(example):
    seen = {"glyphs": ["T", "o"], "positions": [0, 1], "rtl": False, "value": 0, "group": None}
    seen["shapes"] = [[245] * 10 + [22, 22] + [245] * 4, [245] * 3 + [157, 79, 48, 44, 48, 75, 148] + [245] * 6]
    stored = {
        "master": "",
        "topic": "public.kern1.T public.kern2.o",
        "rule": "too-loose",
        "reason": "open",
        "error": False,
    }
    (example.parent / "Example.ufo.kernlint.jsonl").write_text(
        '{"version": 1}\n' + json.dumps(stored | {"circumstances": seen, "companions": []})
    )
    assert [record.reason for record in read_records(example)] == ["open"]
    assert "T o" not in leading_pairs(example)


def test_a_newer_or_damaged_record_file_is_refused_and_kept(example):
    file = example.parent / "Example.ufo.kernlint.jsonl"
    for text, cause in {'{"version": 3}\n': "newer kernlint", '{"version": 1}\n{"mas': "line 2"}.items():
        file.write_text(text)
        assert (
            cause in run(example).stderr
            and cause in run("accept", example, "--all").stderr
            and file.read_text() == text
        )


def test_accepting_outlasts_other_edits_rules_and_examples(example):
    run("accept", example, "--all")
    edit(example, lambda font: (font.kerning.update({entry("L", "T"): -100}), shift(font, ["T"], "left", 12)))
    assert not leading_pairs(example) and not leading_pairs(example, "--languages", "de")
    assert not leading_pairs(example, "--select", "too-loose,too-tight")
    record = next(record for record in read_records(example) if record.circumstances.glyphs == ("T", "o"))
    assert record.covers(replace(findings(EXAMPLE, "too-loose")[0], entry=("public.kern1.Renamed", "o")))


@pytest.mark.parametrize(
    "change", [lambda font: font.kerning.update({entry("T", "o"): 20}), lambda font: shift(font, ["T"], "right", 15)]
)
def test_accepting_lapses_when_the_pair_changes_and_can_then_be_pruned(example, change):
    run("accept", example, "--all")
    edit(example, change)
    assert leading_pairs(example) == {"T o"} and kernlint.check(example).fonts[0].lapsed == 1
    assert "Pruned 1 record" in run("accept", example, "--prune").stdout and len(read_records(example)) == 3


def test_what_is_accepted_in_a_designspace_holds_for_its_ufo_and_no_other(tmp_path):
    fonts = {weight: sound_font() for weight in (400, 900)}
    for font in fonts.values():
        del font.kerning[entry("T", "o")]
    path = family(tmp_path, fonts)
    run("accept", path, findings(path, master="W900")[0].id)
    assert [len(findings(tmp_path / f"Family-{weight}.ufo")) for weight in fonts] == [1, 0]


def test_since_lists_only_new_faults_and_those_that_a_redrawing_brings(example):
    commit(example.parent)
    assert not leading_pairs(example, "--since", "HEAD")
    edit(example, lambda font: font.kerning.update({entry("a", "t"): -70}))
    assert leading_pairs(example, "--since", "HEAD") == {"a t"}
    commit(example.parent)

    def lengthen_leg(font):
        for point in font["L"][0]:
            point.y += 600 * (point.x > 400 and point.y > 0)

    edit(example, lengthen_leg)
    stale = leading_pairs(example, "--since", "HEAD")
    assert stale and all(pair.startswith("L ") for pair in stale)


def test_since_counts_a_new_font_as_new_and_explains_what_git_lacks(example, tmp_path):
    assert "git repository" in run(example, "--since", "HEAD").stderr
    commit(tmp_path)
    added = shutil.copytree(example, tmp_path / "New.ufo")
    assert len(leading_pairs(added, "--since", "HEAD")) == 4
    assert "no revision nope" in run(example, "--since", "nope").stderr
    commit(tmp_path)
    git(tmp_path, "clone", "--quiet", "--depth=1", tmp_path.as_uri(), "shallow")
    result = run(tmp_path / "shallow" / "New.ufo", "--since", "HEAD~1")
    assert result.exit_code == 2 and "shallow clone" in result.stderr


def test_the_whole_story_on_a_real_source(sources, tmp_path):
    path = shutil.copy(sources / "lora-italic" / "Lora-Italic.glyphs", tmp_path / "Lora-Italic.glyphs")
    strict = (path, "--fail-on", "warning")
    assert run(*strict).exit_code == 1
    run("accept", path, "--all")
    assert run(*strict).exit_code == 0
    commit(tmp_path)

    text = path.read_text()
    start = text.index('"@MMK_R_o" = ', text.index('"@MMK_L_T" = {'))
    path.write_text(text[:start] + '"@MMK_R_o" = 45' + text[text.index(";", start) :])
    commit(tmp_path)
    [finding] = [finding for font in report(*strict, "--since", "HEAD~1")["fonts"] for finding in font["findings"]]
    assert finding["entry"] == ["@MMK_L_T", "@MMK_R_o"]
    line = report_line(run(*strict, "--since", "HEAD~1", "--format", "github").stdout)
    assert path.read_text().splitlines()[line - 1] == '"@MMK_R_o" = 45;'

    before = contents(tmp_path)
    run("fix", path, finding["id"])
    assert changed_lines(before, contents(tmp_path)) == ['-"@MMK_R_o" = 45;', f'+"@MMK_R_o" = {finding["suggested"]};']
    assert git(tmp_path, "diff", "--numstat") == "1\t1\tLora-Italic.glyphs\n"
    assert run(*strict).exit_code == 0


def report_line(annotations):
    return int(annotations.partition("line=")[2].partition(",")[0])

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from helpers import findings, run, saved
from scripts import with_low_anchor

import kernlint
from kernlint.accepting.records import accepted_file, read_records, spell_records
from kernlint.checking.preparing import options_for
from kernlint.config.options import Options
from kernlint.config.settings import find_settings

RELEASED = Path(__file__).parent / "released"  # as each version wrote and read them; never write them afresh


@pytest.fixture
def accepted(example):
    return Path(shutil.copy(RELEASED / "Example.ufo.kernlint.jsonl", accepted_file(example)))


def leading_pairs(path):
    return {finding.pairs[0] for finding in findings(path) if finding.pairs}


def test_findings_accepted_with_the_released_version_stay_accepted(example, accepted):
    records, [report] = read_records(example), kernlint.check(example).fonts
    assert {record.reason for record in records} == {"Öffnung, on purpose"}
    assert (report.accepted, report.lapsed, report.findings) == (4, 0, ())
    assert spell_records(records) == accepted.read_bytes()


def test_a_word_accepted_in_format_2_stays_accepted(tmp_path):
    path = saved(with_low_anchor(), tmp_path / "Arabic.ufo")
    file = Path(shutil.copy(RELEASED / "Arabic.ufo.kernlint.jsonl", tmp_path))
    [report] = kernlint.check(path).fonts
    assert (report.accepted, report.findings) == (1, ()) and spell_records(read_records(path)) == file.read_bytes()


def test_the_released_versions_settings_mean_the_same(example):
    assert ("r", "comma") in leading_pairs(example)
    shutil.copy(RELEASED / "kernlint.toml", example.parent)
    assert replace(options_for(example, Options()), from_settings=frozenset()) == Options(
        select=("too-loose", "too-tight", "collision", "asymmetric-pair"),
        ignore=("asymmetric-pair",),
        languages=("en", "de", "fr"),
        ignore_glyphs=("*.swsh", "florin"),
        ignore_groups=("ornament*",),
        ignore_pairs=("r ,", "@T *.sc"),
        min_size=15,
        fail_on="warning",
    )
    assert ("r", "comma") not in leading_pairs(example) and run(example).exit_code == 1


def test_accepting_again_keeps_the_reason_unless_it_gives_one(example):
    identifier = findings(example)[0].id
    for options, reason in [(["--reason", "Open"], "Open"), ([], "Open"), (["--reason", "Wide"], "Wide")]:
        run("accept", example, identifier, *options)
        assert [record.reason for record in read_records(example)] == [reason]


@pytest.mark.parametrize("wrong", ["0", 7, None, True, [None], [[1]], {}, float("nan")])
def test_every_mistyped_field_is_refused_with_its_line(example, accepted, wrong):
    record = json.loads(accepted.read_text(encoding="utf-8").splitlines()[1])
    for owner in (record, record["circumstances"]):
        for key, right in owner.items():
            if (type(right) is type(wrong) and not isinstance(wrong, list | dict)) or (key, wrong) == ("group", "0"):
                continue
            owner[key] = wrong
            accepted.write_text(json.dumps(record))
            owner[key] = right
            with pytest.raises(kernlint.FontError, match="line 1 is not an accepted finding: "):
                read_records(example)


def test_settings_apply_only_from_above_the_font(example, tmp_path, monkeypatch):
    (tmp_path / "beside").mkdir()
    (tmp_path / "beside" / "kernlint.toml").touch()
    monkeypatch.chdir(tmp_path / "beside")
    assert find_settings(Path("../Example.ufo")) is None
    (tmp_path / "kernlint.toml").touch()
    assert find_settings(Path("../Example.ufo")).samefile(tmp_path / "kernlint.toml")

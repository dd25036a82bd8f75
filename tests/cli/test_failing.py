import errno
import io
import json
import os
import shutil
import subprocess
import sys

import pytest
from helpers import EXAMPLE, contents, family, run, sound_font

from kernlint.analysis.survey import Survey
from kernlint.checking import batch
from kernlint.cli.reporting import FORMATS
from kernlint.formats.ufo import reader
from kernlint.serve import engine


def failing(error):
    def fail(*_, **__):
        raise error

    return fail


def in_shell(line, **environment):
    command = ["sh", "-c", f'"$0" -m kernlint {line}', sys.executable]
    return subprocess.run(command, capture_output=True, env=os.environ | environment, check=False)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no full device")
@pytest.mark.parametrize("line", [f"{EXAMPLE} >/dev/full", "--help >/dev/full", "rules >&-", "serve >&- </dev/null"])
def test_a_full_or_closed_output_gets_one_line(line):
    result = in_shell(line, PYTHONUNBUFFERED="")
    assert result.returncode == 2 and len(result.stderr.splitlines()) == 1 and b"bug" not in result.stderr


def test_reports_are_utf8_whatever_the_locale(example):
    path = example.rename(example.with_name("Żółć.ufo"))
    assert "Żółć" in in_shell(f"'{path}'", PYTHONIOENCODING="latin-1").stdout.decode()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow no such name")
@pytest.mark.parametrize("form", FORMATS)
def test_a_name_that_is_not_utf8_gets_one_line(example, form):
    result = run(example.rename(example.with_name("caf\udce9.ufo")), "--format", form)
    [line] = result.stderr.splitlines()
    assert result.exit_code == 2 and "caf\\xe9.ufo" in line and "not UTF-8" in line


def test_a_reason_that_is_not_utf8_is_refused(example, tmp_path):
    before, result = contents(tmp_path), run("accept", example, "--all", "--reason", "caf\udce9")
    assert result.exit_code == 2 and "not UTF-8" in result.stderr and contents(tmp_path) == before


@pytest.mark.parametrize("command", [["check"], ["suggest"], ["accept", "--all"], ["explain", "T", "o"]])
@pytest.mark.parametrize(
    ("error", "status", "told"),
    [
        (KeyError("x"), 2, "bug in kernlint; please report it: KeyError in kernlint."),
        (MemoryError(), 2, "out of memory"),
        (KeyboardInterrupt(), 130, ""),
    ],
)
def test_no_failure_looks_like_findings(example, monkeypatch, command, error, status, told):
    monkeypatch.setattr(Survey, "__init__", failing(error))
    result = run(command[0], example, *command[1:])
    assert result.exit_code == status and told in result.stderr and len(result.stderr.splitlines()) == bool(told)


def test_a_bug_in_a_reader_is_not_the_fonts_fault(example, monkeypatch):
    monkeypatch.delattr(reader, "build_master")
    told = run(example).stderr
    assert "bug in kernlint" in told and "NameError in kernlint.formats.ufo.reader" in told and "damaged" not in told


def test_the_engine_tells_a_bug_from_a_damaged_request(monkeypatch):
    monkeypatch.setattr(engine.Engine, "plan", lambda *_: engine.Review(None, None, None))
    engine.serve(io.BytesIO(b'{"id": 1, "method": "plan"}\n{"id": 2'), answers := io.BytesIO())
    _, bug, damaged = map(json.loads, answers.getvalue().splitlines())
    assert "bug in kernlint" in bug["error"] and "damaged" in damaged["error"]


@pytest.mark.parametrize("command", ["check", "suggest"])
@pytest.mark.parametrize("output", ["included.txt", "linked.txt", "same.txt", "kernlint.toml", "a.ufo.kernlint.jsonl"])
def test_a_report_never_replaces_what_the_run_reads(example, tmp_path, command, output):
    (tmp_path / "included.txt").write_text("# mine")
    (example / "features.fea").write_text("include(included.txt);")
    (example / "groups.plist").rename(tmp_path / "linked.txt")
    (example / "groups.plist").symlink_to("../linked.txt")
    os.link(example / "kerning.plist", tmp_path / "same.txt")
    before, result = contents(tmp_path), run(command, example, "--output", tmp_path / output)
    assert result.exit_code == 2 and output in result.stderr and contents(tmp_path) == before


def test_a_report_replaces_an_earlier_one_but_not_the_proof_text(example, tmp_path):
    (file := tmp_path / "words.txt").write_text("Toward")
    assert run(example, "--text", file, "--output", file).exit_code == 2 and file.read_text() == "Toward"
    assert run(example, "--output", file).exit_code == 0 and "T o" in file.read_text()


def test_what_only_a_worker_reads_is_safe_too(tmp_path, monkeypatch):
    monkeypatch.setattr(batch, "usable_cores", lambda: 2)
    path = family(tmp_path, {400: sound_font(), 900: sound_font()})
    glif = tmp_path / "Family-900.ufo" / "glyphs" / "a.glif"
    shutil.move(glif, tmp_path / "a.xml")
    glif.symlink_to(tmp_path / "a.xml")
    before, result = contents(tmp_path), run(path, "--output", tmp_path / "a.xml")
    assert result.exit_code == 2 and "this run reads that file" in result.stderr and contents(tmp_path) == before


@pytest.mark.parametrize("kept", [0, 20, 4096])
def test_install_is_whole_or_nothing_and_mends_a_file_that_was_cut_off(tmp_path, monkeypatch, kept):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    with monkeypatch.context() as full_disk:
        full_disk.setattr(os, "fsync", failing(OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))))
        assert "No space" in run("install", "fontforge").stderr and not contents(tmp_path)
    run("install", "fontforge")
    sizes = {file: len(data) for file, data in contents(tmp_path).items()}
    for file in sizes:
        if file.suffix == ".py" or kept != 20:
            file.write_bytes(file.read_bytes()[:kept])
    assert run("install", "fontforge").exit_code == 0
    assert {file: len(data) for file, data in contents(tmp_path).items()} == sizes

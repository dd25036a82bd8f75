import errno
import os
import signal
import subprocess
import sys

import pytest
from helpers import contents, family, run, sound_font

from kernlint.edit.transaction import Transaction
from kernlint.errors import KernlintError

# Appends a line to each file, and signals itself as the given file is about to change places.
WRITER = """
import os, resource, signal, sys
from pathlib import Path
from kernlint.edit.transaction import Transaction
number, call, at, path = int(sys.argv[1]), sys.argv[2], int(sys.argv[3]), Path(sys.argv[4])
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
if number != signal.SIGKILL:
    signal.signal(number, signal.SIG_DFL)
ufos, calls, real = sorted(path.parent.glob("*.ufo")), [], getattr(os, call)
def signalling(*arguments):
    if call == "fsync" or "journal" not in str(arguments[1]):
        calls.append(0)
        if len(calls) == at:
            os.kill(os.getpid(), number)
    return real(*arguments)
setattr(os, call, signalling)
files = Transaction([path, *ufos])
for file in (ufo / name for ufo in ufos for name in ("features.fea", "kerning.plist")):
    files.write(file, (files.read(file) or b"") + b"\\n")
files.commit()
"""


@pytest.fixture
def designspace(tmp_path):
    return family(tmp_path, {400: sound_font(), 900: sound_font()})


def write_until(path, number, call="replace", at=3):
    """Returns the files as they were, and as they would be after the whole write."""
    old = contents(path.parent)
    files = [ufo / name for ufo in path.parent.glob("*.ufo") for name in ("features.fea", "kerning.plist")]
    command = [sys.executable, "-c", WRITER, str(int(number)), call, str(at), path]
    assert subprocess.run(command, check=False).returncode == -number
    return old, old | {file: old.get(file, b"") + b"\n" for file in files}


def append(files, path, line):
    files.write(path, (files.read(path) or b"") + line)


@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM", "SIGINT", "SIGQUIT", "SIGUSR1", "SIGALRM"])
def test_a_signal_leaves_the_font_all_old_or_all_new(designspace, tmp_path, name):
    old, _ = write_until(designspace, getattr(signal, name), "fsync", 2)
    assert contents(tmp_path) == old
    _, new = write_until(designspace, getattr(signal, name))
    assert contents(tmp_path) == new


@pytest.mark.parametrize("way", ["--finish", "--undo"])
def test_after_a_kill_every_command_says_so_until_it_is_finished_or_undone(designspace, tmp_path, way):
    old, new = write_until(designspace, signal.SIGKILL)
    half, bold = contents(tmp_path), tmp_path / "Family-900.ufo"
    for path in (designspace, bold):
        for command in (["check", path], ["fix", path, "--tidy"], ["suggest", path], ["accept", path, "--all"]):
            result = run(*command)
            assert result.exit_code == 2 and "kernlint recover" in result.stderr
    assert run(tmp_path).exit_code == 2 and contents(tmp_path) == half
    assert run("recover", bold, way).exit_code == 0
    assert contents(tmp_path) == (new if way == "--finish" else old)
    assert "No write was cut short" in run("recover", designspace, way).stdout


@pytest.mark.parametrize("way", ["--finish", "--undo"])
def test_recovering_leaves_what_was_edited_since(designspace, tmp_path, way):
    old, new = write_until(designspace, signal.SIGKILL)
    edited = {file: old[file].replace(b"-25", b"-26") for file in tmp_path.glob("*.ufo/kerning.plist")}
    for file, data in edited.items():
        file.write_bytes(data)
    assert run("recover", designspace, way).stdout.count("edited since") == 2
    assert contents(tmp_path) == (new if way == "--finish" else old) | edited


def test_the_next_write_clears_what_a_kill_left_before_anything_changed(designspace, tmp_path):
    old, _ = write_until(designspace, signal.SIGKILL, "fsync", 2)
    ufo = tmp_path / "Family-400.ufo"
    append(files := Transaction([ufo]), ufo / "lib.plist", b"\n")
    files.commit()
    assert contents(tmp_path).keys() == old.keys()


@pytest.mark.parametrize("failing", [".kernlint-journal", "groups.plist"])
def test_an_error_part_way_is_rolled_back(example, monkeypatch, failing):
    before, replace, files = contents(example), os.replace, Transaction([example])

    def fail(source, target):
        if target.name == failing:
            raise OSError(errno.EIO, os.strerror(errno.EIO))
        replace(source, target)

    monkeypatch.setattr(os, "replace", fail)
    for name in ("kerning.plist", "features.fea", "groups.plist"):
        append(files, example / name, b"\n")
    with pytest.raises(KernlintError, match="nothing was written"):
        files.commit()
    assert contents(example) == before


@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_a_file_with_several_paths_gets_every_change_and_stays_one_file(tmp_path, link):
    first, second, unread = (tmp_path / name for name in "abc")
    first.write_bytes(b"0")
    link(first, second)
    link(first, unread)
    files = Transaction([tmp_path])
    append(files, first, b"1")
    append(files, second, b"2")
    files.commit()
    assert files.changed == [first] and first.read_bytes() == b"012"
    assert first.samefile(second) and first.samefile(unread)


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
def test_a_file_keeps_its_owner_and_a_new_one_takes_its_folders(example):
    os.chown(example, 1001, 1002)
    os.chown(example / "kerning.plist", 1003, 1004)
    files, written = Transaction([example]), [example / "kerning.plist", example / "features.fea"]
    for file in written:
        append(files, file, b"\n")
    files.commit()
    assert [(file.stat().st_uid, file.stat().st_gid) for file in written] == [(1003, 1004), (1001, 1002)]

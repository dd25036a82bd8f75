import errno
import os

from helpers import run, saved

from kernlint.formats.discovery import find_fonts


def test_linked_folders_are_followed_once_and_what_is_not_followed_is_named(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for font in ("sources/roman/R.ufo", "italic/I.ufo", "other/O.ufo"):
        os.makedirs(font)
    links = {"italic": "../italic", "again": "roman", "A.ufo": "roman/R.ufo", "loop": ".", "up": "..", "lost": "nil"}
    for name, target in links.items():
        os.symlink(target, f"sources/{name}")
    found = find_fonts("sources")
    assert found.paths == ["sources/italic/I.ufo", "sources/roman/R.ufo"]
    assert [note.split()[0] for note in found.notes] == ["sources/lost", "sources/up"]


def test_an_unreadable_folder_is_not_clean(example, tmp_path, monkeypatch):
    (tmp_path / "locked").mkdir()
    scan = os.scandir

    def refuse(path):  # permissions do not bind root
        if str(path).endswith("locked"):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        return scan(path)

    monkeypatch.setattr(os, "scandir", refuse)
    result = run(tmp_path)
    assert result.exit_code == 2 and "locked: Permission denied" in result.stderr and "T o" in result.stdout


def test_a_folder_check_stays_out_of_submodules_and_says_so(font, tmp_path):
    saved(font, tmp_path / "Own.ufo")
    saved(font, tmp_path / "tools" / "kernlint" / "Example.ufo")
    (tmp_path / "tools" / "kernlint" / ".git").write_text("gitdir: ../../.git/modules/tools/kernlint\n")
    shown = run(tmp_path).stdout
    assert "Example.ufo" not in shown and "is a git submodule" in shown
    assert "Example.ufo" in run(tmp_path / "tools" / "kernlint").stdout

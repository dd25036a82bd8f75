import shutil

import pytest
import ufoLib2
from helpers import EXAMPLE, commit, entry, family, git, glyphs_file, report, sound_font

from kernlint.formats.history import extract


def new_pairs(path, since="HEAD"):
    result = report(path, "--since", since)
    assert not result["failures"]
    return {" ".join(finding["pairs"][0]) for font in result["fonts"] for finding in font["findings"]}


@pytest.mark.parametrize("committed", [False, True])
@pytest.mark.parametrize(("old", "new", "font"), [("a/F.ufo", "a/G.ufo", "a/G.ufo"), ("a", "b", "b/F.ufo")])
def test_a_moved_font_has_only_its_new_findings(tmp_path, old, new, font, committed):
    shutil.copytree(EXAMPLE, tmp_path / "a" / "F.ufo")
    commit(tmp_path)
    git(tmp_path, "tag", "before")
    git(tmp_path, "mv", old, new)
    edited = ufoLib2.Font.open(tmp_path / font)
    edited.kerning[entry("a", "t")] = -70
    edited.save()
    if committed:
        commit(tmp_path)
    assert new_pairs(tmp_path / font, "before") == {"a t"}


def test_a_renamed_glyphs_file_has_no_new_findings(tmp_path):
    glyphs_file(tmp_path / "A.glyphs")
    commit(tmp_path)
    git(tmp_path, "mv", "A.glyphs", "B.glyphs")
    assert not new_pairs(tmp_path / "B.glyphs")


def test_a_designspace_and_its_sources_can_all_move(tmp_path):
    root = tmp_path / "repository"
    path = family(root / "old", {400: ufoLib2.Font.open(EXAMPLE), 900: sound_font()})
    commit(root)
    for weight in (400, 900):
        git(root, "mv", f"old/Family-{weight}.ufo", f"{weight}.ufo")
    path.write_text(path.read_text().replace('filename="Family-', 'filename="'))
    git(root, "mv", "old/Family.designspace", "New.designspace")
    assert not new_pairs(root / "New.designspace")
    for weight in (400, 900):
        (into := tmp_path / str(weight)).mkdir()
        assert extract(root / f"{weight}.ufo", "HEAD", into).name == f"Family-{weight}.ufo"


def test_links_in_a_font_lead_to_the_files_as_they_were(example, tmp_path):
    for name in ("kerning.plist", "glyphs"):
        (example / name).rename(tmp_path / name)
        (example / name).symlink_to(f"../{name}")
    commit(tmp_path)
    kerning = tmp_path / "kerning.plist"
    assert not new_pairs(example)
    kerning.write_text(kerning.read_text().replace("<integer>-70</integer>", "<integer>90</integer>"))
    assert new_pairs(example)


def test_a_hook_in_a_linked_worktree_finds_the_old_font(tmp_path, monkeypatch):
    shutil.copytree(EXAMPLE, tmp_path / "main" / "sources" / "F.ufo")
    commit(tmp_path / "main")
    git(tmp_path / "main", "worktree", "add", "../linked")
    monkeypatch.chdir(tmp_path / "linked")
    monkeypatch.setenv("GIT_DIR", str(tmp_path / "main" / ".git" / "worktrees" / "linked"))
    assert not new_pairs("sources/F.ufo")
    monkeypatch.setenv("GIT_WORK_TREE", ".")
    assert not new_pairs("sources/F.ufo")

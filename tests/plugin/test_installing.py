"""Putting the panel into an editor, whose Python has only its standard library."""

import ast
import plistlib
import subprocess
import sys
import types
from urllib.parse import urlparse

import pytest
from helpers import (
    ROOT,
    contents,
    run,
)

from kernlint.serve import installing


def test_fontforge_on_windows_is_installed_in_its_own_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("APPDATA", str(tmp_path))
    monkeypatch.setattr(installing, "sys", types.SimpleNamespace(platform="win32", executable=sys.executable))
    installing.install("fontforge")
    assert (tmp_path / "FontForge" / "python" / "kernlint_check_pairs.py").exists()


def test_the_panel_keeps_to_python_3_9_and_its_standard_library():
    hosts = {"kernlint_plugin", "vanilla", "PyObjCTools", "GlyphsApp", "mojo", "metricsMachine", "mm4", "fontforge"}
    for file in (ROOT / "plugin").rglob("*.py"):
        nodes = list(ast.walk(ast.parse(file.read_text(encoding="utf-8"), feature_version=(3, 9))))
        imported = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
        imported += [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
        assert (
            "fontbakery" in file.name
            or {name.partition(".")[0] for name in imported} <= hosts | sys.stdlib_module_names
        )


@pytest.mark.parametrize(("editor", "folders"), [("glyphs", ["Glyphs 3", "Glyphs 4"]), ("robofont", ["RoboFont"])])
def test_install_and_remove_touch_only_their_own_files(editor, folders, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    assert "start the editor once" in run("install", editor).stderr
    for folder in folders:
        (tmp_path / "Library" / "Application Support" / folder).mkdir(parents=True)
    assert run("install", editor).exit_code == run("install", editor).exit_code == 0
    scripts = sorted(tmp_path.rglob("*.py"))
    assert len(scripts) == len(folders) and sys.executable in scripts[0].read_text()
    assert scripts[0].read_text().startswith("# MenuTitle: ")
    for info in tmp_path.rglob("info.plist"):
        stated = plistlib.loads(info.read_bytes())
        assert (info.parent / "lib" / stated["addToMenu"][0]["path"]).exists()
        # As RoboFont's loader asks.
        assert isinstance(stated["timeStamp"], float) and all(urlparse(stated["developerURL"])[:2])
    archive = next(tmp_path.rglob("*.zip"))
    subprocess.run(
        [
            sys.executable,
            "-S",
            "-I",
            "-c",
            f"import sys; sys.path.append({str(archive)!r}); import kernlint_plugin.panel",
        ],
        check=True,
    )
    scripts[0].write_text("# mine")
    assert "not kernlint's own" in run("install", editor).stderr
    run("install", editor, "--remove")
    assert contents(tmp_path) == {scripts[0]: b"# mine"}

"""The real FontForge: its Python module, and its interface under Xvfb."""

import json
import os
import shutil
import subprocess
import sys
import time

import pytest
from helpers import ROOT, compiled, entry, faulty_font, findings, run

import kernlint

pytestmark = pytest.mark.skipif(not shutil.which("fontforge"), reason="FontForge is not installed")

APPLY_AND_REVERT = """
import json, sys
import fontforge
sys.path.insert(0, sys.argv[1])
from kernlint_plugin.hosts import WaitingHost
from kernlint_plugin.editors.fontforge_font import FontForgeDocument
from kernlint_plugin.panel import Panel

font, host = fontforge.open(sys.argv[2]), WaitingHost()
document = FontForgeDocument(font)
panel = Panel([sys.argv[3], "-m", "kernlint", "serve"], host, lambda: document, lambda: None)

def after(action):
    action()
    host.settle(panel)
    glyphs = {name: document.read_glyph("font", name) for name in document.glyph_stamps("font")}
    listed = [row.finding["message"] for row in panel.rows]
    return {"listed": listed, "status": panel.status, "font": [document.masters(), glyphs]}

states = [after(panel.restart)]
panel.select(0)
states += [after(panel.apply) for _ in states[0]["listed"]]
font.generate(sys.argv[4], flags=("opentype",))
states += [after(panel.revert) for _ in states[0]["listed"]]
print(json.dumps(states))
"""


def test_the_list_is_the_command_lines_and_each_fix_reverts_exactly(tmp_path):
    font = faulty_font()
    font.kerning["public.kern1.V", "e"] = 70
    font.kerning["f", "question"], font.kerning["seven", "period"] = -120, 90
    path, script = compiled(font, tmp_path / "a.ttf"), tmp_path / "script.py"
    script.write_text(APPLY_AND_REVERT)
    command = [
        "fontforge",
        "-lang=py",
        "-script",
        script,
        ROOT / "plugin",
        path,
        sys.executable,
        tmp_path / "fixed.ttf",
    ]
    result = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    assert result.returncode == 0, result.stderr
    states = json.loads(result.stdout)
    assert states[0]["listed"] == [finding.message for finding in findings(path)] and len(states[0]["listed"]) >= 6
    assert states[len(states) // 2]["listed"] == [] and findings(tmp_path / "fixed.ttf") == []
    assert states[-1] == states[0]


@pytest.mark.skipif(not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="Xvfb or xdotool is not installed")
def test_from_the_tools_menu_to_an_applied_fix(font, tmp_path, monkeypatch):
    del font.kerning[entry("T", "o")]
    path, sfd = compiled(font, tmp_path / "a.ttf"), tmp_path / "a.sfd"
    convert = ["fontforge", "-lang=py", "-c"]
    subprocess.run([*convert, f"open({str(path)!r}).save({str(sfd)!r})"], check=True, capture_output=True)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    run("install", "fontforge")
    saved_at = sfd.stat().st_mtime_ns

    def xdotool(*arguments):
        return subprocess.run(["xdotool", *arguments], check=True, capture_output=True, text=True, timeout=60).stdout

    def type_into(title, *keys):
        window = xdotool("search", "--sync", "--onlyvisible", "--name", title).split()[-1]
        xdotool(
            "sleep",
            "0.7",
            "windowraise",
            window,
            "windowfocus",
            "--sync",
            window,
            "mousemove",
            "--window",
            window,
            "60",
            "12",
        )
        if folder := os.environ.get("KERNLINT_SCREENSHOTS"):
            subprocess.run(["import", "-window", "root", f"{folder}/{time.time_ns()}.png"], check=True)
        xdotool("sleep", "0.3", "key", "--delay", "300", *keys)

    with subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-screen", "0", "1100x700x24"], stdout=subprocess.PIPE, text=True
    ) as screen:
        monkeypatch.setenv("DISPLAY", f":{screen.stdout.readline().strip()}")
        editor = subprocess.Popen(["fontforge", "-nosplash", "-recover", "none", sfd], stderr=subprocess.DEVNULL)
        try:
            type_into("a.sfd", "alt+t", "Down", "Return")
            type_into("Check These Pairs", "Return")
            type_into("Finding", "Return")
            type_into("Check These Pairs", "Escape")
            type_into("a.sfd", "ctrl+s")
            deadline = time.monotonic() + 30
            while not (
                sfd.exists() and sfd.stat().st_mtime_ns != saved_at and sfd.read_text().endswith("EndSplineFont\n")
            ):
                assert time.monotonic() < deadline
                time.sleep(0.2)
        finally:
            editor.kill()
            editor.wait()
            screen.terminate()
    subprocess.run(
        [*convert, f"open({str(sfd)!r}).generate({str(path)!r}, flags=('opentype',))"], check=True, capture_output=True
    )
    kerning = kernlint.load(path).master.kerning
    assert kerning.value("T", "o") == kerning.value("T", "eacute") == pytest.approx(-90, abs=15)

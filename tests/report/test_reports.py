"""The formats for CI and for other programs, and the ways in which kernlint is run there."""

import json
import os
import shutil
import subprocess
import sys

import pytest
import yaml
from helpers import EXAMPLE, ROOT, commit, compiled, entry, git, glyphs_file, run, saved, shift

NASTY = 'x<b>%0A::error::"q"|[a](b)\n</script>'


@pytest.fixture
def nasty(font, tmp_path):
    del font.kerning[entry("T", "o")]
    font.info.styleName = NASTY
    font.renameGlyph("T", "T" + NASTY)
    font.groups["public.kern1.T"] = font.groups["public.kern2.T"] = ["T" + NASTY]
    return saved(font, tmp_path / "a, b: 100%.ufo")


@pytest.fixture(scope="session")
def checkout(tmp_path_factory):
    """This project as another repository would get it."""
    folder = tmp_path_factory.mktemp("checkout")
    for name in ("core", "models", "plugin"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "NOTICE", "action.yml", ".pre-commit-hooks.yaml"):
        shutil.copy(ROOT / name, folder)
    commit(folder)
    return folder


def sarif_results(path):
    return json.loads(run(path, "--format", "sarif").stdout)["runs"][0]["results"]


@pytest.mark.parametrize("form", ["ufo", "glyphs"])
def test_sarif_points_at_the_real_line_with_fingerprints_that_outlast_it(font, tmp_path, form):
    font.kerning[entry("r", "period")] = -171
    font.groups["public.kern1.o"].remove("p")
    font.groups["public.kern1.v"].append("p")
    shift(font, ["h"], "right", 50)
    git(tmp_path, "init", "--quiet")

    def results():
        return sarif_results(
            saved(font, tmp_path / "a.ufo") if form == "ufo" else glyphs_file(tmp_path / "a.glyphs", font)
        )

    found = {}
    for result in (before := results()):
        place = result["locations"][0]["physicalLocation"]
        file = place["artifactLocation"]["uri"]
        found[result["ruleId"]] = (
            file,
            (tmp_path / file).read_text().splitlines()[place["region"]["startLine"] - 1].strip(),
        )
    assert found == {
        "too-tight": ("a.ufo/kerning.plist", "<key>public.kern2.period</key>")
        if form == "ufo"
        else ("a.glyphs", '"@MMK_R_period" = -171;'),
        "wrong-group": ("a.ufo/groups.plist", "<string>p</string>")
        if form == "ufo"
        else ("a.glyphs", "kernRight = v;"),
        "sidebearing": ("a.ufo/glyphs/h.glif", '<advance width="636"/>')
        if form == "ufo"
        else ("a.glyphs", "glyphname = h;"),
    }
    font.kerning[entry("A", "a")] = -2
    assert {str(x["partialFingerprints"]) for x in results()} == {str(x["partialFingerprints"]) for x in before}


def test_names_stay_text_in_every_format(nasty):
    annotation, summary = run(nasty, "--format", "github").stdout.splitlines()
    assert "a%2C b%3A 100%25.ufo" in annotation and "%250A" in annotation and summary.startswith("1 warning")
    assert "::" not in annotation[2:].partition("::")[0]
    [row] = [line for line in run(nasty, "--format", "markdown").stdout.splitlines() if "too-loose" in line]
    assert row.count("|") == 5 and "<b>" not in row and "[a](b)" not in row
    [result] = sarif_results(nasty)
    assert (
        "\\[a\\]" in result["message"]["text"]
        and result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"].count("%25") == 1
    )
    assert run(nasty, "--format", "html").stdout.count("</script>") == 2
    assert run(nasty, "--format", "pairlist").stdout == "#KPL:P: kernlint\n"


def test_a_failure_is_in_every_report(tmp_path):
    for form in ("json", "sarif", "github", "markdown", "html"):
        assert "No such file" in run(tmp_path / "absent.ufo", "--format", form).stdout


def test_the_pair_list_has_a_title_and_a_pair_a_line():
    title, *pairs = run(EXAMPLE, "--format", "pairlist").stdout.splitlines()
    assert title == "#KPL:P: kernlint" and sorted(pairs) == ["T o", "V A", "n o", "r comma"]


def test_fontbakery_runs_the_profile(font, tmp_path):
    pytest.importorskip("fontbakery")
    command = [sys.executable, "-m", "fontbakery", "check-profile", "--skip-network", "--json", tmp_path / "out.json"]
    subprocess.run(
        [*command, "kernlint_plugin.fontbakery_profile", EXAMPLE, compiled(font, tmp_path / "a.ttf")],
        check=True,
        capture_output=True,
    )
    results = json.loads((tmp_path / "out.json").read_text())
    assert (
        results["result"]["WARN"] == 1 and results["result"]["PASS"] == 1 and "T o looks loose" in json.dumps(results)
    )


@pytest.mark.installs
def test_pre_commit_installs_from_git_and_checks_the_touched_font_once(checkout, example, tmp_path):
    pytest.importorskip("pre_commit")
    hook = {"repo": str(checkout), "rev": git(checkout, "rev-parse", "HEAD").strip(), "hooks": [{"id": "kernlint"}]}
    (tmp_path / ".pre-commit-config.yaml").write_text(yaml.dump({"repos": [hook]}))
    commit(tmp_path)
    environment = os.environ | {"PRE_COMMIT_HOME": str(tmp_path / ".cache")}
    result = subprocess.run(
        [sys.executable, "-m", "pre_commit", "run", "--all-files"],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        text=True,
        check=False,
    )
    assert result.returncode == 1 and result.stdout.count("T o looks loose") == 1


@pytest.mark.installs
def test_the_action_fails_a_pull_request_only_on_a_new_warning(checkout, example, tmp_path, tmp_path_factory):
    pytest.importorskip("pre_commit", reason="it comes with the integration extra, which allows installing")
    commit(tmp_path)
    base, work = git(tmp_path, "rev-parse", "HEAD").strip(), tmp_path_factory.mktemp("runner")
    file = example / "kerning.plist"
    file.write_text(file.read_text().replace("<integer>-110</integer>", "<integer>110</integer>", 1))
    commit(tmp_path)
    git(work, "clone", "--quiet", "--depth=1", tmp_path.as_uri(), "fonts")
    install, check = (
        step for step in yaml.safe_load((ROOT / "action.yml").read_text())["runs"]["steps"] if "run" in step
    )
    runner = {
        "RUNNER_TEMP": str(work),
        "GITHUB_ACTION_PATH": str(checkout),
        "GITHUB_STEP_SUMMARY": str(work / "summary.md"),
    }

    def step(definition, **inputs):
        assert inputs.keys() == definition["env"].keys()
        script = ["bash", "-eo", "pipefail", "-c", definition["run"]]
        return subprocess.run(
            script, cwd=work / "fonts", env=os.environ | runner | inputs, capture_output=True, text=True, check=False
        )

    assert step(install, PYTHON=sys.executable).returncode == 0
    assert step(check, PATHS=".", SINCE="HEAD", FAIL_ON="warning").returncode == 0
    result = step(check, PATHS="Example.ufo\n", SINCE=base, FAIL_ON="warning")
    assert result.returncode == 1 and result.stdout.count("::warning file=Example.ufo/kerning.plist,line=") == 1
    summary = (work / "summary.md").read_text()
    assert "| warning |" in summary and "### Changes in Example.ufo" in summary and " went from " in summary


def test_actionlint_accepts_the_workflow_and_the_action(tmp_path):
    if not shutil.which("actionlint"):
        pytest.skip("actionlint is not installed")
    for source, target in (
        ("examples/workflow.yml", ".github/workflows/kerning.yml"),
        ("action.yml", "tools/kernlint/action.yml"),
    ):
        (tmp_path / target).parent.mkdir(parents=True)
        shutil.copy(ROOT / source, tmp_path / target)
    git(tmp_path, "init", "--quiet")
    result = subprocess.run(["actionlint"], cwd=tmp_path, capture_output=True, text=True, check=False)
    assert (result.returncode, result.stdout) == (0, "")

"""Options reorder and choose. They change neither a finding, nor its fix, nor the exit status."""

import json

import pytest
from helpers import EXAMPLE, commit, contents, entry, family, faulty_font, findings, report, run, saved, sound_font

import kernlint


def test_the_exit_status_does_not_depend_on_top(font, tmp_path):
    sound = saved(font, tmp_path / "Sound.ufo")
    assert len(findings(sound, top=5)) == 5 and run(sound, "--top", 5, "--fail-on", "warning").exit_code == 0
    font.kerning[entry("a", "t")] = font.kerning[entry("n", "o")] = -190
    result = run(saved(font, tmp_path / "Faulty.ufo"), "--top", 1)
    assert result.exit_code == 1 and "1 error in" in result.stdout and "more worth a look" in result.stdout


def test_a_longer_list_starts_with_the_shorter_one():
    default, longer, longest = (findings(faulty_font(), top=top) for top in (None, 10, 60))
    assert longest[:10] == longer and longer[: len(default)] == default


@pytest.mark.parametrize(
    "options", [{"languages": ["fi", "cs"]}, {"text": "Tïfïa ïT fì Vä"}, {"select": ["too-loose", "collision"]}]
)
def test_an_id_means_one_fix_under_any_options(options, tmp_path):
    path = saved(faulty_font(), tmp_path / "Font.ufo")
    chosen = findings(path, top=12, **options)
    if "text" in options:  # a contact that only this text has is accepted with the text, and has no fix
        own = [x for x in chosen if x.concern == "word" and x.subject.endswith("in own text")]
        (tmp_path / "text.txt").write_text(options["text"], encoding="utf-8")
        assert own and not any(x.fixable for x in own)
        chosen = [x for x in findings(path, top=12 + len(own), **options) if x not in own]
        accepted = run(
            "accept", saved(faulty_font(), tmp_path / "Copy.ufo"), own[0].id, "--text", tmp_path / "text.txt"
        )
        assert "Accepted 1 finding" in accepted.stdout
    general = {x.id: x for rule in {x.rule for x in chosen} for x in findings(path, top=1000, select=[rule])}
    general |= {x.id: x for x in findings(path, top=1000)}
    assert len(chosen) == 12
    assert [(x.changes, x.pairs, x.suggested) for x in chosen] == [
        (general[x.id].changes, general[x.id].pairs, general[x.id].suggested) for x in chosen
    ]
    assert "Accepted 12 findings" in run("accept", path, *(x.id for x in chosen)).stdout


def test_the_summary_says_what_the_settings_hid(example):
    (example.parent / "kernlint.toml").write_text('ignore-pairs = ["T o", "V A"]\nignore = ["collision"]')
    assert "2 hidden by kernlint.toml. kernlint.toml turns off collision." in run(example).stdout
    (example.parent / "kernlint.toml").write_text('languages = ["he"]')
    assert "4 hidden by kernlint.toml" in run(example).stdout


@pytest.fixture
def three_masters(tmp_path):
    """In two of them r period is too tight."""
    fonts = {weight: sound_font() for weight in (300, 500, 900)}
    for font in fonts.values():
        font.kerning[entry("r", "period")] = -190
    fonts[900].kerning[entry("r", "period")] = -75
    return family(tmp_path, fonts)


def test_a_shared_cause_has_one_id_that_fixes_the_masters_shown(three_masters, tmp_path):
    light, medium = findings(three_masters, select=["too-tight"])
    assert light.shared_id == medium.shared_id not in (light.id, medium.id)
    assert run(three_masters, "--select", "too-tight").stdout.endswith(
        "1 warning in 3 masters (52,272 pairs checked).\n"
    )
    bold = contents(tmp_path / "Family-900.ufo")
    assert run("fix", three_masters, light.shared_id).exit_code == 0
    assert findings(three_masters) == [] and contents(tmp_path / "Family-900.ufo") == bold


def test_a_shared_id_accepts_in_all_its_masters_and_a_masters_id_in_one(three_masters):
    light, medium = findings(three_masters, select=["too-tight"])
    run("accept", three_masters, medium.id)
    assert [x.shared_id for x in findings(three_masters, select=["too-tight"])] == [light.id]
    run("accept", three_masters, light.shared_id)
    assert findings(three_masters, select=["too-tight"]) == []


def test_every_report_has_a_shared_cause_once(three_masters):
    def shown(form):
        return run(three_masters, "--select", "too-tight", "--format", form).stdout

    shared = findings(three_masters, select=["too-tight"])[0].shared_id
    assert [shown(form).count(shared) for form in ("text", "github", "markdown", "sarif", "html")] == [1] * 5
    assert len(json.loads(shown("sarif"))["runs"][0]["results"][0]["relatedLocations"]) == 1


def test_fixable_is_what_fix_would_do(tmp_path):
    font = faulty_font()
    font.groups["public.kern1.v"].append("p")
    font["u"].lib["com.schriftgestaltung.Glyphs.leftMetricsKey"] = "n"
    path = saved(font, tmp_path / "Font.ufo")
    listed = report(path)["fonts"][0]["findings"]
    assert {x["rule"] for x in listed if not x["fixable"]} == {"two-groups", "sidebearing"}
    assert all((run("fix", path, x["id"], "--diff").exit_code == 0) == x["fixable"] for x in listed)
    assert all(x["by_hand"] in x["message"] for x in listed if not x["fixable"])
    refusals = run("fix", path, *(x["id"] for x in listed), "00000000").stderr
    assert all((x["id"] in refusals) != x["fixable"] for x in listed) and "00000000" in refusals


def test_since_knows_a_renamed_master(three_masters):
    commit(three_masters.parent)
    three_masters.write_text(three_masters.read_text().replace("W300", "Light"))
    assert findings(three_masters) and run(three_masters, "--since", "HEAD", "--fail-on", "warning").exit_code == 0


@pytest.mark.parametrize(("value", "status"), [(-15, 0), (90, 1)])
def test_since_counts_a_listed_pair_as_new_only_if_it_got_much_worse(example, value, status):
    commit(example.parent)
    before = [x.id for x in findings(example)]
    run("fix", example, f"{findings(EXAMPLE, 'too-loose')[0].id}={value}")
    assert kernlint.load(example).master.kerning.value("T", "o") == value
    assert sorted(x.id for x in findings(example)) == sorted(before)
    assert run(example, "--since", "HEAD", "--fail-on", "warning").exit_code == status

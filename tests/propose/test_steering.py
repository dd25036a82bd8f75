"""Scopes, floors, budgets and questions; extending a font, and leaving a finished one alone."""

import numpy as np
import pytest
import ufo2ft
import ufoLib2
from helpers import duplicate, entry, report, run, saved, shift

import kernlint

LOOK_ALIKES = dict(zip("АЕКМНОРТУХаеорсух", "AEKMHOPTYXaeopcyx", strict=True))


@pytest.fixture
def bare(font):
    font.kerning.clear()
    font.groups.clear()
    return font


def with_cyrillic(font):
    for letter, like in LOOK_ALIKES.items():
        duplicate(font, like, letter, ord(letter))
    duplicate(font, "n", "п", ord("п"))
    return font


def kerning_of(path, names):
    return kernlint.load(path).master.kerning.matrix(names, names)


def entries(result):
    return {change.entry: change.value for finding in result.findings for change in finding.changes}


@pytest.mark.parametrize("own_groups", [False, True])
def test_a_new_script_takes_the_manner_of_its_likes_and_no_other_pair_changes(font, tmp_path, own_groups):
    others = list(font.keys())
    with_cyrillic(font)
    if own_groups:
        font.groups.update({f"public.kern{side}.{letter}": [letter] for side in "12" for letter in LOOK_ALIKES})
    path = saved(font, tmp_path / "Font.ufo")
    before = kerning_of(path, others)
    assert run("suggest", path, "--scripts", "cyrl", "--write").exit_code == 0
    kerning = kernlint.load(path).master.kerning
    assert kerning.value("Т", "о") == pytest.approx(-90, abs=25) and kerning.value("Н", "о") == 0
    assert (kerning.key("Т", 0) == "public.kern1.T") != own_groups and (kerning_of(path, others) == before).all()
    assert all(set(members) <= set(kerning.groups[name]) for name, members in font.groups.items())
    assert kernlint.suggest(path, scripts=["Cyrillic"]).findings == []


def test_a_scope_within_a_shared_group_changes_only_its_own_pairs(font, tmp_path):
    font.kerning = {pair: value for pair, value in font.kerning.items() if "public.kern1.Y" not in pair}
    path, others = saved(font, tmp_path / "Font.ufo"), [name for name in font.keys() if name != "Y"]  # noqa: SIM118
    before = kerning_of(path, others)
    run("suggest", path, "--glyphs", "Y", "--write")
    assert kernlint.load(path).master.kerning.value("Y", "o") < -40 and (kerning_of(path, others) == before).all()


def test_languages_keep_to_their_own_script(bare):
    pairs = [pair for x in kernlint.suggest(with_cyrillic(bare), languages=["ru"]).findings for pair in x.pairs]
    assert pairs and all({*pair} & {*LOOK_ALIKES, "п"} for pair in pairs)


def test_a_finished_font_gets_few_proposals_and_a_second_run_none(font, tmp_path):
    path = saved(font, tmp_path / "Finished.ufo")
    few = len(kernlint.suggest(path, write=True).findings)
    font.kerning.clear()
    bare = saved(font, tmp_path / "Bare.ufo")
    assert few < len(kernlint.suggest(bare, write=True).findings) / 4
    assert kernlint.suggest(path).findings == kernlint.suggest(bare).findings == []


def test_floors_and_the_hand(bare):
    def values(**steering):
        return {x.entry: x for x in kernlint.suggest(bare, **steering).findings if x.entry and len(x.changes) == 1}

    usual, large, sure = values(), values(min_size=40), values(min_confidence=50)
    assert min(abs(x.suggested) for x in usual.values()) < 20 and len(large) < len(usual) / 2
    assert np.mean([abs(x.suggested) >= 40 for x in large.values()]) > 0.9  # the rest were eased to keep ink apart
    assert min(x.confidence for x in sure.values()) >= 0.5 > min(x.confidence for x in usual.values())
    pair = next(key for key, x in usual.items() if ("V", "A") in x.pairs)
    assert values(hand="tighter")[pair].suggested < usual[pair].suggested < values(hand="looser")[pair].suggested


def test_a_budget_keeps_what_matters_and_the_summary_gives_the_size(bare, tmp_path):
    path = saved(bare, tmp_path / "Bare.ufo")
    result = run("suggest", path, "--max-entries", 60, "--write")
    kerning = kernlint.load(path).master.kerning
    assert 50 < len(kerning.entries) <= 60 and kerning.value("T", "o") < 0
    assert f"{len(kerning.entries)} new entries, {len(kerning.entries)} in all: about" in result.stdout


def test_the_size_is_near_that_of_a_build(bare, tmp_path):
    path = saved(bare, tmp_path / "Bare.ufo")
    size = kernlint.suggest(path, write=True).fonts[0].table.size
    assert size == pytest.approx(len(ufo2ft.compileTTF(ufoLib2.Font.open(path)).getTableData("GPOS")), rel=0.4)


def test_questions_are_set_by_id_and_steer_the_rest(bare, tmp_path):
    usual = sum(entries(kernlint.suggest(bare)).values()) / len(entries(kernlint.suggest(bare)))
    path = saved(bare, tmp_path / "Bare.ufo")
    asked = [x for x in report("suggest", path, "--ask", 20)["fonts"][0]["findings"] if x["entry"]]
    assert len(asked) == 20 and len({x["entry"][0] for x in asked}) > 10
    answers = [f"{x['id']}={x['suggested'] // 3 * bool(place)}" for place, x in enumerate(asked)]
    assert run("suggest", path, "--ask", 20, "--write", *answers).exit_code == 0
    written = kernlint.load(path).master.kerning.entries
    assert [written[tuple(x["entry"])] for x in asked] == [int(answer.partition("=")[2]) for answer in answers]
    lighter = entries(kernlint.suggest(path))
    assert tuple(asked[0]["entry"]) not in lighter and usual * 0.8 < sum(lighter.values()) / len(lighter)


def test_groups_are_named_after_their_key_glyphs(bare):
    groups = {x.group: {x.glyph, *x.companions} for x in kernlint.suggest(bare).findings if x.group}
    assert {"o", "e", "c"} <= groups["public.kern2.o"] and {"H", "E", "B"} <= groups["public.kern2.H"]


def test_spacing_follows_the_scope_and_takes_a_value(font, tmp_path):
    shift(font, ["h", "k"], "left", 70)
    path = saved(font, tmp_path / "Font.ufo")
    [found] = kernlint.suggest(path, spacing=True, glyphs=["h"], min_size=30).findings
    run("suggest", path, "--spacing", "--write", f"{found.id}=66")
    spaced = kernlint.load(path)
    assert (spaced.margin("h", "left"), spaced.margin("k", "left")) == (66, kernlint.load(font).margin("k", "left"))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--scripts", "Klingon"], "not a script"), (["--scripts", "Grek"], "no glyph of the chosen"),
        (["--glyphs", "T,Tx*"], "no glyph matches Tx*"), (["00000000"], "no proposal has the id"),
        (["--spacing", "--ask", 5], "not for --spacing"),
    ],
)  # fmt: skip
def test_a_wish_that_cannot_be_met_is_refused(font, tmp_path, options, cause):
    del font.kerning[entry("T", "o")]
    result = run("suggest", saved(font, tmp_path / "Font.ufo"), "--write", *options)
    assert result.exit_code == 2 and cause in result.stderr

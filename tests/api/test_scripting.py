"""A script can do what the commands do, to a path or to a font that it has open."""

import subprocess
import sys

import defcon
import pytest
from fontParts.fontshell import RFont
from helpers import ROOT, contents, faulty_font, findings, saved
from scripts import with_low_anchor

import kernlint


@pytest.fixture
def path(tmp_path):
    return saved(faulty_font(), tmp_path / "Font.ufo")


@pytest.mark.parametrize("opened", [str, RFont, defcon.Font])
def test_fixes_settle_a_path_or_an_open_font(path, tmp_path, opened):
    font, before = opened(str(path)), contents(tmp_path)
    first, *others = findings(font)
    assert len(kernlint.fix(font, others)) >= 3 and [x.id for x in findings(font)] == [first.id]
    assert (contents(tmp_path) == before) == (opened is not str)
    assert {x.kind for x in kernlint.diff(faulty_font(), font).changes} <= {"kerning", "margin", "group"}


def test_a_value_of_ones_own_and_an_anchor_reach_an_open_font(path, tmp_path):
    font = RFont(str(path))
    kernlint.fix(font, {next(x.id for x in findings(font) if x.pairs[0] == ("T", "o")): -77})
    assert font.kerning.find(("T", "o")) == -77
    arabic = RFont(str(saved(with_low_anchor(), tmp_path / "Arabic.ufo")))
    kernlint.fix(arabic, findings(arabic)[0])
    assert findings(arabic) == []


def test_nothing_changes_if_one_fix_cannot_be_made(path):
    font = RFont(str(path))
    with pytest.raises(kernlint.KernlintError, match="no finding has the id 00000000"):
        kernlint.fix(font, [*findings(font), "00000000"])
    with pytest.raises(kernlint.FontError, match="only a path, or a fontParts or defcon font"):
        kernlint.fix(faulty_font(), findings(font))
    assert kernlint.diff(path, font).changes == []


def test_accepting_needs_a_saved_font(path):
    font = RFont(str(path))
    kernlint.accept(font, findings(font)[:2], "as drawn")
    assert kernlint.check(path).fonts[0].accepted == 2
    with pytest.raises(kernlint.FontError, match="save the font first"):
        kernlint.accept(RFont(), [])


def test_only_the_proposals_taken_are_written_to_an_open_font(path):
    font = RFont(str(path))
    font.kerning.clear()
    taken = [x for x in kernlint.suggest(font).findings if x.entry][-2:]
    assert kernlint.suggest(font, take=[], write=True).findings == []
    kernlint.suggest(font, take=taken, write=True)
    assert dict(font.kerning.items()) == dict(change for x in taken for change in x.changes)


def test_dir_shows_the_api_and_the_example_runs():
    assert dir(kernlint) == ["FontError", "KernlintError", "accept", "check", "diff", "fix", "load", "suggest"]
    shown = subprocess.check_output([sys.executable, "examples/kern_new_glyphs.py"], cwd=ROOT, text=True)
    assert "seven" in shown and " went from 0 to " in shown

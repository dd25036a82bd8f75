"""What comes first, and what is listed at all, as a designer sees it."""

from copy import deepcopy

import pytest
from helpers import entry, family, findings, run, saved, sound_font

import kernlint

UNRELATED = {("V", "A"): 70, ("r", "period"): -190, ("L", "T"): 40, ("P", "A"): 60, ("a", "t"): -70, ("w", "e"): 50}


def on_entry(found, first, second):
    return next(finding for finding in found if finding.entry == entry(first, second))


def test_a_grosser_fault_comes_first_and_is_surer(font):
    def confidence(value):
        font.kerning[entry("T", "o")] = value
        return on_entry(findings(font, top=20), "T", "o").confidence

    assert confidence(-60) < confidence(-30) <= confidence(40)


def test_of_two_like_faults_the_one_that_readers_meet_more_comes_first(font):
    font.kerning["e", "n"] = font.kerning["q", "z"] = 90
    listed = [finding.pairs[0] for finding in findings(font, top=10)]
    assert listed.index(("e", "n")) < listed.index(("q", "z"))


@pytest.mark.parametrize("value", [-80, 0])
def test_unrelated_faults_do_not_decide_whether_a_pair_is_listed(font, value):
    def is_listed():
        return entry("T", "o") in [finding.entry for finding in findings(font)]

    font.kerning[entry("T", "o")] = value
    alone = is_listed()
    font.kerning.update({entry(*pair): wrong for pair, wrong in UNRELATED.items()})
    assert is_listed() == alone == (value == 0)


def test_a_long_list_is_cut_and_says_so(font, tmp_path):
    pairs = list(zip("bcdfghjkmpqsxzBCDEGHJKMNOQRSU", "ameosnhlbudirkNODUHEMRBSCGKIQ", strict=True))
    pairs += zip("aeilnortuvwyAFILPTVW", "rlgtcpidsnehUEGIRHIU", strict=True)
    font.kerning.update({pair: (90, -70, 260)[place % 3] for place, pair in enumerate(pairs)})
    path = saved(font, tmp_path / "Font.ufo")
    [master] = kernlint.check(path).fonts
    assert len(master.findings) == 20 and master.more > 0 and f"{master.more} more worth a look" in run(path).stdout
    run("accept", path, "--all")
    assert findings(path) == []


def test_an_entry_is_surer_when_the_other_master_has_the_expected_value(font, tmp_path):
    def confidence(path):
        return on_entry(kernlint.check(path, select=["too-loose"], top=3).fonts[0].findings, "T", "o").confidence

    font.kerning[entry("T", "o")] = -40
    differing = confidence(family(tmp_path / "differing", {400: font, 700: sound_font()}))
    assert differing > confidence(family(tmp_path / "copied", {400: font, 700: deepcopy(font)}))

from copy import deepcopy

from helpers import entry, family, sound_font

from kernlint.checking.review import Review
from kernlint.config.options import Options
from kernlint.findings import Finding
from kernlint.formats.opening import open_family
from kernlint.rank.causes import root_causes
from kernlint.rank.ranking import Candidate, shortlist


def candidate(name, worth, exposure=1, glyph=None, confidence=0.5):
    return Candidate(Finding(rule="", confidence=confidence, message=name, glyph=glyph), worth, exposure=exposure)


def listed(plain_slips, *others):
    candidates = [*(candidate("plain", 6) for _ in range(plain_slips)), *others]
    return [finding.message for finding in shortlist(candidates, None)][plain_slips:]


def test_a_doubtful_entry_is_listed_only_among_several_plain_slips():
    assert listed(2, candidate("doubtful", -1)) == []
    assert listed(6, candidate("doubtful", -1)) == ["doubtful"]


def test_plain_slips_say_nothing_of_other_kinds_of_finding_or_of_the_unlikely():
    others = (
        candidate("margin", -1, glyph="n"),
        candidate("never kerned", -1, exposure=0),
        candidate("unlikely", -1, confidence=0.02),
    )
    assert listed(10, *others) == []


def test_a_slip_stays_one_when_another_rule_words_it():
    def on_entry(rule, worth, exposure):
        finding = Finding(rule=rule, confidence=1, message="", entry=("T", "o"), current=0, suggested=-80)
        return Candidate(finding, worth, exposure=exposure)

    [cause] = root_causes([on_entry("master-outlier", 5, 0), on_entry("too-loose", 4, 1)])
    assert (cause.finding.rule, cause.worth, cause.exposure) == ("master-outlier", 5, 1)


def test_an_entry_is_worth_more_when_the_other_master_has_the_expected_value(font, tmp_path):
    def worth(path):
        opened = open_family(path)
        [found] = Review(opened, opened.members[0], Options(select=("too-loose",), top=1)).candidates
        assert found.finding.entry == entry("T", "o")
        return found.worth

    font.kerning[entry("T", "o")] = -30
    differing = worth(family(tmp_path / "differing", {400: font, 700: sound_font()}))
    copied = worth(family(tmp_path / "copied", {400: font, 700: deepcopy(font)}))
    assert differing > worth(tmp_path / "copied" / "Family-400.ufo") > copied

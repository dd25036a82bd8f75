from kernlint.findings import Finding
from kernlint.ranking import Candidate, shortlist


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

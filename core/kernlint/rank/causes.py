"""Keeps one finding for each cause: a wrong group or margin takes the place of the bad pairs that it explains."""

from collections.abc import Iterable
from dataclasses import replace

from kernlint.findings import Finding, Pair, Severity
from kernlint.rank.ranking import WORTH_LISTING, Candidate

# Of two findings on one entry, the earlier rule here says more about why.
TELLING_ORDER = ("tabular-kerning", "collision", "master-outlier", "asymmetric-pair", "too-loose", "too-tight")
MARGIN_SLACK = 1.6  # a pair that is off by more than this times the margin's error has a fault of its own


def root_causes(candidates: Iterable[Candidate]) -> list[Candidate]:
    ranked = sorted(candidates, key=lambda candidate: -candidate.worth)
    roots = [c.finding for c in ranked if c.finding.glyph and c.worth >= WORTH_LISTING]
    on_entries: dict[object, Candidate] = {}
    kept = []
    for candidate in ranked:
        finding = candidate.finding
        if finding.rule not in TELLING_ORDER:
            if not any(_outranks(root, finding) for root in roots):
                kept.append(candidate)
        elif not any(_explains(root, finding) for root in roots):
            key = finding.entry, finding.rtl
            best = on_entries.setdefault(key, candidate)
            if candidate.exposure > best.exposure:
                on_entries[key] = best = replace(best, exposure=candidate.exposure)
            says_more = TELLING_ORDER.index(finding.rule) < TELLING_ORDER.index(best.finding.rule)
            if says_more and finding.shift * best.finding.shift > 0:
                confidence = max(finding.confidence, best.finding.confidence)
                on_entries[key] = replace(best, finding=replace(finding, confidence=confidence))
            elif best is not candidate and (finding.subject or finding.severity is Severity.ERROR):
                kept.append(candidate)  # it speaks of more than this entry
    return kept + _without_echoes(list(on_entries.values()))


def _without_echoes(ranked: list[Candidate]) -> list[Candidate]:
    """Two like pairs that disagree each make the other look wrong. Only the more suspect one is a fault."""
    moves: dict[Pair, float] = {}
    kept = []
    for candidate in ranked:
        finding = candidate.finding
        witnesses = [moves.get((first, second), 0) for first, second, _ in finding.evidence[:1]]
        if finding.severity is Severity.ERROR or not any(move * finding.shift < 0 for move in witnesses):
            kept.append(candidate)
            moves |= dict.fromkeys(finding.pairs, finding.shift)
    return kept


def _outranks(root: Finding, finding: Finding) -> bool:
    """A fault in the groups' structure is why the glyph seems to be in the wrong one."""
    same_side = root.side == finding.side and finding.glyph in (root.glyph, *root.companions)
    return (
        same_side and root.rule in ("two-groups", "groups-differ") and finding.rule in ("wrong-group", "missing-group")
    )


def _explains(root: Finding, finding: Finding) -> bool:
    position = int((root.side == "right") == finding.rtl)
    glyphs = {root.glyph, *root.companions}
    if root.rule == "sidebearing":
        on_side = finding.pairs[0][position] in glyphs and finding.rule != "tabular-kerning"
        return on_side and 0 < finding.shift / root.shift <= MARGIN_SLACK and finding.severity is not Severity.ERROR
    on_side = all(pair[position] in glyphs for pair in finding.pairs)
    return (
        on_side
        and finding.severity is not Severity.ERROR
        and (finding.rule != "collision" or root.rule == "wrong-group")
    )

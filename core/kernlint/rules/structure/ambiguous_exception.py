from collections.abc import Iterator

from kernlint.analysis.evidence import Evidence, Reach, Suspect
from kernlint.analysis.inspection import Inspection
from kernlint.findings import MAX_PAIRS, Change, Concern, Fault
from kernlint.font.direction import FIRST, SECOND, Pair
from kernlint.font.kerning import Kerning, is_group
from kernlint.rules.rule import Rule
from kernlint.wording import count, entry_label, units

RAREST_SHARE = 1e-7  # the clash is a fact, however seldom it is seen


def check(inspection: Inspection) -> Iterator[Evidence]:
    for rtl, kerning in inspection.master.edited_tables:
        roles = inspection.font.roles
        if rivals := {pair: value for pair, value in _rivals(kerning) if all(name in roles for name in pair)}:
            yield _evidence(inspection, kerning, rivals, rtl)


def _evidence(inspection: Inspection, kerning: Kerning, rivals: dict[Pair, float], rtl: bool) -> Evidence:
    shares = dict(zip(rivals, inspection.usage.shares_of(list(rivals), guess=True).tolist(), strict=True))
    pairs = sorted(rivals, key=lambda pair: -abs(rivals[pair] - kerning.value(*pair)) * (shares[pair] + 1e-15) ** 0.2)
    pair, current = pairs[0], kerning.value(*pairs[0])
    fault = Fault(
        pairs=tuple(pairs[:MAX_PAIRS]),
        entry=pair,
        current=current,
        suggested=current,
        pair_count=len(pairs),
        rtl=rtl,
        changes=tuple(Change(pair, kerning.value(*pair)) for pair in pairs),
        subject="all",
    )
    winner, loser = kerning.entry_to_edit(*pair), (kerning.key(pair[FIRST], FIRST), pair[SECOND])
    detail = (
        f"{entry_label(winner)} gives {units(current)} and wins over {entry_label(loser)} with {units(rivals[pair])}"
    )
    detail += f"; {count(len(pairs) - 1, 'more pair')} likewise" if len(pairs) > 1 else ""
    suspect = Suspect(fault, f"two exceptions claim {inspection.labels.run(pair)}", detail, Reach.of(pairs))
    size = abs(rivals[pair] - current) / inspection.master.units_per_em
    return Evidence("ambiguous exception", {}, [size], [max(sum(shares.values()), RAREST_SHARE)], lambda _: suspect)


def _rivals(kerning: Kerning) -> Iterator[tuple[Pair, float]]:
    """Pairs with both kinds of half exception and no entry of their own, and the value that loses."""
    by_groups: dict[Pair, list[tuple[str, float]]] = {}
    for (first, second), value in kerning.entries.items():
        if is_group(first) and second in kerning.group_of[SECOND]:
            by_groups.setdefault((first, kerning.key(second, SECOND)), []).append((second, value))
    for (first, group), value in kerning.entries.items():
        if is_group(group) and first in kerning.group_of[FIRST]:
            for second, rival in by_groups.get((kerning.key(first, FIRST), group), ()):
                if rival != value and (first, second) not in kerning.entries:
                    yield (first, second), rival


RULE = Rule(
    name="ambiguous-exception",
    concern=Concern.ENTRY,
    summary="A glyph-to-group and a group-to-glyph exception give one pair different values.",
    rationale="""
        The glyph-to-group entry wins, so an exception that was made for the second glyph silently fails for this pair.
        Some compilers resolve it the other way.
    """,
    false_alarms="The value that wins may be the one that was wanted.",
    fix="Add a glyph-to-glyph entry with the value that the pair should have.",
    check=check,
)

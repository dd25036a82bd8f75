from collections.abc import Iterator

from kernlint.analysis.inspection import Inspection
from kernlint.findings import MAX_PAIRS, Change, Finding
from kernlint.font.kerning import FIRST, SECOND, Kerning, Pair, is_group
from kernlint.rank.ranking import RARE_SHARE, Candidate
from kernlint.rules.rule import Rule
from kernlint.wording import count, entry_label, units

LOGIT = 1.7  # the clash is certain; that the wrong value wins is not


def check(inspection: Inspection) -> Iterator[Candidate]:
    for rtl, kerning in inspection.edited_kernings:
        rivals = {
            pair: value for pair, value in _rivals(kerning) if all(name in inspection.font.roles for name in pair)
        }
        if not rivals:
            continue
        firsts, seconds = (list(dict.fromkeys(pair[position] for pair in rivals)) for position in (FIRST, SECOND))
        table, rows, columns = inspection.audience.likely_shares(firsts, seconds), _numbered(firsts), _numbered(seconds)
        shares = {pair: float(table[rows[pair[FIRST]], columns[pair[SECOND]]]) for pair in rivals}
        pairs = sorted(
            rivals, key=lambda pair: -abs(rivals[pair] - kerning.value(*pair)) * (shares[pair] + 1e-15) ** 0.2
        )
        pair, current = pairs[0], kerning.value(*pairs[0])
        loser = kerning.key(pair[FIRST], FIRST), pair[SECOND]
        message = f"two exceptions claim {inspection.labels(pair)}: {entry_label(kerning.entry_to_edit(*pair))} gives "
        message += f"{units(current)} and wins over {entry_label(loser)} with {units(rivals[pair])}"
        finding = Finding(
            rule=RULE.name,
            confidence=0,
            message=message + (f"; {count(len(pairs) - 1, 'more pair')} likewise" if len(pairs) > 1 else ""),
            pairs=tuple(pairs[:MAX_PAIRS]),
            entry=pair,
            current=current,
            suggested=current,
            pair_count=len(pairs),
            rtl=rtl,
            changes=tuple(Change(pair, kerning.value(*pair)) for pair in pairs),
            subject="all",
        )
        yield inspection.candidate(finding, LOGIT, rivals[pair] - current, max(sum(shares.values()), RARE_SHARE))


def _numbered(names: list[str]) -> dict[str, int]:
    return {name: number for number, name in enumerate(names)}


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
    summary="A glyph-to-group and a group-to-glyph exception give one pair different values.",
    rationale="""
        The glyph-to-group entry wins, so an exception that was made for the second glyph silently fails for this pair.
        Some compilers resolve it the other way.
    """,
    false_alarms="The value that wins may be the one that was wanted.",
    fix="Add a glyph-to-glyph entry with the value that the pair should have.",
    check=check,
)

"""Words a proposal as a finding."""

from collections.abc import Iterator

import numpy as np

from kernlint.analysis.evidence import Reach, Suspect
from kernlint.findings import Change, Concern, Fault, Finding
from kernlint.font.direction import FIRST, SECOND, Regrouping, facing_side
from kernlint.font.kerning import GROUP_PREFIXES, Kerning
from kernlint.propose.unfinished import Unfinished
from kernlint.wording import count, entry_label, key_label, units

PAIRS_SHOWN = 6


def group_finding(unfinished: Unfinished, group: str, members: list[str], rtl: bool) -> Finding:
    position = FIRST if group.startswith(GROUP_PREFIXES[FIRST]) else SECOND
    side, moves = facing_side(position, rtl), tuple(Regrouping(name, position, rtl, group) for name in members)
    entries = sum(len(partners.get(group, ())) for partners in unfinished.master.kerning_for(rtl).partners)
    inherited = f", to be kerned by its {count(entries, 'entry', 'entries')}" if entries else ""
    fault = Fault(glyph=members[0], side=side, group=group, companions=tuple(members[1:]), regroupings=moves, rtl=rtl)
    detail = f"the {side} sides of {', '.join(map(unfinished.labels.glyph, members))}{inherited}"
    return unfinished.proposal(Suspect(fault, key_label(group), detail), "proposed-group", Concern.GROUP, 1)


def entry_finding(
    unfinished: Unfinished, kerning: Kerning, changes: list[Change], confidence: float, rtl: bool
) -> Iterator[Finding]:
    (entry, value), font = changes[0], unfinished.font
    firsts, seconds = ([name for name in kerning.members(key) if name in font.profiles.index] for key in entry)
    shares = unfinished.audience.shares(firsts, seconds)
    plain_firsts, plain_seconds = ([name not in font.base_letters for name in names] for names in (firsts, seconds))
    plain = np.outer(plain_firsts, plain_seconds)
    order = np.argsort(-shares * (plain + 0.01), axis=None, kind="stable")[: 4 * PAIRS_SHOWN].tolist()
    pairs = [(firsts[at // len(seconds)], seconds[at % len(seconds)]) for at in order]
    pairs = [pair for pair in pairs if kerning.entry(*pair) == entry][:PAIRS_SHOWN] or pairs[:1]
    if pairs:
        others = ", ".join(f"{entry_label(change.entry)} {units(change.value)}" for change in changes[1:])
        exceptions = f", with {count(len(changes) - 1, 'exception')} ({others})" if others else ""
        fault = Fault(
            pairs=tuple(pairs),
            entry=entry,
            current=unfinished.master.kerning_for(rtl).value(*pairs[0]),
            suggested=value,
            pair_count=shares.size,
            rtl=rtl,
            changes=tuple(changes),
        )
        suspect = Suspect(fault, unfinished.labels.run(pairs[0]), f"{units(value)}{exceptions}", Reach(firsts, seconds))
        yield unfinished.proposal(suspect, "proposed-kerning", Concern.ENTRY, confidence)

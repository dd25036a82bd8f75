"""Pairs whose ink touches now and did not before, each laid to the change that brought it about."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from kernlint.analysis.contacts import CLEAR_MARGIN, find_contacts
from kernlint.analysis.touch import Touch
from kernlint.compare.cause import Cause
from kernlint.compare.changed_pairs import ChangedPairs
from kernlint.differences import Changed, Difference
from kernlint.findings import MAX_PAIRS
from kernlint.font.direction import FIRST, POSITIONS, SECOND, Pair, facing_side, position_of
from kernlint.wording import some

MOST_CONFIRMED = 400


def with_contacts(changed: ChangedPairs, causes: Sequence[Cause]) -> list[Difference]:
    """What none of the causes explains comes of a new drawing, and gets a row for each glyph."""
    shares = _new_contacts(changed)
    owners = _owners(changed, causes, list(shares)) if shares else {}
    own: dict[int | None, list[Pair]] = {}
    for pair in shares:
        own.setdefault(owners.get(pair), []).append(pair)
    differences = [_touching(changed, x.difference, own.get(at, [])) for at, x in enumerate(causes)]
    left = own.get(None, [])
    while left:
        position = max(POSITIONS, key=lambda p: sum(pair[p] == left[0][p] for pair in left))
        taken = [pair for pair in left if pair[position] == left[0][position]]
        differences.append(_redrawn(changed, taken, position, sum(map(shares.__getitem__, taken))))
        left = [pair for pair in left if pair not in taken]
    return differences


def _new_contacts(changed: ChangedPairs) -> dict[Pair, float]:
    """With their shares of text, the most noticed first."""
    versions, rtl = changed.versions, changed.rtl
    old, new = versions.old, versions.new
    if rtl not in new.font.directions:
        return {}
    contacts, now, then = find_contacts(new, rtl), Touch(new, rtl), Touch(old, rtl)
    overlapping = np.flatnonzero((contacts.overlaps > 0) & (contacts.shares > 0))
    noise = (2 if versions.rounds else 0.5) / new.font.frame.cap_height
    closer = []
    for at in overlapping[np.argsort(-contacts.prominence[overlapping], kind="stable")].tolist():
        first, second = (versions.old_names.get(name, "") for name in contacts.pair(at))
        if first in old.font.profiles.index and second in old.font.profiles.index:
            gap = (old.font.facing([first], FIRST, rtl) + old.font.facing([second], SECOND, rtl)).min()
            gap += changed.old_kerning.value(first, second) / old.font.frame.cap_height
            closer += [(at, (first, second))] if gap + contacts.overlaps[at] > noise else []
    return {
        contacts.pair(at): float(contacts.shares[at])
        for at, was in closer[:MOST_CONFIRMED]
        if now.is_near(contacts.pair(at), 0) and not then.is_near(was, noise)
    }


def _owners(changed: ChangedPairs, causes: Sequence[Cause], pairs: list[Pair]) -> dict[Pair, int]:
    """Tighter kerning is blamed before a tighter margin."""
    owners: dict[Pair, int] = {}
    cause_of = np.zeros(len(changed.firsts), int)
    for at, cause in enumerate(causes):
        cause_of[cause.places] = at
        margin = cause.difference
        if margin.kind is Changed.MARGIN and margin.side and (margin.after or 0) < (margin.before or 0):
            position, glyphs = position_of(margin.side, changed.rtl), {margin.glyph, *margin.companions}
            owners |= {pair: at for pair in pairs if pair[position] in glyphs}
    touching = np.logical_and(*(changed.with_glyphs([pair[p] for pair in pairs], p) for p in POSITIONS))
    tighter = np.flatnonzero(touching & (changed.after < changed.before)).tolist()
    return owners | {changed.pair(place): int(cause_of[place]) for place in tighter}


def _touching(changed: ChangedPairs, difference: Difference, pairs: list[Pair]) -> Difference:
    if not pairs:
        return difference
    message = f"{difference.message}; {some(list(map(changed.versions.new.labels.run, pairs)), 3)} now touch"
    return replace(difference, message=message, contacts=tuple(pairs[:MAX_PAIRS]))


def _redrawn(changed: ChangedPairs, pairs: list[Pair], position: int, share: float) -> Difference:
    versions, lead = changed.versions, pairs[0]
    word, labels = versions.example(lead), [versions.new.labels.run(pair) for pair in pairs]
    message = f"{labels[0]} now touch" + (f", in {word}" if word else "") + ", since an outline changed"
    return Difference(
        kind=Changed.CONTACT,
        message=message + (f"; also {some(labels[1:], 3)}" if len(pairs) > 1 else ""),
        pairs=tuple(pairs[:MAX_PAIRS]),
        pair_count=len(pairs),
        glyph=lead[position] if len(pairs) > 1 else None,
        side=facing_side(position, changed.rtl) if len(pairs) > 1 else None,
        before=versions.old_kerning(lead[:1], lead[1:], changed.rtl).item(),
        after=changed.new_kerning.value(*lead),
        contacts=tuple(pairs[:MAX_PAIRS]),
        rtl=changed.rtl,
        word=word,
        weight=float(versions.weight(CLEAR_MARGIN * versions.new.font.frame.cap_height, share)),
    )

"""A change as it is first found, before its contacts and what kernlint expects are known."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kernlint.arrays import Ints
from kernlint.compare.changed_pairs import ChangedPairs
from kernlint.differences import Changed, Difference
from kernlint.font.direction import Side
from kernlint.wording import count, units


@dataclass(frozen=True)
class Cause:
    difference: Difference
    places: Ints
    """Among the changed pairs of its direction."""


def kerning_cause(
    changed: ChangedPairs,
    places: Ints,
    kind: Changed = Changed.KERNING,
    problem: str = "",
    glyphs: Sequence[str] = (),
    side: Side | None = None,
) -> Cause:
    """Its message reads `problem: T o went from -90 to 0, in Toronto; 40 more pairs changed with it`."""
    versions, pairs = changed.versions, changed.leading_pairs(places)
    before, after = (round(float(values[places[0]]), 1) for values in (changed.before, changed.after))
    word, lead = versions.example(pairs[0]), versions.new.labels.run(pairs[0])
    message = f"{problem}: " if problem else ""
    message += f"{lead} went from {units(before)} to {units(after)}" + (f", in {word}" if word else "")
    message += f"; {count(len(places) - 1, 'more pair')} changed with it" if len(places) > 1 else ""
    shares = changed.shares[places] + 1e-12
    size = np.abs(changed.after[places] - changed.before[places]) @ shares / shares.sum()
    difference = Difference(
        kind=kind if changed.after[places].any() else Changed.LOST_KERNING,
        message=message,
        pairs=pairs,
        pair_count=len(places),
        glyph=glyphs[0] if glyphs else None,
        side=side,
        companions=tuple(glyphs[1:]),
        before=before,
        after=after,
        rtl=changed.rtl,
        word=word,
        weight=float(versions.weight(size, shares.sum())),
    )
    return Cause(difference, places)

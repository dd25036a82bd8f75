"""Margins that moved, and whether kerning takes the move back."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from kernlint.analysis.margins import margin_pairs
from kernlint.analysis.survey import Survey
from kernlint.arrays import Floats
from kernlint.compare.cause import Cause
from kernlint.compare.changed_pairs import ChangedPairs
from kernlint.compare.versions import Versions
from kernlint.differences import Changed, Difference
from kernlint.font.direction import FIRST, SIDES, Pair, Side, position_of
from kernlint.font.roles import Kind
from kernlint.wording import count, some, units

ROUNDED_AWAY = 0.002  # of the em: what converting curves and rounding can do to a margin
FEWEST_TRACKED = 6  # letters whose margins moved alike
NEARLY_ALL = 0.9  # of a side's use in text


class Moved(NamedTuple):
    glyphs: list[str]
    """The most used first."""
    side: Side
    before: float
    after: float


def margin_causes(versions: Versions, changed: Sequence[ChangedPairs]) -> Iterator[Cause]:
    """`changed` has the pairs of each direction."""
    for moved in _moved(versions):
        pairs, _, rtl = margin_pairs(versions.new, moved.glyphs[0], moved.side)
        has_partners = moved.glyphs[0] in versions.new.font.profiles.index and versions.new.usage.is_plausible(
            moved.glyphs[0]
        )
        yield _cause(changed[rtl], moved, pairs if has_partners else ())


def _moved(versions: Versions) -> Iterator[Moved]:
    font, usage = versions.new.font, versions.new.usage
    names = [name for name in versions.old_names if font.roles[name].kind is not Kind.MARK]
    names.sort(key=lambda name: (name in font.base_letters, -usage.glyph_share(name, FIRST)))
    before, after = _margins(versions.old, versions.as_it_was(names)) * versions.scale, _margins(versions.new, names)
    least = max(ROUNDED_AWAY * font.master.units_per_em, 1.5) if versions.rounds else 0.75
    for side, old, new in zip(SIDES, before, after, strict=True):
        alike: dict[int, dict[str, list[int]]] = {}
        for at in np.flatnonzero(np.abs(new - old) >= least).tolist():
            letters = alike.setdefault(round(new[at] - old[at]), {})
            letters.setdefault(_letter(versions.new, names[at]), []).append(at)
        for letters in alike.values():
            everything = sorted(at for own in letters.values() for at in own)
            for places in [everything] if len(letters) >= FEWEST_TRACKED else letters.values():
                yield Moved([names[at] for at in places], side, round(old[places[0]]), round(new[places[0]]))


def _margins(survey: Survey, names: list[str]) -> Floats:
    """The right and the left ones. A glyph without an outline has its whole width on the right."""
    edges, owners = survey.font.outlines.all_edges(names)
    inked, starts = np.unique(owners, return_index=True)
    left, right = np.zeros((2, len(names)))
    left[inked], right[inked] = (extreme.reduceat(edges[:, 0, 0], starts) for extreme in (np.minimum, np.maximum))
    return np.array([[survey.master.glyphs[name].advance for name in names] - right, left])


def _letter(survey: Survey, name: str) -> str:
    """The glyph whose margins this one's go with."""
    giver = survey.master.width_giver(name, survey.font.outlines.components(name))
    name = giver or name
    return survey.font.base_letters.get(name, name)


def _cause(changed: ChangedPairs, moved: Moved, pairs: tuple[Pair, ...]) -> Cause:
    versions, (glyph, *companions), shift = changed.versions, moved.glyphs, moved.after - moved.before
    position, labels = position_of(moved.side, changed.rtl), versions.new.labels
    taken_back = np.abs(changed.after - changed.before + shift) <= 1
    own = changed.with_glyphs(moved.glyphs, position)
    is_deliberate = changed.shares[own & taken_back].sum() >= changed.shares[own].sum() / 2
    places = changed.explain(own & taken_back & is_deliberate)
    pairs = tuple(pair for pair in pairs if all(name in versions.old_names for name in pair))
    word = versions.example(pairs[0]) if pairs else None

    measure = f"the {moved.side} margin" if len(versions.new.font.outlines.edges(glyph)) else "the width"
    message = f"{measure} of {labels.glyph(glyph)} went from {units(moved.before)} to {units(moved.after)}"
    message += f", in {word}" if word else ""
    message += f"; {some(list(map(labels.glyph, companions)))} moved with it" if companions else ""
    share = sum(versions.new.usage.glyph_share(name, position) for name in moved.glyphs)
    difference = Difference(
        kind=Changed.MARGIN,
        message=message,
        pairs=pairs,
        glyph=glyph,
        side=moved.side,
        companions=tuple(companions),
        before=moved.before,
        after=moved.after,
        rtl=changed.rtl,
        word=word,
        weight=float(versions.weight(shift, share)),
    )
    if len(places):
        left = max(1 - changed.shares[places].sum() / max(share, 1e-12), 0.01)
        others = "" if left < 1 - NEARLY_ALL else ", and its other pairs moved"
        message += (
            f"; its kerning is compensated, so {count(len(places), 'pair looks', 'pairs look')} as before{others}"
        )
        difference = replace(difference, message=message, compensated=True, weight=difference.weight * float(left))
    return Cause(difference, places)

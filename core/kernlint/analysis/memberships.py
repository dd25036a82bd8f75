"""The glyphs that the group model would move, gathered by the move that they need."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from kernlint.analysis.survey import Survey
from kernlint.arrays import Floats, sigmoid
from kernlint.font.direction import POSITIONS
from kernlint.predict.memberships import Memberships
from kernlint.predict.moves import NOTICEABLE, Moves, find_moves

MOST_WEIGHED = 200
LIKELY_COMPANION = 0.3  # or half as likely as the glyph that leads
USE_IN_DOUBT = 0.16  # among glyphs that need one move, what the commoner gains for each factor of e


class MisplacedGlyph(NamedTuple):
    """Arrays have an item for each of the memberships' partners."""

    glyph: int
    twin: int
    logit: float
    values: Floats
    wanted: Floats
    changes: Floats
    """In ems; 0 where the move would not show in text."""
    shares: Floats


@dataclass(frozen=True)
class MisplacedGlyphs:
    """Glyphs that need the same move. The one most worth a look leads."""

    sides: Memberships
    lead: MisplacedGlyph
    companions: list[MisplacedGlyph]

    @property
    def is_grouped(self) -> bool:
        return bool(self.sides.grouped[self.lead.glyph])


def find_misplaced(survey: Survey) -> list[MisplacedGlyphs]:
    found: list[MisplacedGlyphs] = []
    for rtl in () if survey.font.monospaced else survey.font.directions:
        kerning = survey.master.kerning_for(rtl)
        for position in POSITIONS if kerning.entries else ():
            sides = Memberships(survey.font, survey.usage, kerning, position, rtl)
            if moves := find_moves(survey.predictions.models, sides):
                found += _by_move(sides, _misplaced(survey, sides, moves))
    return found


def _misplaced(survey: Survey, sides: Memberships, moves: Moves) -> Iterator[MisplacedGlyph]:
    """The most doubted first."""
    (choices,) = survey.predictions.models.groups(*moves.inputs)
    logits, best = np.logaddexp.reduce(choices, axis=1), (np.arange(len(choices)), choices.argmax(axis=1))
    names, wanted, twins = [sides.glyphs[glyph] for glyph in moves.glyphs], moves.wanted[best], moves.twins[best]
    shares = sides.by_glyph(survey.usage.likely_shares(*sides.with_partners(names)))
    changes = np.abs(wanted - moves.values) / survey.master.units_per_em
    changes *= (changes >= NOTICEABLE) & (shares > 0)
    shares *= changes > 0
    doubts = np.minimum(logits, 4) + USE_IN_DOUBT * np.log(shares.sum(axis=1) + 1e-12)
    order = np.argsort(-doubts, kind="stable")
    for row in order[changes.any(axis=1)[order]][:MOST_WEIGHED].tolist():
        arrays = moves.values[row], wanted[row], changes[row], shares[row]
        yield MisplacedGlyph(int(moves.glyphs[row]), int(twins[row]), float(logits[row]), *arrays)


def _by_move(sides: Memberships, glyphs: Iterator[MisplacedGlyph]) -> Iterator[MisplacedGlyphs]:
    together: dict[object, list[MisplacedGlyph]] = {}
    for each in glyphs:
        home = sides.keys[each.glyph] if sides.grouped[each.glyph] else None
        together.setdefault((home, sides.keys[each.twin]), []).append(each)
    for lead, *others in together.values():
        least = min(float(sigmoid(lead.logit)) / 2, LIKELY_COMPANION)
        yield MisplacedGlyphs(sides, lead, [each for each in others if sigmoid(each.logit) > least])

"""Turns the causes in shaped words into evidence, and words them."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from kernlint.analysis.evidence import Evidence, Signs, Suspect
from kernlint.analysis.words.causes import MOSTLY_WRONG, Blame, Cause, Faults, subject_of
from kernlint.analysis.words.meetings import Relation
from kernlint.findings import MAX_PAIRS, AnchorMove, Change, Fault
from kernlint.font.direction import Pair
from kernlint.font.roles import is_rtl
from kernlint.language.words import NO_LANGUAGE, OWN_TEXT
from kernlint.rules.words.anchor_remedy import clearing_move, usual_name
from kernlint.rules.words.kerning_remedy import parting_kerning
from kernlint.wording import count, some, units

ANCHORS = (Blame.TOP_ANCHOR, Blame.BOTTOM_ANCHOR)
PLAIN_SIZE = 0.02  # of the em
ADVICE = {
    Blame.MARK: "check the anchor of {glyph}, or draw a smaller form of it",
    Blame.LEFT_SIDE: "give {glyph} more room on its left, or use a contextual form or contextual kerning",
    Blame.RIGHT_SIDE: "give {glyph} more room on its right, or use a contextual form or contextual kerning",
    Blame.NO_ANCHOR: "give {glyph} the anchor that these marks attach to",
    Blame.NO_MARK_ANCHOR: "give {glyph} an anchor to attach by",
    **dict.fromkeys(ANCHORS, "move the marks of {glyph} in this context, or use a form with more room"),
}


class Remedy(NamedTuple):
    kerning: dict[Pair, float]
    anchor: AnchorMove | None


NO_REMEDY = Remedy({}, None)


def cause_evidence(kind: str, causes: Sequence[Cause]) -> Evidence:
    leads = [cause.examples() for cause in causes]
    sizes = np.array([each.sizes[0] for each in leads])
    signs: Signs = {
        "depth": np.log(sizes / PLAIN_SIZE).clip(max=2),
        "near miss": [not each.touch[0] and each.sizes[0] < PLAIN_SIZE for each in leads],
        "at a join": [each.are_meant[0] for each in leads],
        "in a syllable": [each.relations[0] == Relation.IN_SYLLABLE for each in leads],
        "in a rare language": [cause.shares.keys() - {OWN_TEXT} == {NO_LANGUAGE} for cause in causes],
        "most of its uses": [cause.rate for cause in causes],
    }
    shares = [cause.words.setting.shares[cause.listed.firsts].sum() for cause in causes]
    in_own_text = np.array([OWN_TEXT in cause.shares for cause in causes], bool)
    return Evidence(kind, signs, sizes, shares, lambda at: _draft(causes[at]), in_own_text)


def _draft(cause: Cause) -> Suspect:
    return replace(_worded(cause, NO_REMEDY), completed=lambda: _worded(cause, _remedy(cause)))


def _remedy(cause: Cause) -> Remedy:
    if cause.is_unattached:
        return NO_REMEDY
    if kerning := parting_kerning(cause, _is_rtl(cause)):
        return Remedy(kerning, None)
    return Remedy({}, clearing_move(cause) if cause.blame in ANCHORS else None)


def _is_rtl(cause: Cause) -> bool:
    setting = cause.words.setting
    return is_rtl(setting.lists[setting.sources[cause.listed.firsts[0]]].script)


def _worded(cause: Cause, remedy: Remedy, languages: Collection[str] = ()) -> Suspect:
    words, examples = cause.words, cause.examples(languages)
    setting, labels, name = words.setting, words.survey.labels, words.names[cause.glyph]
    glyphs = (setting.glyphs[places].tolist() for places in (examples.firsts, examples.seconds))
    pairs = [(words.names[first], words.names[second]) for first, second in zip(*glyphs, strict=True)]
    code, word = (
        setting.lists[setting.sources[examples.firsts[0]]].language,
        setting.words_at(examples.firsts[0], examples.seconds[0]),
    )
    fault = Fault(
        pairs=tuple(pairs[:MAX_PAIRS]),
        pair_count=len(pairs),
        rtl=_is_rtl(cause),
        glyph=name if cause.blame in ANCHORS or cause.is_unattached or cause.rate >= MOSTLY_WRONG else None,
        subject=subject_of(name, cause.blame) + " in own text" * cause.only_in_own_text,
        language=None if code == NO_LANGUAGE else code,
    )
    problem = _problem(cause, examples, pairs, remedy.anchor)
    fault, detail = _with_remedy(cause, fault, remedy)
    return Suspect(
        fault,
        f"{problem}, in {word}",
        detail,
        is_pressing=OWN_TEXT in cause.shares and bool(cause.examples([OWN_TEXT]).touch[0] or cause.only_in_own_text),
        also=f"also {some(list(map(labels.run, pairs[1:])), 3)}" if len(pairs) > 1 else "",
        word=word,
        shares=cause.shares,
        reworded=partial(_worded, cause, remedy),
    )


def _problem(cause: Cause, examples: Faults, pairs: list[Pair], move: AnchorMove | None) -> str:
    labels = cause.words.survey.labels
    glyph, (first, second) = labels.glyph(cause.words.names[cause.glyph]), map(labels.glyph, pairs[0])
    if cause.blame is Blame.NO_MARK_ANCHOR:
        return f"{glyph} is not attached to its letters"
    if cause.blame is Blame.NO_ANCHOR:
        return f"marks are not attached to {glyph}"
    contact = f"{first} and {second} {_verb(cause, examples)}"
    if cause.blame in ANCHORS and cause.rate >= MOSTLY_WRONG:
        fault = f"sits too {_direction(move.x, move.y, ('far left', 'far right', 'low', 'high'))}" if move else "is off"
        return f"the {move.name if move else usual_name(cause)} anchor of {glyph} {fault}: {contact}"
    if cause.blame in (Blame.LEFT_SIDE, Blame.RIGHT_SIDE) and cause.rate >= MOSTLY_WRONG and len(pairs) > 2:
        return f"{glyph} runs into most neighbours on its {cause.blame.name.partition('_')[0].lower()}: {contact}"
    return contact


def _verb(cause: Cause, examples: Faults) -> str:
    if examples.are_meant[0]:
        return "overlap far more than their likes"
    setting, drawings, first, second = (
        cause.words.setting,
        cause.words.drawings,
        examples.firsts[0],
        examples.seconds[0],
    )
    one, other = (drawings.ink(setting.glyphs[at]) for at in (first, second))
    crosses = one.is_within(other, setting.x[second] - setting.x[first], 0, setting.y[second] - setting.y[first])
    return "collide" if crosses or examples.sizes[0] > PLAIN_SIZE else "nearly touch"


def _direction(x: float, y: float, names: tuple[str, ...]) -> str:
    """`names` are for a move that is mostly to the right, to the left, up and down."""
    return names[x < 0] if abs(x) > abs(y) else names[2 + (y < 0)]


def _with_remedy(cause: Cause, fault: Fault, remedy: Remedy) -> tuple[Fault, str]:
    survey = cause.words.survey
    glyph = survey.labels.glyph(cause.words.names[cause.glyph])
    # An id from the designer's own text is unknown to `fix`, which has no text.
    by_hand = "make the change by hand" if cause.only_in_own_text else None
    if move := remedy.anchor:
        steps = [
            f"{abs(x or y)} {_direction(x, y, ('right', 'left', 'up', 'down'))}"
            for x, y in ((move.x, 0), (0, move.y))
            if x or y
        ]
        detail = f"moving the {move.name} anchor of {glyph} {' and '.join(steps)} clears it"
        if not move.is_own and not survey.master.compiled:
            by_hand = "that anchor is set in a component or in feature code, so move it there"
        return replace(fault, anchor=move, by_hand=by_hand), detail
    if not remedy.kerning:
        return replace(fault, by_hand=ADVICE[cause.blame].format(glyph=glyph)), ""
    (pair, value), changes = next(iter(remedy.kerning.items())), tuple(Change(*x) for x in remedy.kerning.items())
    current = survey.master.kerning_for(fault.rtl).value(*pair)
    detail = f"kerning {survey.labels.run(pair)} at {units(value)}, not {units(current)}, "
    detail += f"and {count(len(changes) - 1, 'more pair')} likewise, clears it" if len(changes) > 1 else "clears it"
    return replace(fault, entry=pair, current=current, suggested=value, changes=changes, by_hand=by_hand), detail

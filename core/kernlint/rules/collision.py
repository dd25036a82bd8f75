from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from kernlint.analysis.inspection import Inspection
from kernlint.arrays import Bools, Ints
from kernlint.config.ignoring import ignores_pair
from kernlint.findings import MAX_PAIRS, Change, Finding, Pair, Severity
from kernlint.font.kerning import FIRST
from kernlint.rank.ranking import WORTH_LISTING, Candidate, with_habit
from kernlint.rules.collision_across import collisions_across
from kernlint.rules.contacts import Contacts, find_contacts
from kernlint.rules.pair_values import LOOSER, pair_findings
from kernlint.rules.rule import Rule
from kernlint.rules.touch import Touch
from kernlint.wording import some, units

COMMON_SHARE = 2e-5
DEEP_OVERLAP = 0.04  # in cap heights
MOST_CONFIRMED = 24  # pairs of one finding
MOST_KIN, OTHER_PARTNERS = 7, 3
MOST_CAUSES = 12
HABIT_WEIGHT = 1.2  # a font that lets one accent collide lets many


def check(inspection: Inspection) -> Iterator[Candidate]:
    found: list[Candidate] = []
    for rtl in inspection.directions:
        contacts, touch = find_contacts(inspection, rtl), Touch(inspection, rtl)
        waiting, options = np.ones(len(contacts.firsts), bool), inspection.options
        if options.ignore_glyphs or options.ignore_groups or options.ignore_pairs:
            kerning = inspection.master.kerning_for(rtl)
            waiting[:] = [not ignores_pair(options, kerning, _pair(contacts, at)) for at in range(len(waiting))]
        yield from _overkerned_entries(inspection, contacts, touch, waiting, rtl)
        found += _by_glyph(inspection, contacts, touch, waiting, rtl)
        if not inspection.monospaced:
            found += collisions_across(inspection, contacts.glyphs, touch, rtl)
    yield from with_habit(found, HABIT_WEIGHT)


def _pair(contacts: Contacts, at: int) -> Pair:
    return contacts.glyphs[contacts.firsts[at]], contacts.glyphs[contacts.seconds[at]]


def _overkerned_entries(
    inspection: Inspection, contacts: Contacts, touch: Touch, waiting: Bools, rtl: bool
) -> Iterator[Candidate]:
    """An entry that the discriminator finds too tight is the cause of every contact among its pairs."""
    kerning, glyphs = inspection.master.kerning_for(rtl), np.array(contacts.glyphs)
    for candidate in pair_findings(inspection, LOOSER):
        finding = candidate.finding
        if finding.rtl != rtl or candidate.worth < WORTH_LISTING or finding.entry is None:
            continue
        firsts, seconds = (np.isin(glyphs, kerning.members(key)) for key in finding.entry)
        under = np.flatnonzero(firsts[contacts.firsts] & seconds[contacts.seconds]).tolist()
        under = [at for at in under if kerning.value(*_pair(contacts, at)) == finding.current]
        waiting[under] = False
        at = next((at for at in under if _pair(contacts, at) == finding.pairs[0]), None)
        if at is not None and touch.is_near(finding.pairs[0]):
            cleared = _cleared(inspection, contacts, touch, at, rtl)
            suggested = max(finding.suggested or 0, cleared)
            message = f"{_opening(inspection, touch, finding.pairs[0])}: {units(finding.current or 0)} now"
            finding = replace(
                finding,
                rule=RULE.name,
                severity=_severity(contacts, touch, at),
                message=f"{message}, about {suggested} expected",
                suggested=suggested,
                changes=tuple(Change(change.entry, suggested) for change in finding.changes),
            )
            yield replace(candidate, finding=finding)


def _by_glyph(
    inspection: Inspection, contacts: Contacts, touch: Touch, waiting: Bools, rtl: bool
) -> Iterator[Candidate]:
    """Again and again, the glyph whose side is in the most contacts takes them all."""
    weights, count = np.exp(contacts.merits), len(contacts.glyphs)
    places = contacts.firsts, contacts.seconds
    bases = [inspection.font.base_letters.get(name, name) for name in contacts.glyphs]
    _, plain = np.unique(bases, return_inverse=True)
    left, tries = inspection.options.top or MOST_CAUSES, 0
    while left and waiting.any() and (tries := tries + 1) < 4 * (inspection.options.top or MOST_CAUSES):
        totals = np.stack([np.bincount(place[waiting], weights[waiting], count) for place in places])
        position, glyph = divmod(int(totals.argmax()), count)
        cluster = np.flatnonzero(waiting & (places[position] == glyph))
        if (
            inspection.options.top is None
            and np.log(totals.max()) < WORTH_LISTING - 1
            and not _any_certain(contacts, waiting)
        ):
            return
        # The rest of its group go with it where they meet the same partners.
        kerning = inspection.master.kerning_for(rtl)
        mates = np.isin(contacts.glyphs, kerning.members(kerning.key(contacts.glyphs[glyph], position)))
        partners = np.isin(np.arange(count), places[1 - position][cluster])
        cluster = np.flatnonzero(waiting & mates[places[position]] & partners[places[1 - position]])
        # So do the other accented forms of its worst pair, and they come first.
        letters = [plain[place] == plain[place[cluster[0]]] for place in places]
        kin = np.flatnonzero(waiting & letters[0] & letters[1])
        plainest = kin[(places[0][kin] == places[0][cluster[0]]) | (places[1][kin] == places[1][cluster[0]])][:MOST_KIN]
        # A few other partners of the glyph itself show how far the trouble goes.
        others = cluster[(places[position][cluster] == glyph) & ~letters[1 - position][cluster]]
        others = others[np.sort(np.unique(plain[places[1 - position][others]], return_index=True)[1])][:OTHER_PARTNERS]
        telling = np.concatenate([cluster[:1], plainest[:2], others, plainest, cluster, kin])
        cluster = np.array(list(dict.fromkeys(telling.tolist())))
        waiting[cluster] = False
        confirmed = [at for at in cluster[:MOST_CONFIRMED].tolist() if touch.is_near(_pair(contacts, at))]
        if confirmed:
            left -= 1
            yield _describe(inspection, contacts, touch, confirmed, (contacts.glyphs[glyph], position), rtl)


def _any_certain(contacts: Contacts, among: Bools | Ints | int) -> bool:
    certain = contacts.by_kerning[among] & (contacts.overlaps[among] > DEEP_OVERLAP)
    return bool(np.any(certain & (contacts.shares[among] >= COMMON_SHARE)))


def _severity(contacts: Contacts, touch: Touch, at: int) -> Severity:
    return Severity.ERROR if _any_certain(contacts, at) and touch.touches(_pair(contacts, at)) else Severity.WARNING


def _opening(inspection: Inspection, touch: Touch, pair: Pair) -> str:
    return f"{inspection.labels(pair)} {'collide' if touch.touches(pair) else 'nearly touch'}{inspection.in_word(pair)}"


def _cleared(inspection: Inspection, contacts: Contacts, touch: Touch, at: int, rtl: bool) -> int:
    pair = _pair(contacts, at)
    current = inspection.master.kerning_for(rtl).value(*pair)
    return inspection.rounded(current + touch.room_needed(pair, float(contacts.overlaps[at])), up=True)


def _describe(
    inspection: Inspection,
    contacts: Contacts,
    touch: Touch,
    confirmed: Sequence[int],
    culprit: tuple[str, int],
    rtl: bool,
) -> Candidate:
    confirmed = sorted(confirmed, key=lambda at: not _any_certain(contacts, at))
    lead, pairs = confirmed[0], [_pair(contacts, at) for at in confirmed]
    changes = tuple(Change(_pair(contacts, at), _cleared(inspection, contacts, touch, at, rtl)) for at in confirmed)
    current = inspection.master.kerning_for(rtl).value(*pairs[0])
    advice = f"{units(current)} now, {changes[0].value} clears it"
    if inspection.monospaced:
        changes, advice = (), "a monospace needs a narrower drawing, not kerning"
    message = f"{_opening(inspection, touch, pairs[0])}: {advice}"
    if len(pairs) > 1:
        message += f"; also {some([inspection.labels(pair) for pair in pairs[1:]], 5)}"
    finding = Finding(
        rule=RULE.name,
        severity=_severity(contacts, touch, lead),
        confidence=0,
        message=message,
        pairs=tuple(pairs[:MAX_PAIRS]),
        entry=pairs[0] if changes else None,
        current=current,
        suggested=changes[0].value if changes else None,
        pair_count=len(pairs),
        word=inspection.audience.example(*pairs[0]),
        rtl=rtl,
        changes=changes,
        subject=f"{culprit[0]} {'first' if culprit[1] == FIRST else 'second'}",
    )
    # Many contacts of one glyph are surer than one.
    spread = np.exp(contacts.merits[confirmed] - contacts.merits[lead]).sum()
    size = float(contacts.sizes[lead])
    return inspection.candidate(
        finding, float(contacts.logits[lead] + np.log(spread) / 2), size, float(contacts.shares[lead])
    )


RULE = Rule(
    name="collision",
    summary="Ink touches, or nearly does, with kerning applied.",
    rationale="""
        Group kerning suits the plain letter, and then runs an accent into its neighbour: f ï, T ä, ( Ĩ. Overhangs
        also reach across a narrow glyph, as in f, space, T. Side profiles nominate pairs and the true outlines confirm
        them. One finding holds all the contacts of one glyph, or of one entry that is too tight. It is an error when
        kerning drives a common pair together.
    """,
    false_alarms="""
        Overlaps drawn on purpose, as with swashes. Left alone are: pairs that a default ligature or contextual
        alternate replaces, the joins of a connected script, underscores, em dashes, box drawing, and serifs that just
        meet.
    """,
    fix="Add the suggested exceptions, or draw a narrower accent or a contextual alternate.",
    check=check,
    uses_verdicts=True,
)

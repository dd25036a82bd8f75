"""What to draw for a finding on groups or names, which has no pair of its own."""

from collections.abc import Iterator, Sequence

from kernlint.findings import Concern, Finding
from kernlint.font.direction import FIRST, POSITIONS, SECOND, Pair, other, paired
from kernlint.font.kerning import GROUP_PREFIXES, Kerning
from kernlint.report.proof.specimens import Specimens
from kernlint.wording import key_label


def pairs_to_draw(specimens: Specimens, finding: Finding) -> Sequence[Pair]:
    kerning = specimens.master.kerning_for(finding.rtl)
    if finding.pairs:
        return finding.pairs
    if finding.entry:
        first, second = (_lead(kerning, kerning.ufo_name(key)) for key in finding.entry)
        return [(first, second)] if first and second else []
    if not finding.glyph or (finding.concern is Concern.GROUP and not finding.regroupings):
        return []
    partner = _most_changed_partner(kerning, finding, finding.glyph) if finding.regroupings else specimens.plain_letter
    return [paired(finding.glyph, finding.position, partner)] if partner else []


def sample_of(specimens: Specimens, finding: Finding) -> list[str]:
    """One run of glyphs that shows the finding, for an editor's text view."""
    is_shaped, pairs = finding.concern is Concern.WORD, pairs_to_draw(specimens, finding)
    if is_shaped and (shaped := specimens.shaped(finding.word or "", finding.language, pairs[0])):
        return [glyph["name"] for glyph in shaped["glyphs"]]
    runs = specimens.runs(pairs, finding.word, finding.run)
    return runs["word"] or runs["controls"] or runs["lead"] or specimens.run([finding.glyph or ""])


def glyph_sets(specimens: Specimens, finding: Finding) -> Iterator[tuple[str, Sequence[str]]]:
    """Each with its title."""
    kerning = specimens.master.kerning_for(finding.rtl)
    if finding.glyph and finding.concern is Concern.GROUP:
        yield "The glyphs in question", (finding.glyph, *finding.companions)
        own = [
            x
            for x in kerning.groups
            if x.startswith(GROUP_PREFIXES[finding.position]) and finding.glyph in kerning.groups[x]
        ]
        for group in dict.fromkeys([*own, *filter(None, [finding.group and kerning.ufo_name(finding.group)])]):
            yield f"In {key_label(group)} now", kerning.members(group)
    elif finding.subject and not finding.pairs:
        for group in (group for group, members in kerning.groups.items() if finding.subject in members):
            yield f"The rest of {key_label(group)}", kerning.members(group)
        partners = [key for position in POSITIONS for key in kerning.partners[position].get(finding.subject, ())]
        yield f"Kerned with {key_label(finding.subject)}", [_lead(kerning, key) for key in partners]
    elif finding.entry and not finding.pairs:
        for position in (FIRST, SECOND):
            if (group := kerning.key(kerning.ufo_name(finding.entry[position]), position)) in kerning.groups:
                yield f"In {key_label(group)}", kerning.members(group)


def _lead(kerning: Kerning, key: str) -> str:
    return next(iter(kerning.members(key)), "")


def _most_changed_partner(kerning: Kerning, finding: Finding, glyph: str) -> str:
    position = finding.position
    now, then = (
        kerning.partners[position].get(x, {})
        for x in (kerning.key(glyph, position), kerning.ufo_name(finding.group or ""))
    )
    keys = [
        key
        for key in {**now, **then}
        if _lead(kerning, key) in kerning.group_of[other(position)] or key not in kerning.groups
    ]
    return _lead(kerning, max(keys, key=lambda key: abs(now.get(key, 0) - then.get(key, 0)), default=""))

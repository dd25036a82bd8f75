"""Turns findings into edits."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from kernlint.analysis.survey import Survey
from kernlint.edit.anchors import anchor_refusal
from kernlint.edit.edits import Edits, Respacing
from kernlint.edit.group_moves import exceptions_for_moves
from kernlint.edit.margins import margin_refusal
from kernlint.edit.plan import Plan, Sources
from kernlint.edit.widths import shared_widths
from kernlint.errors import KernlintError
from kernlint.findings import Concern, Finding
from kernlint.font.direction import Pair, Regrouping, facing_side
from kernlint.font.family import Family, Member
from kernlint.font.kerning import GROUP_PREFIXES
from kernlint.measure.font import MeasuredFont
from kernlint.wording import entry_label, key_label, some, units


class Fixes(NamedTuple):
    edits: dict[Member, Edits]
    told: list[str]
    """A line that tells of each fix."""
    refused: list[str]
    """A line for each id that cannot be fixed, with the reason."""


def read_requests(requests: Sequence[str]) -> dict[str, str]:
    """A request is an id, or `id=value`. Gives each id's value, which is empty for the suggestion."""
    wanted = {identifier.lower(): value for identifier, _, value in (request.partition("=") for request in requests)}
    if len(set(map(str.lower, requests))) > len(wanted):
        raise KernlintError("one id is given twice, with different values")
    return wanted


def plan_fixes(
    family: Family,
    sources: Sources,
    wanted: Mapping[str, str],
    found: Iterable[tuple[Member, MeasuredFont, str, Finding]],
) -> Fixes:
    """`found` has the findings of the `wanted` ids. An id may have one in each of several masters."""
    plan, told, refused = Plan(family, sources), [], []
    for member, font, identifier, finding in found:
        try:
            own = edits_for(font, finding, wanted[identifier] or None)
            if wanted[identifier] and own.regroupings:
                _refuse_unknown_group(family, finding, own.regroupings[0].group, wanted[identifier])
            sources.refuse(member, font, own)
            plan.add(member, own, identifier)
        except KernlintError as error:
            refused.append(f"{identifier} {member.name}: {error}")
        else:
            place = "every master" if own.regroupings else member.name
            told += [f"{identifier} {place}: {line}" for line in _tell(finding, own)]
    for member, edits in plan.edits.items() if len(family.members) > 1 and not refused else ():
        if edits.regroupings and (needed := exceptions_for_moves(Survey(member.master()), edits)):
            edits.entries |= needed.entries
            told.append(f"{member.name}: {_entries_set(needed)}, to keep the moved glyphs from touching")
    return Fixes(plan.edits, list(dict.fromkeys(told)), refused)


def _refuse_unknown_group(family: Family, finding: Finding, group: str | None, typed: str) -> None:
    if not any(group in member.kernings[finding.rtl].groups for member in family.members):
        raise KernlintError(f"no glyph has its {finding.side} side in a group {typed}")


def edits_for(font: MeasuredFont, finding: Finding, value: str | None = None) -> Edits:
    """`value` is the designer's own: a number, or a group for a finding on groups."""
    if finding.concern is Concern.GROUP and finding.glyph and value is not None:
        return _into_group(finding, finding.glyph, value)
    if finding.by_hand:
        raise KernlintError(f"{finding.rule} has no fix of its own here; {finding.by_hand}")
    if finding.anchor and finding.glyph:
        if reason := "an anchor's move takes no value of your own" if value else anchor_refusal(font, finding.glyph):
            raise KernlintError(reason)
        return Edits(anchors={(finding.glyph, finding.anchor.name): (finding.anchor.x, finding.anchor.y)})
    entries: dict[tuple[bool, Pair], float | None] = {(finding.rtl, entry): x for entry, x in finding.changes}
    if finding.concern is Concern.MARGIN and finding.glyph and finding.side:
        amount = finding.shift if value is None else own_value(value) - (finding.current or 0)
        respacing = Respacing(finding.glyph, finding.side, amount, finding.companions)
        if reason := margin_refusal(font, respacing):
            raise KernlintError(reason)
        # The exceptions were worked out for the suggested margin.
        return Edits(entries if amount == finding.shift else {}, respacings=[respacing], held=set(shared_widths(font)))
    if value is not None:  # entries that were to get the same value all get the designer's
        entries |= {key: own_value(value) for key, x in entries.items() if x == finding.changes[0].value}
    return Edits(entries, list(finding.regroupings))


def _into_group(finding: Finding, glyph: str, typed: str) -> Edits:
    if not typed.startswith("@"):
        raise KernlintError(f"{typed!r} is not a group; write it as @name")
    if len({move.group for move in finding.regroupings}) > 1:
        raise KernlintError("its glyphs need different groups, so it takes no group of your own")
    group = GROUP_PREFIXES[finding.position] + key_label(typed)[1:]
    return Edits(
        regroupings=[Regrouping(x, finding.position, finding.rtl, group) for x in (glyph, *finding.companions)]
    )


def own_value(text: str) -> float:
    try:
        value = float(text.replace("−", "-"))
    except ValueError:
        value = float("nan")
    if not abs(value) < 32_000:
        raise KernlintError(f"{text!r} is not a value in font units")
    return value


def _entries_set(edits: Edits) -> str:
    return "set " + some(
        [f"{entry_label(entry)} to {units(value or 0)}" for (_, entry), value in edits.entries.items()]
    )


def _tell(finding: Finding, edits: Edits) -> Iterator[str]:
    if edits.entries:
        yield _entries_set(edits)
    joining: dict[tuple[str, str | None], list[str]] = {}
    for glyph, position, rtl, group in edits.regroupings:
        joining.setdefault((facing_side(position, rtl), group), []).append(glyph)
    for (side, group), glyphs in joining.items():
        yield f"put the {side} side of {some(glyphs)} in {key_label(group) if group else 'no group'}"
    for glyph, side, amount, _ in edits.respacings:
        yield f"set the {side} margin of {glyph} to {units((finding.current or 0) + amount)}, with its composites"
    for (glyph, name), (x, y) in edits.anchors.items():
        yield f"moved the {name} anchor of {glyph} by {units(x)}, {units(y)}"

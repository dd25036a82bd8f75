"""Turns findings into edits."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from kernlint.checking.review import find_by_id
from kernlint.config.options import Options
from kernlint.edit.edits import Edits, Regrouping, Respacing
from kernlint.errors import KernlintError
from kernlint.findings import Change, Finding
from kernlint.font.family import Family, Member
from kernlint.font.kerning import GROUP_PREFIXES
from kernlint.wording import entry_label, key_label, some, units

MOVES_A_GLYPH = ("wrong-group", "missing-group", "groups-differ", "two-groups", "proposed-group")


def plan_fixes(family: Family, requests: Sequence[str], options: Options) -> tuple[dict[Member, Edits], list[str]]:
    """A request is an id, or `id=value`. Returns the edits, and a line that tells of each."""
    wanted = {identifier.lower(): value for identifier, _, value in (request.partition("=") for request in requests)}
    if len(set(map(str.lower, requests))) > len(wanted):
        raise KernlintError("one id is given twice, with different values")
    edits: dict[Member, Edits] = defaultdict(Edits)
    told = []
    for member, _, identifier, finding in find_by_id(family, list(wanted), options):
        own = edits_for(finding, wanted[identifier] or None)
        if wanted[identifier] and own.regroupings:
            group = own.regroupings[0].group
            if not any(group in other.kernings[finding.rtl].groups for other in family.members):
                raise KernlintError(f"no glyph has its {finding.side} side in a group {wanted[identifier]}")
        add_edits(edits, family, member, own)
        told += [
            f"{identifier} {'every master' if own.regroupings else member.name}: {line}" for line in _tell(finding, own)
        ]
    return edits, told


def add_edits(edits: dict[Member, Edits], family: Family, member: Member, own: Edits) -> None:
    """Groups are the same in every master; the rest is the member's own."""
    for each in family.members if own.regroupings else ():
        edits[each].regroupings += own.regroupings
    edits[member].entries |= own.entries
    edits[member].respacings += own.respacings


def edits_for(finding: Finding, value: str | None) -> Edits:
    """`value` is the designer's own: a number, or a group for a finding on groups."""
    if finding.rule == "sidebearing" and finding.glyph and finding.side:
        amount = finding.shift if value is None else _number(value) - (finding.current or 0)
        return Edits(respacings=[Respacing(finding.glyph, finding.side, amount, finding.companions)])
    if finding.rule in MOVES_A_GLYPH and finding.glyph and (value or not finding.changes):
        if value is None and finding.rule == "two-groups":
            raise KernlintError(f"say which group {finding.glyph} should stay in, as in ID=@name")
        if value is not None and not value.startswith("@"):
            raise KernlintError(f"{value!r} is not a group; write it as @name")
        group = GROUP_PREFIXES[finding.position] + key_label(value)[1:] if value else finding.group
        glyphs = (finding.glyph, *finding.companions)
        return Edits(regroupings=[Regrouping(glyph, finding.position, finding.rtl, group) for glyph in glyphs])
    if not finding.changes:
        advice = "use --tidy" if finding.severity == "note" else f"see `kernlint rules {finding.rule}`"
        raise KernlintError(f"a {finding.rule} finding has no fix of its own; {advice}")
    changes = finding.changes
    if value is not None:  # entries that were to get the same value all get the designer's
        changes = tuple(Change(x.entry, _number(value)) if x.value == changes[0].value else x for x in changes)
    return Edits({(finding.rtl, entry): amount for entry, amount in changes})


def _number(text: str) -> float:
    try:
        value = float(text.replace("−", "-"))
    except ValueError:
        value = float("nan")
    if not abs(value) < 32_000:
        raise KernlintError(f"{text!r} is not a value in font units")
    return value


def _tell(finding: Finding, edits: Edits) -> Iterator[str]:
    if edits.entries:
        yield "set " + some(
            [f"{entry_label(entry)} to {units(value or 0)}" for (_, entry), value in edits.entries.items()]
        )
    if edits.regroupings:
        group = edits.regroupings[0].group
        glyphs = some([x.glyph for x in edits.regroupings])
        yield f"put the {finding.side} side of {glyphs} in {key_label(group) if group else 'no group'}"
    for glyph, side, amount, _ in edits.respacings:
        yield f"set the {side} margin of {glyph} to {units((finding.current or 0) + amount)}, with its composites"

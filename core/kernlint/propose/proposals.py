"""Proposals for each master of a font, as a report and as edits."""

from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from kernlint.checking.coverage import reading_notes
from kernlint.checking.review import as_stored
from kernlint.config.options import Options
from kernlint.edit.edits import Edits
from kernlint.edit.fixing import edits_for, own_value
from kernlint.edit.plan import Plan, Sources
from kernlint.errors import FontError, KernlintError
from kernlint.findings import Finding, FontReport, Result, Table
from kernlint.font.family import Family, Member
from kernlint.propose.kerning import KerningProposals, not_proposed
from kernlint.propose.limits import refuse_out_of_scope, scope_notes
from kernlint.propose.spacing import propose_spacing
from kernlint.propose.steering import Steering
from kernlint.propose.table_size import compiled_size
from kernlint.propose.unfinished import Unfinished
from kernlint.wording import some


class Listed(NamedTuple):
    """One master's proposals, least certain first."""

    member: Member
    unfinished: Unfinished
    findings: list[Finding]
    unlisted: int
    notes: list[str]


def propose(
    path: str, family: Family, sources: Sources | None, options: Options, steering: Steering
) -> tuple[Result, list[Listed]]:
    masters = {member: Unfinished(member.master(), options, steering) for member in family.choose(options.master)}
    refuse_out_of_scope(list(masters.values()))
    if steering.spacing:
        listed = [_margins(member, unfinished, sources, options.top) for member, unfinished in masters.items()]
        _refuse_unknown(steering.taken or {}, listed)
    else:
        listed = list(_kerning(family, masters, sources, options))
    reports = [_report(path, family, each) for each in listed]
    return Result(reports, proposals=True, questions=bool(steering.ask)), listed


def plan_proposals(family: Family, sources: Sources, listed: Sequence[Listed]) -> dict[Member, Edits]:
    plan = Plan(family, sources)
    for member, unfinished, findings, *_ in listed:
        for finding in findings:
            plan.add(member, edits_for(unfinished.font, finding), f"a proposal for {member.name}")
    return plan.edits


def _report(path: str, family: Family, listed: Listed) -> FontReport:
    member, unfinished, findings, unlisted, notes = listed
    return FontReport(
        path=path,
        master=member.name,
        units_per_em=unfinished.master.units_per_em,
        pairs_checked=0,
        findings=tuple(as_stored(finding, unfinished.master) for finding in findings),
        notes=(*family.notes, *reading_notes(unfinished), *scope_notes(unfinished), *notes),
        source=str(member.source) if member.source else None,
        unlisted={"proposals": unlisted},
        table=None if unfinished.steering.spacing else _table(unfinished, findings),
        device=unfinished.predictions.models.provider.label,
    )


def _table(unfinished: Unfinished, findings: Sequence[Finding]) -> Table:
    """As it would be with the proposals written."""
    master, entries, size = unfinished.master, 0, 0
    for rtl in (False, True) if master.rtl_kerning else (False,):
        own = [finding for finding in findings if finding.rtl == rtl or not master.rtl_kerning]
        kerning = master.kerning_for(rtl).regrouped([move for x in own for move in x.regroupings])
        kerning = kerning.edited({entry: value for x in own for entry, value in x.changes})
        entries, size = entries + len(kerning.entries), size + compiled_size(kerning, unfinished.font.roles)
    return Table(sum(len(finding.changes) for finding in findings), entries, size)


def _margins(member: Member, unfinished: Unfinished, sources: Sources | None, top: int | None) -> Listed:
    found, reasons = [], {}
    for finding in propose_spacing(unfinished):
        try:
            edits = edits_for(unfinished.font, finding)
            if sources:
                sources.refuse(member, unfinished.font, edits)
        except KernlintError as error:
            reasons[f"{finding.glyph} {finding.side}"] = str(error).partition(";")[0]
        else:
            found.append(finding)
    taken = unfinished.steering.taken
    listed = sorted(found, key=lambda finding: finding.confidence)
    listed = [_with_own_margin(x, taken[x.id]) for x in listed if x.id in taken] if taken is not None else listed[:top]
    return Listed(member, unfinished, listed, len(found) - len(listed), list(_left_alone(reasons)))


def _with_own_margin(finding: Finding, typed: str) -> Finding:
    if not typed:
        return finding
    return replace(finding, suggested=own_value(typed), message=f"{finding.message}, {typed} chosen")


def _refuse_unknown(identifiers: Collection[str], listed: Sequence[Listed]) -> None:
    if unknown := sorted(set(identifiers) - {finding.id for each in listed for finding in each.findings}):
        raise FontError(not_proposed(unknown))


def _left_alone(reasons: Mapping[str, str]) -> Iterator[str]:
    """One note for each kind of reason. Reasons of a kind name different glyphs, but end in the same words."""
    kinds: dict[tuple[str, ...], list[str]] = {}
    for margin, reason in reasons.items():
        kinds.setdefault(tuple(reason.split()[-2:]), []).append(margin)
    for first, *others in kinds.values():
        likewise = f"; likewise {some(others)}" if others else ""
        yield f"the margin {first} was left alone, since {reasons[first]}{likewise}"


def _kerning(
    family: Family, masters: dict[Member, Unfinished], sources: Sources | None, options: Options
) -> Iterator[Listed]:
    """Masters that share a table of kerning get one list, which is safe for all of them."""

    steering = next(iter(masters.values())).steering

    def table(member: Member) -> Hashable:
        return sources.kerning_home(member, False) if sources else member

    owners = {member: next(x for x in masters if table(x) == table(member)) for member in masters}
    sharers = {
        masters[owner]: [
            masters.get(x) or Unfinished(x.master(), options, steering)
            for x in family.members
            if x is not owner and table(x) == table(owner)
        ]
        for owner in dict.fromkeys(owners.values())
    }
    proposals = KerningProposals(family, sharers)
    whole = proposals.listed()
    chosen = proposals.taken(steering.taken) if steering.taken is not None else proposals.listed(options.top)
    lists = dict(zip(sharers, zip(chosen, whole, strict=True), strict=True))
    notes = []
    if proposals.withheld:
        glyphs = some(sorted(proposals.withheld))
        notes.append(
            f"joining a group would change the kerning of other masters, so these stay out of theirs: {glyphs}"
        )
    if len(masters) < len(family.members) and any(x.group for listed, _ in lists.values() for x in listed):
        notes.append("the groups are for every master, and change no pair's value in the others")
    for member, unfinished in masters.items():
        if unfinished in lists:
            listed, everything = lists[unfinished]
            yield Listed(member, unfinished, listed, max(len(everything) - len(listed), 0), notes)
        else:
            yield Listed(
                member, unfinished, [], 0, [f"the kerning is shared with {owners[member].name}, and listed there"]
            )

"""Finds the findings that ids stand for, whatever options they were listed under."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from kernlint.checking.review import Review
from kernlint.config.options import Options
from kernlint.findings import Finding
from kernlint.font.family import Family, Member
from kernlint.measure.font import MeasuredFont
from kernlint.rank.candidate import Candidate
from kernlint.rank.ids import is_shared_id, masters_named
from kernlint.rank.ranking import STRONG


class Found(NamedTuple):
    member: Member
    font: MeasuredFont
    identifier: str
    finding: Finding


def all_listed(family: Family, options: Options) -> list[Found]:
    """With those that are cut from the end of a long list."""
    reviews = (Review(family, member, options) for member in family.choose(options.master))
    return [Found(x.member, x.inspection.font, each.id, each) for x in reviews for each in x.shortlist.findings]


def find_by_id(family: Family, identifiers: Sequence[str], options: Options) -> tuple[list[Found], list[str]]:
    """The findings, one for each master that an id stands for, and the ids that match nothing."""
    masters, chosen = [member.name for member in family.members], family.choose(options.master)
    # For each id, the masters in which it may still be found as a shared one.
    waiting = {
        x: {*masters_named(x, masters)} & {member.name for member in chosen} for x in map(str.lower, identifiers)
    }
    found: list[Found] = []
    for review, candidate in _every_candidate(family, chosen, options):
        member, finding = review.member, candidate.finding
        for identifier, sharing in list(waiting.items()):
            is_own = identifier == finding.id
            if is_own or (member.name in sharing and is_shared_id(identifier, finding.family_cause, masters)):
                if tried := review.ranking.tried(candidate):
                    found.append(Found(member, review.inspection.font, identifier, tried.finding))
                sharing.discard(member.name)
                if is_own or not sharing:
                    del waiting[identifier]
        if not waiting:
            break
    return found, sorted(waiting.keys() - {each.identifier for each in found})


def not_found(identifiers: Sequence[str]) -> str:
    return f"no finding has the id {', '.join(identifiers)}; it may be fixed already, or need its --text"


def _every_candidate(family: Family, chosen: Sequence[Member], options: Options) -> Iterator[tuple[Review, Candidate]]:
    """The strongest of all masters first, since weak findings are many and slow to describe."""
    reviews = []
    for member in chosen:
        reviews.append(review := Review(family, member, replace(options, select=(), ignore=())))
        yield from ((review, each) for each in review.ranking.causes(STRONG))
    for review in reviews:
        yield from ((review, each) for each in review.ranking.candidates())

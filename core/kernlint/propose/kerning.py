"""Proposes the group kerning that a font lacks, in the manner of what it has."""

from collections.abc import Collection, Mapping, Sequence

from kernlint.edit.fixing import own_value
from kernlint.errors import FontError
from kernlint.findings import Finding
from kernlint.font.direction import Pair
from kernlint.font.family import Family
from kernlint.font.kerning import Kerning
from kernlint.propose.draft import Draft
from kernlint.propose.groups import propose_groups
from kernlint.propose.guessing import is_under_way
from kernlint.propose.questions import telling_cells
from kernlint.propose.unfinished import Unfinished
from kernlint.wording import some

MOST_ROUNDS = 12
Sharers = Mapping[Unfinished, Sequence[Unfinished]]
"""The masters to propose for, each with the others that use the same table of kerning."""
Choice = tuple[Collection[str], Collection[Pair]]
"""Of a draft's groups and cells."""


class KerningProposals:
    """The masters of a family get the same groups, and decide together which pairs to kern."""

    def __init__(self, family: Family, masters: Sharers) -> None:
        self._masters, self._steering = list(masters), next(iter(masters)).steering
        self._kernings = [member.kernings for member in family.members]
        self._has_all_masters = sum(1 + len(sharers) for sharers in masters.values()) >= len(family.members)
        self.withheld: set[str] = set()
        """Glyphs that belong in an existing group, where they would change the kerning of masters not looked at."""
        self._drafts: list[Draft] = []
        self._order: dict[tuple[bool, Pair], int] = {}
        for rtl in (False, True):
            if fitting := {x: masters[x] for x in masters if rtl in x.font.directions and not x.font.monospaced}:
                drafts = self._drafted(fitting, rtl, self._kernings)
                self._drafts += drafts if self._steering.ask else self._settled(drafts, rtl)
        self._found = self._findings({draft: (draft.groups, draft.cells) for draft in self._drafts})
        if self._steering.max_entries:
            self._found = self._within_budget(self._steering.max_entries)

    def listed(self, top: int | None = None) -> list[list[Finding]]:
        """For each master, the `top` least certain with what they need: a list that is safe to write as it stands."""
        everything = self._by_master(self._found)
        if top is None or all(len(found) <= top for found in everything):
            return everything
        return self._only({finding.id for found in everything for finding in found[:top]})

    def taken(self, requests: Mapping[str, str]) -> list[list[Finding]]:
        """Only the proposals with these ids and what they need. A request's value is the designer's own, or empty."""
        by_id = {finding.id: (draft, finding) for draft, found in self._found.items() for finding in found}
        if unknown := [identifier for identifier in requests if identifier not in by_id]:
            raise FontError(not_proposed(unknown))
        for identifier, typed in requests.items():
            draft, finding = by_id[identifier]
            if typed and not finding.entry:
                raise FontError(f"{identifier} is a group, and takes no value of your own")
            if typed:
                alike = [entry for entry, value in finding.changes if value == finding.suggested]
                draft.values |= dict.fromkeys(alike, own_value(typed))
        return self._only(requests)

    def _drafted(self, masters: Sharers, rtl: bool, kernings: Sequence[tuple[Kerning, Kerning]]) -> list[Draft]:
        model = next(iter(masters))
        under_way = is_under_way(model, rtl)
        groups, existing = propose_groups(model, rtl, kernings, under_way), model.master.kerning_for(rtl).groups
        for name in () if self._has_all_masters else groups.keys() & existing.keys():
            self.withheld.update(groups.pop(name))
        drafts = [Draft(master, sharers, groups, rtl) for master, sharers in masters.items()]
        if self._steering.ask:
            wanted = set(questions := telling_cells(drafts[0], self._steering.ask))
            self._order |= {(rtl, cell): place for place, cell in enumerate(questions)}
        else:
            guessed = set().union(*(draft.guesses for draft in drafts))
            wanted = {cell for cell in guessed if sum(draft.vote(cell) for draft in drafts) >= len(drafts)}
        for draft in drafts:
            draft.propose(wanted)
        # A group that nothing is kerned by is only worth having in a font that is still to be kerned.
        needed = {name for draft in drafts for name in draft.new_groups_in(draft.cells)}
        kept = needed if self._steering.ask else groups if under_way else needed | existing.keys()
        for draft in drafts:
            draft.keep_groups(kept)
        return drafts

    def _settled(self, drafts: list[Draft], rtl: bool) -> list[Draft]:
        """What is written is evidence for more. That is proposed at once, so that a second run finds nothing."""
        written = [draft.before for draft in drafts]
        for _ in range(MOST_ROUNDS):
            earlier, written = written, [draft.written(draft.groups, draft.cells) for draft in drafts]
            if written == earlier:
                break
            masters = {x.master.with_kerning(own, rtl): x.sharers for x, own in zip(drafts, written, strict=True)}
            kernings = [(each.master.kerning, each.master.kerning_for(True)) for each in masters]
            later = self._drafted(masters, rtl, [*self._kernings, *kernings])
            for draft, more in zip(drafts, later, strict=True):
                draft.absorb(more)
        return drafts

    def _within_budget(self, most: int) -> dict[Draft, list[Finding]]:
        """The cells that gain most for each entry that they take, the same in every master."""
        gains: dict[tuple[bool, Pair], float] = {}
        costs: dict[tuple[bool, Pair], int] = {}
        for draft, own in self._found.items():
            for finding in (finding for finding in own if finding.entry):
                key = draft.rtl, (cell := _cell_of(draft, finding))
                gains[key] = gains.get(key, 0) + (draft.guesses[cell].gain if cell in draft.guesses else 0)
                costs[key] = max(costs.get(key, 0), len(finding.changes))
        ranked, budget = sorted(gains, key=lambda key: -gains[key] / costs[key]), most
        while True:
            kept, spent = set(), 0
            for key in (key for key in ranked if spent + costs[key] <= budget):
                kept.add(key)
                spent += costs[key]
            cells = {draft: {cell for rtl, cell in kept if rtl == draft.rtl} for draft in self._drafts}
            # A glyph that joins a group may need exceptions whatever is kept, so joining gives way last.
            found = self._findings(self._with_groups(cells, {x: x.before.groups for x in cells} if budget > 0 else {}))
            excess = max(sum(len(x.changes) for x in own) for own in self._by_master(found)) - most
            if excess <= 0:
                return found
            budget = min(budget, spent) - excess

    def _only(self, identifiers: Collection[str]) -> list[list[Finding]]:
        """Exceptions are worked out anew, since what is left out may be what kept a pair apart."""
        picked = {draft: [x for x in found if x.id in identifiers] for draft, found in self._found.items()}
        cells = {draft: {_cell_of(draft, x) for x in own if x.entry} for draft, own in picked.items()}
        groups = {draft: [x.group for x in own if x.group] for draft, own in picked.items()}
        return self._by_master(self._findings(self._with_groups(cells, groups)))

    def _with_groups(
        self, cells: Mapping[Draft, set[Pair]], named: Mapping[Draft, Collection[str]]
    ) -> dict[Draft, Choice]:
        """A group that any master names or needs is for all of them."""
        groups: dict[bool, set[str]] = {False: set(), True: set()}
        for draft, own in cells.items():
            groups[draft.rtl] |= draft.new_groups_in(own).union(named.get(draft, ()))
        return {draft: (groups[draft.rtl], own) for draft, own in cells.items()}

    def _findings(self, choices: Mapping[Draft, Choice]) -> dict[Draft, list[Finding]]:
        return {draft: list(draft.findings(*choice)) for draft, choice in choices.items()}

    def _by_master(self, found: Mapping[Draft, list[Finding]]) -> list[list[Finding]]:
        """Least certain first; questions in the order of what they tell."""

        def order(finding: Finding) -> tuple[int, float, bool]:
            place = self._order.get((finding.rtl, finding.entry or ("", "")), len(self._order))
            return place, finding.confidence, not finding.group

        return [
            sorted((x for draft in found if draft.master is master for x in found[draft]), key=order)
            for master in self._masters
        ]


def not_proposed(identifiers: Sequence[str]) -> str:
    return f"no proposal has the id {some(identifiers)}; give the options that it was listed with"


def _cell_of(draft: Draft, finding: Finding) -> Pair:
    return draft.grouped.group_entry(*finding.changes[0].entry)

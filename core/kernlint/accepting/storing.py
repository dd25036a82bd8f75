"""Adds findings to a source's accepted ones, and prunes those that have lapsed."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from kernlint.accepting.records import Record, accepted_file, parse_records, read_records, record_of, spell_records
from kernlint.checking.review import Review, find_by_id
from kernlint.config.options import Options
from kernlint.edit.transaction import Transaction
from kernlint.font.family import Family
from kernlint.measure.font import MeasuredFont


def store(file: Path, added: Sequence[Record], removed: Iterable[Record] = ()) -> None:
    """A new record takes the place of an older one on the same topic."""
    files = Transaction([file])
    replaced, gone = {(record.master, record.topic) for record in added}, set(removed)
    kept = [
        x for x in parse_records(file.name, files.read(file)) if (x.master, x.topic) not in replaced and x not in gone
    ]
    if added or files.read(file) is not None:
        files.write(file, spell_records([*kept, *added]))
        files.commit()


def accept(family: Family, identifiers: Sequence[str] | None, reason: str, options: Options) -> dict[Path, int]:
    """With no `identifiers`, all that is listed. Returns how many were added to each file."""
    if identifiers is None:
        reviews = (Review(family, member, options) for member in family.choose(options.master))
        found = [(review.member, review.inspection.font, finding) for review in reviews for finding in review.listed[0]]
    else:
        found = [(member, font, finding) for member, font, _, finding in find_by_id(family, identifiers, options)]
    added: dict[Path, list[Record]] = {}
    for member, font, finding in found:
        if home := family.home(member):
            added.setdefault(accepted_file(home), []).append(
                record_of(family.name_at_home(member), font, finding, reason)
            )
    for file, records in added.items():
        store(file, records)
    return {file: len(records) for file, records in added.items()}


def prune(family: Family) -> int:
    """Removes the records whose master is gone, or whose pair has changed materially."""
    pruned = 0
    for home in dict.fromkeys(filter(None, map(family.home, family.members))):
        records = read_records(home)
        members = {family.name_at_home(member): member for member in family.members if family.home(member) == home}
        for name in {record.master for record in records} - members.keys() if family.instance else ():
            members[name] = family.choose(name)[0]
        fonts = {name: MeasuredFont(members[name].master()) for name in {x.master for x in records} & members.keys()}
        stale = [x for x in records if x.master not in fonts or not x.circumstances.hold_in(fonts[x.master])]
        store(accepted_file(home), [], stale)
        pruned += len(stale)
    return pruned

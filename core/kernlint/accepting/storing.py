"""Adds findings to a source's accepted ones, and prunes those that have lapsed."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from kernlint.accepting.records import Record, accepted_file, parse_records, read_records, record_of, spell_records
from kernlint.edit.transaction import Transaction
from kernlint.errors import FontError
from kernlint.findings import Finding
from kernlint.font.family import Family, Member
from kernlint.measure.font import MeasuredFont


def store(file: Path, added: Sequence[Record], removed: Iterable[Record] = ()) -> None:
    files = Transaction([file])
    _update(files, file, added, removed)
    files.commit()


def _update(files: Transaction, file: Path, added: Sequence[Record], removed: Iterable[Record] = ()) -> None:
    """A new record takes the place of an older one on the same topic, and its reason too if it gives none."""
    stored = parse_records(file.name, files.read(file))
    reasons = {(record.master, record.topic): record.reason for record in stored if record.reason}
    added = [replace(x, reason=x.reason or reasons.get((x.master, x.topic), "")) for x in added]
    replaced, gone = {(record.master, record.topic) for record in added}, set(removed)
    kept = [x for x in stored if (x.master, x.topic) not in replaced and x not in gone]
    if added or files.read(file) is not None:
        files.write(file, spell_records([*kept, *added]))


def _homes(family: Family) -> list[Path]:
    """An instance has no file of its own, so its findings are kept beside the family's."""
    return list(dict.fromkeys(filter(None, [*map(family.home, family.members), family.path])))


def _transaction(family: Family) -> Transaction:
    """It watches the sources too, since that is where a write that was cut short is looked for."""
    return Transaction([*_homes(family), *map(accepted_file, _homes(family))])


def accept(family: Family, found: Iterable[tuple[Member, MeasuredFont, Finding]], reason: str) -> dict[Path, int]:
    """Returns how many were added to each file."""
    added: dict[Path, list[Record]] = {}
    for member, font, finding in found:
        if home := family.home(member):
            added.setdefault(accepted_file(home), []).append(
                record_of(family.name_at_home(member), font, finding, reason)
            )
    files = _transaction(family)
    for file, records in added.items():
        _update(files, file, records)
    files.commit()
    return {file: len(records) for file, records in added.items()}


def prune(family: Family) -> int:
    """Removes the records whose master is gone, or whose pair has changed materially."""
    pruned, files = 0, _transaction(family)
    for home in _homes(family):
        records = read_records(home)
        members = {family.name_at_home(member): member for member in family.members if family.home(member) == home}
        for name in {record.master for record in records} - members.keys() if family.design_space else ():
            with suppress(FontError):  # the master is gone
                members[name] = family.choose(name)[0]
        fonts = {name: MeasuredFont(members[name].master()) for name in {x.master for x in records} & members.keys()}
        stale = [x for x in records if x.master not in fonts or not x.circumstances.hold_in(fonts[x.master])]
        _update(files, accepted_file(home), [], stale)
        pruned += len(stale)
    files.commit()
    return pruned

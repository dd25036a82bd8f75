"""Compares fonts with their earlier versions, a master at a time."""

from collections.abc import Callable
from pathlib import Path

from kernlint.checking.batch import Batch, Job, opened
from kernlint.checking.coverage import reading_notes
from kernlint.checking.since import earlier_member
from kernlint.compare.master import compare_master
from kernlint.compare.versions import Versions
from kernlint.differences import Comparison, MasterDifferences
from kernlint.errors import FontError
from kernlint.font.family import Family, Member
from kernlint.font.master import Master
from kernlint.formats.built import width_agreement
from kernlint.wording import some

LIKE_WIDTHS = 0.5  # the share of characters whose widths must agree, where nothing else tells which master it was


def compare_batch(batch: Batch, done: Callable[[], object] = lambda: None, parallel: bool = False) -> Comparison:
    fonts = [font for _, masters in batch.outcomes(_compare_job, done, parallel) for font in masters]
    return Comparison(fonts, batch.result.failures, batch.result.notes)


def compare_member(
    paths: tuple[str, str], before: Family, family: Family, member: Member, device: str = "auto"
) -> MasterDifferences:
    """`paths` name the old font and the new."""
    old_path, path = paths
    master, old = member.master(), counterpart(member, family, before)
    notes = [*family.notes, *_masters_gone(family, before)]
    if old is None:
        notes.append(f"{old_path} has no such master, so it was not compared")
        return _not_compared(path, master, notes)
    try:
        versions = Versions(old.master(), master, device)
    except FontError as error:
        raise FontError(f"compared with {old_path}: {error}") from error
    changes, remarks = compare_master(versions)
    if versions.new.font.unknown_scripts:
        remarks.append(
            "anchors and contextual kerning are not compared; a check with --since finds new collisions in words"
        )
    new_notes = reading_notes(versions.new)
    old_notes = [f"in {old_path}, {note}" for note in reading_notes(versions.old) if note not in new_notes]
    return MasterDifferences(
        path=path,
        master=member.name,
        old_path=old_path,
        old_master=old.name,
        units_per_em=master.units_per_em,
        changes=tuple(changes),
        notes=(*notes, *remarks, *new_notes, *old_notes),
        old_names={new: was for new, was in versions.old_names.items() if new != was},
    )


def counterpart(member: Member, family: Family, before: Family) -> Member | None:
    """Between two sources a master is known as `--since` knows it. A build may know it only by its widths."""
    are_alike = bool(member.source) == bool(before.members[0].source)
    if member not in family.members and before.design_space:
        return before.choose(member.name)[0]
    if (are_alike or len(before.members) == len(family.members) == 1) and (
        old := earlier_member(member, family, before)
    ):
        return old
    if are_alike and min(len(family.members), len(before.members)) > 1:
        return None
    master = member.master()
    agreement = {old: (width_agreement(master, old.master()), old.name == member.name) for old in before.members}
    best = max(agreement, key=agreement.__getitem__)
    return best if agreement[best][0] >= LIKE_WIDTHS or agreement[best][1] else None


def _masters_gone(family: Family, before: Family) -> list[str]:
    if len(before.members) <= len(family.members):
        return []
    kept = {counterpart(member, family, before) for member in family.members}
    return [f"masters of the old font that this one lacks: {some([x.name for x in before.members if x not in kept])}"]


def _compare_job(job: Job) -> MasterDifferences:
    family = opened(job.path)
    member = family.choose(job.options.master)[job.place]
    if job.before is None:
        return _not_compared(
            job.path, member.master(), [f"the font is new since {job.options.since}, so it was not compared"]
        )
    old_path = job.options.since or str(job.before)
    return compare_member((old_path, job.path), _open_old(job.before, old_path), family, member, job.options.device)


def _open_old(path: Path, label: str) -> Family:
    try:
        return opened(str(path))
    except FontError as error:
        raise FontError(f"the old font, {label}, cannot be read: {error}") from error


def _not_compared(path: str, master: Master, notes: list[str]) -> MasterDifferences:
    em = master.units_per_em
    return MasterDifferences(
        path=path, master=master.name, old_path="", old_master="", units_per_em=em, changes=(), notes=tuple(notes)
    )

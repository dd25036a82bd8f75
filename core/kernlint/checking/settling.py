"""Fixes or accepts the findings that ids stand for, for the commands and the Python API alike."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from kernlint.accepting import storing
from kernlint.checking.lookup import all_listed, find_by_id, not_found
from kernlint.config.options import Options
from kernlint.edit.fixing import Fixes, plan_fixes
from kernlint.edit.journal import refuse_half_written
from kernlint.edit.plan import Sources
from kernlint.errors import FontError
from kernlint.font.family import Family


def fixes_by_id(family: Family, sources: Sources, wanted: Mapping[str, str], options: Options) -> Fixes:
    found, unknown = find_by_id(family, list(wanted), options)
    fixes = plan_fixes(family, sources, wanted, found)
    return fixes._replace(refused=[*fixes.refused, not_found(unknown)]) if unknown else fixes


def accept_by_id(family: Family, identifiers: Sequence[str] | None, options: Options, reason: str) -> dict[Path, int]:
    """None stands for all that are listed. Gives how many were added to each file."""
    if family.path is None:
        raise FontError("save the font first: accepted findings are kept beside it")
    refuse_half_written([family.path, *family.sources])
    found, unknown = (
        (all_listed(family, options), []) if identifiers is None else find_by_id(family, identifiers, options)
    )
    if unknown:
        raise FontError(not_found(unknown))
    return storing.accept(family, [(each.member, each.font, each.finding) for each in found], reason)

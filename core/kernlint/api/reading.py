"""Checking, comparing and measuring fonts from Python."""

import os
from collections.abc import Sequence
from typing import Any

from kernlint.api.arguments import family_of, is_path, names
from kernlint.checking.batch import Batch
from kernlint.checking.comparing import compare_member
from kernlint.checking.family_list import joined
from kernlint.checking.fixability import Fixability
from kernlint.checking.preparing import options_for, validate
from kernlint.checking.review import Review
from kernlint.config.options import Options
from kernlint.differences import Comparison
from kernlint.errors import FontError
from kernlint.findings import Result
from kernlint.formats.built import refuse_unmatched
from kernlint.measure.font import MeasuredFont


def check(
    font: Any,
    *,
    top: int | None = None,
    select: Sequence[str] = (),
    ignore: Sequence[str] = (),
    languages: Sequence[str] = (),
    text: str | None = None,
    master: str | None = None,
    device: str = "auto",
    built: str | os.PathLike[str] | None = None,
) -> Result:
    """Checks a path, or a fontParts, defcon, ufoLib2 or TTFont object. `text` is the proof text itself."""
    options = Options(
        top,
        names(select),
        names(ignore),
        names(languages),
        text,
        master,
        (os.fspath(built),) if built else (),
        device,
    )
    validate(options)
    if is_path(font):
        result = Batch([os.fspath(font)], options).run()
        if result.failures:
            raise FontError(": ".join(result.failures[0]))
        return result
    family = family_of(font)
    refuse_unmatched([family], options.built, master)
    options = options_for(family.path, options)
    reports = [Review(family, x, options).report(str(family.path or ""), Fixability()) for x in family.choose(master)]
    return Result(joined(reports, [member.name for member in family.members], cut=top is None))


def load(font: Any, master: str | None = None) -> MeasuredFont:
    """Measures a font's first master, or the one named."""
    return MeasuredFont(family_of(font).choose(master)[0].master())


def diff(old: Any, new: Any, *, master: str | None = None, device: str = "auto") -> Comparison:
    """What changed for readers between two fonts, each a path or an object as for `check`."""
    validate(Options(device=device))
    before, family = family_of(old), family_of(new)
    paths = str(before.path or "the old font"), str(family.path or "")
    return Comparison([compare_member(paths, before, family, member, device) for member in family.choose(master)])

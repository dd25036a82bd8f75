"""Checking and measuring a font from Python."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from kernlint.checking.batch import Batch
from kernlint.checking.family_list import joined
from kernlint.checking.fixability import Fixability
from kernlint.checking.preparing import options_for, validate
from kernlint.checking.review import Review
from kernlint.config.options import Options
from kernlint.errors import FontError
from kernlint.findings import Result
from kernlint.font.family import Family
from kernlint.formats.built import refuse_unmatched
from kernlint.formats.opening import open_family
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
        _names(select),
        _names(ignore),
        _names(languages),
        text,
        master,
        (os.fspath(built),) if built else (),
        device,
    )
    validate(options)
    if isinstance(font, str | os.PathLike):
        result = Batch([os.fspath(font)], options).run()
        if result.failures:
            raise FontError(": ".join(result.failures[0]))
        return result
    family = _open(font)
    refuse_unmatched([family], options.built, master)
    options = options_for(family.path, options)
    reports = [Review(family, x, options).report(str(family.path or ""), Fixability()) for x in family.choose(master)]
    return Result(joined(reports, [member.name for member in family.members], cut=top is None))


def load(font: Any, master: str | None = None) -> MeasuredFont:
    """Measures a font's first master, or the one named."""
    return MeasuredFont(_open(font).choose(master)[0].master())


def _open(font: Any) -> Family:
    if isinstance(font, str | os.PathLike):
        return open_family(Path(font))
    from kernlint.formats.live import open_object

    return open_object(font)


def _names(names: Sequence[str]) -> tuple[str, ...]:
    return tuple(names.split(",") if isinstance(names, str) else names)

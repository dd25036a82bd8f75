"""A fontbakery profile: `fontbakery check-profile kernlint_plugin.fontbakery_profile FONT...`"""

from collections.abc import Iterator
from typing import Any

from fontbakery.prelude import FAIL, INFO, PASS, WARN, Message, check

import kernlint
from kernlint.report.markdown import plain_text

RATIONALE = """
    kernlint compares each pair with how the designer kerned pairs of similar shape, and looks for collisions, wrong
    groups and wrong margins. It lists only the few causes that are worth a look. It follows kernlint.toml and the
    accepted findings, as the command line does.
"""
LEVELS = {"error": FAIL, "warning": WARN, "note": INFO}


def _results(path: str) -> Iterator[tuple[Any, Any]]:
    try:
        result = kernlint.check(path)
    except kernlint.KernlintError as error:
        yield FAIL, Message("not-checked", plain_text(str(error)))
        return
    for font in result.fonts:
        for finding in font.findings:
            yield (
                LEVELS[finding.severity],
                Message(finding.rule, plain_text(f"{font.master}: {finding.message} (id {finding.id})")),
            )
        for note in font.notes:
            yield INFO, Message("left-out", plain_text(f"{font.master}: {note}"))
    if not result.findings:
        yield PASS, "No pair needs a look."


# fontbakery picks the kind of file for a check by the name of its parameter.
@check(id="kernlint/font", rationale=RATIONALE, proposal="kernlint")
def check_font(font: Any) -> Iterator[tuple[Any, Any]]:
    """Is the compiled font's kerning consistent?"""
    yield from _results(font.file)


@check(id="kernlint/ufo", rationale=RATIONALE, proposal="kernlint")
def check_ufo(ufo: Any) -> Iterator[tuple[Any, Any]]:
    """Is the UFO's kerning consistent?"""
    yield from _results(ufo.file)


@check(id="kernlint/designspace", rationale=RATIONALE, proposal="kernlint")
def check_designspace(designspace: Any) -> Iterator[tuple[Any, Any]]:
    """Is the kerning of the designspace's masters consistent?"""
    yield from _results(designspace.file)


@check(id="kernlint/glyphs", rationale=RATIONALE, proposal="kernlint")
def check_glyphs(glyphs_file: Any) -> Iterator[tuple[Any, Any]]:
    """Is the kerning of the Glyphs file's masters consistent?"""
    yield from _results(glyphs_file.file)


PROFILE = {
    "check_definitions": [__name__],
    "sections": {"Kerning": ["kernlint/font", "kernlint/ufo", "kernlint/designspace", "kernlint/glyphs"]},
}

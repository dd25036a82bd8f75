"""Says what `suggest` cannot propose for."""

from collections import Counter
from collections.abc import Sequence

from fontTools.unicodedata import script_name

from kernlint.analysis.survey import Survey
from kernlint.errors import FontError
from kernlint.font.roles import LETTERS
from kernlint.measure.font import MODELLED_SCRIPTS
from kernlint.wording import count


def refuse_out_of_scope(masters: Sequence[Survey]) -> None:
    reasons = list(map(_why_nothing, masters))
    if all(reasons):
        raise FontError(reasons[0])


def scope_notes(survey: Survey) -> list[str]:
    if survey.font.monospaced:
        return ["the font is monospaced, so nothing is proposed"]
    if unknown := survey.font.unknown_scripts:
        return [
            f"the models do not know {_names(unknown)}, so nothing is proposed for {count(unknown.total(), 'glyph')}"
        ]
    return []


def _why_nothing(survey: Survey) -> str | None:
    font, unknown = survey.font, survey.font.unknown_scripts
    known = (role for role in font.roles.values() if role.kind in LETTERS and role.script in MODELLED_SCRIPTS)
    if unknown and not any(known):
        return (
            f"nothing can be proposed: the models do not know {_names(unknown)}, "
            "and the font has no Latin, Greek, Cyrillic, Hebrew, Armenian or Georgian letters"
        )
    return "nothing can be proposed: the font is monospaced" if survey.font.monospaced else None


def _names(scripts: Counter[str]) -> str:
    return ", ".join(script_name(script, script) for script, _ in scripts.most_common())

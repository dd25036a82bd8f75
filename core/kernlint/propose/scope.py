"""Says what `suggest` cannot propose for."""

from collections import Counter
from collections.abc import Sequence

from fontTools.unicodedata import script_name

from kernlint.analysis.inspection import Inspection
from kernlint.errors import FontError
from kernlint.font.roles import COMMON, LETTERS, Kind
from kernlint.measure.font import MODELLED_SCRIPTS, MeasuredFont
from kernlint.wording import count


def refuse_out_of_scope(masters: Sequence[Inspection]) -> None:
    reasons = list(map(_why_nothing, masters))
    if all(reasons):
        raise FontError(reasons[0])


def scope_notes(inspection: Inspection) -> list[str]:
    if inspection.monospaced:
        return ["the font is monospaced, so nothing is proposed"]
    if unknown := _unknown_scripts(inspection.font):
        return [
            f"the models do not know {_names(unknown)}, so nothing is proposed for {count(unknown.total(), 'glyph')}"
        ]
    return []


def _why_nothing(inspection: Inspection) -> str | None:
    font, unknown = inspection.font, _unknown_scripts(inspection.font)
    known = (role for role in font.roles.values() if role.kind in LETTERS and role.script in MODELLED_SCRIPTS)
    if unknown and not any(known):
        return (
            f"nothing can be proposed: the models do not know {_names(unknown)}, "
            "and the font has no Latin, Greek, Cyrillic or Hebrew letters"
        )
    return "nothing can be proposed: the font is monospaced" if inspection.monospaced else None


def _unknown_scripts(font: MeasuredFont) -> Counter[str]:
    scripts = (role.script for role in font.roles.values() if role.kind is not Kind.MARK)
    return Counter(script for script in scripts if script not in (*MODELLED_SCRIPTS, COMMON))


def _names(scripts: Counter[str]) -> str:
    return ", ".join(script_name(script, script) for script, _ in scripts.most_common())

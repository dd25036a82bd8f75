from collections.abc import Iterator

from kernlint.analysis.evidence import Evidence, Suspect
from kernlint.analysis.inspection import Inspection
from kernlint.findings import Concern, Fault, Severity
from kernlint.rules.rule import Rule
from kernlint.wording import some, units


def check(inspection: Inspection) -> Iterator[Evidence]:
    if not inspection.font.widthless_letters:
        return
    name, *others = inspection.font.widthless_letters
    labels, advance = inspection.labels, inspection.master.glyphs[name].advance
    fault = Fault(glyph=name, side="right", companions=tuple(others), subject="all", by_hand="give it a width")
    problem = f"{labels.glyph(name)} has a width of {units(advance)}, so the next letter is drawn over it"
    detail = f"likewise {some(list(map(labels.glyph, others)))}" if others else ""
    yield Evidence.certain([Suspect(fault, problem, detail)])


RULE = Rule(
    name="missing-width",
    concern=Concern.MARGIN,
    severity=Severity.ERROR,
    summary="A letter has a width of zero or less.",
    rationale="Whatever follows is drawn on top of it. Its pairs and margins cannot be judged until it has a width.",
    false_alarms="A letter that the font uses as a combining mark, without giving it that category.",
    fix="Give the letter its width, or the category of a mark.",
    check=check,
)

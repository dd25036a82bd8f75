from collections.abc import Iterator

from kernlint.analysis.evidence import Evidence
from kernlint.analysis.inspection import Inspection
from kernlint.findings import Concern
from kernlint.rules.rule import Rule
from kernlint.rules.words.describing import cause_evidence


def check(inspection: Inspection) -> Iterator[Evidence]:
    yield cause_evidence("unattached mark", [cause for cause in inspection.word_causes if cause.is_unattached])


RULE = Rule(
    name="unattached-mark",
    concern=Concern.WORD,
    summary="A mark is not attached, and so collides or stands beside its letter.",
    rationale="""
        A letter that lacks an anchor, or a mark that lacks one to attach by, leaves the mark wherever the pen is. The
        rule speaks where that mark is attached to most other letters, or where most of the script's marks are.
    """,
    false_alarms="A mark that is drawn to stand beside its letter, and needs no anchor.",
    fix="Add the missing anchor to the named glyph.",
    check=check,
)

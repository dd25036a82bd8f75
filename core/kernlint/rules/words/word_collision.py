from collections.abc import Iterator

from kernlint.analysis.evidence import Evidence
from kernlint.analysis.inspection import Inspection
from kernlint.findings import Concern
from kernlint.rules.rule import Rule
from kernlint.rules.words.describing import cause_evidence


def check(inspection: Inspection) -> Iterator[Evidence]:
    yield cause_evidence("word contact", [cause for cause in inspection.word_causes if not cause.is_unattached])


RULE = Rule(
    name="word-collision",
    concern=Concern.WORD,
    summary="Marks, dots or letters touch in a real word, as HarfBuzz sets it.",
    rationale="""
        Words of each script that the font has are set with its default features and their language's own forms, and
        also beside each other and with punctuation. Where a glyph touches most of its partners in one place, as at a
        baseline, a headline, a cursive anchor or under a vowel sign, that is a join. Any other contact is listed, and
        so is a join with far more overlap than usual. One finding holds all the contacts of one anchor, mark or side.
        Two Latin, Greek, Cyrillic, Hebrew, Armenian or Georgian letters that stand as their kerning puts them are left
        to `collision`.
    """,
    false_alarms="A join that few glyphs make, such as a swash that is drawn through its neighbour.",
    fix="Set the suggested kerning, or move the named anchor. Where neither would do, the message says what to change.",
    check=check,
)

from collections.abc import Iterator

from kernlint.analysis.evidence import Evidence
from kernlint.analysis.inspection import Inspection
from kernlint.findings import Concern
from kernlint.rules.groups.accented_letters import accented_letters
from kernlint.rules.groups.moves import move_evidence
from kernlint.rules.rule import Rule


def check(inspection: Inspection) -> Iterator[Evidence]:
    yield from move_evidence(inspection, grouped=False)
    yield from accented_letters(inspection)


RULE = Rule(
    name="missing-group",
    concern=Concern.GROUP,
    summary="A glyph is left out of the group of its twins.",
    rationale="""
        Y goes unkerned while Ý is kerned, or Ą was added after the groups were made. The glyph's side, accents aside,
        is like that of a kerned glyph, designers usually group the two, and readers meet pairs that this would
        change. The glyphs that are missing from one group make one finding, and so does a set of accented letters
        that are missing from many.
    """,
    false_alarms="A glyph kept out because its accent or tail needs room, or one that has entries of its own.",
    fix="Put the glyph in the named group.",
    check=check,
)

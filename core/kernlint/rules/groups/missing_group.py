from functools import partial

from kernlint.findings import Concern
from kernlint.rules.groups.moves import move_evidence
from kernlint.rules.rule import Rule

RULE = Rule(
    name="missing-group",
    concern=Concern.GROUP,
    summary="A glyph is left out of the group of its twins.",
    rationale="""
        Y goes unkerned while Ý is kerned, or Ą was added after the groups were made. The glyph's side, accents aside,
        is like that of a kerned glyph, designers usually group the two, and readers meet pairs that this would
        change. The glyphs that are missing from one group make one finding.
    """,
    false_alarms="A glyph kept out because its accent or tail needs room, or one that has entries of its own.",
    fix="Put the glyph in the named group.",
    check=partial(move_evidence, grouped=False),
)

from functools import partial

from kernlint.rules.memberships import WRONG_GROUP, membership_findings
from kernlint.rules.rule import Rule

RULE = Rule(
    name=WRONG_GROUP,
    summary="A group member's side does not match its group.",
    rationale="""
        A copied glyph keeps its source's groups, and left and right are easily swapped. The member's side, accents
        aside, is unlike every other in its group and much nearer to a side in another group, whose kerning differs on
        pairs that readers meet.
    """,
    false_alarms="Unlike shapes that share a group to keep the kerning small, and that need nearly the same values.",
    fix="Move the glyph to the named group.",
    check=partial(membership_findings, rule=WRONG_GROUP),
)

from functools import partial

from kernlint.findings import Concern
from kernlint.rules.groups.moves import move_evidence
from kernlint.rules.rule import Rule

RULE = Rule(
    name="wrong-group",
    concern=Concern.GROUP,
    summary="A group member's side does not match its group.",
    rationale="""
        A copied glyph keeps its source's groups, and left and right are easily swapped. The member's side, accents
        aside, is unlike most in its group, and another group suits it better: by the shapes in it, by
        where the letter's other forms are, and by how well its kerning suits the side. The move would change pairs
        that readers meet.
    """,
    false_alarms="Unlike shapes that share a group to keep the kerning small, and that need nearly the same values.",
    fix="Move the glyph to the named group.",
    check=partial(move_evidence, grouped=True),
)

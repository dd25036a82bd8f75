from functools import partial

from kernlint.findings import Concern
from kernlint.rules.rule import Rule
from kernlint.rules.values.pair_values import TIGHTER, pair_evidence

RULE = Rule(
    name="too-loose",
    concern=Concern.ENTRY,
    summary="A pair has more white than this designer gives pairs of similar shape.",
    rationale="""
        Each entry is compared with how the rest of the font, and other designers, kern pairs of similar shape. A run of
        like pairs, or a whole side, that is wrong alike makes one finding.
        A pair that was never kerned, lost its entry or had its sign flipped leaves a hole in the word.
    """,
    false_alarms="""
        A pair left open on purpose, such as r n, or one that a ligature replaces. In a font with no kerning at all,
        the few pairs listed are judged by their shapes alone.
    """,
    fix="Set the named entry to about the suggested value, or add it.",
    check=partial(pair_evidence, direction=TIGHTER),
    uses_verdicts=True,
    says_why=1,
)

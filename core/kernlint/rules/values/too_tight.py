from functools import partial

from kernlint.findings import Concern
from kernlint.rules.rule import Rule
from kernlint.rules.values.pair_values import LOOSER, pair_evidence

RULE = Rule(
    name="too-tight",
    concern=Concern.ENTRY,
    summary="A pair has less white than this designer gives pairs of similar shape.",
    rationale="""
        Each entry is compared with how the rest of the font, and other designers, kern pairs of similar shape. A run of
        like pairs, or a whole side, that is wrong alike makes one finding.
        A stray entry, a slipped digit or a missing positive value makes a dark spot in the word.
    """,
    false_alarms="A pair tucked in on purpose, or one whose similar pairs are the ones that are wrong.",
    fix="Set the named entry to about the suggested value, or add it.",
    check=partial(pair_evidence, direction=LOOSER),
    uses_verdicts=True,
    says_why=1,
)

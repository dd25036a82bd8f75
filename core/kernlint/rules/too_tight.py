from kernlint.rules.pair_values import LOOSER, pair_findings
from kernlint.rules.rule import Rule

RULE = Rule(
    name="too-tight",
    summary="A pair has less white than this designer gives pairs of similar shape.",
    rationale="""
        The discriminator compares each entry with the font's other kerning, leaving the pair's own groups out.
        A stray entry, a slipped digit or a missing positive value makes a dark spot in the word.
    """,
    false_alarms="A pair tucked in on purpose, or one whose similar pairs are the ones that are wrong.",
    fix="Set the named entry to about the suggested value, or add it.",
    check=lambda inspection: pair_findings(inspection, LOOSER),
    uses_verdicts=True,
)

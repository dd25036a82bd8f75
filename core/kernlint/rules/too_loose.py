from kernlint.rules.pair_values import TIGHTER, pair_findings
from kernlint.rules.rule import Rule

RULE = Rule(
    name="too-loose",
    summary="A pair has more white than this designer gives pairs of similar shape.",
    rationale="""
        The discriminator compares each entry with the font's other kerning, leaving the pair's own groups out.
        A pair that was never kerned, lost its entry or had its sign flipped leaves a hole in the word.
    """,
    false_alarms="""
        A pair left open on purpose, such as r n, or one that a ligature replaces. In a font with no kerning at all,
        the few pairs listed are judged by their shapes alone.
    """,
    fix="Set the named entry to about the suggested value, or add it.",
    check=lambda inspection: pair_findings(inspection, TIGHTER),
    uses_verdicts=True,
)

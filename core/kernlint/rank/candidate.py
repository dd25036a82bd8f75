"""Makes a finding of a suspect."""

from collections.abc import Callable
from dataclasses import dataclass

from kernlint.analysis.evidence import Suspect
from kernlint.findings import Concern, Finding, Severity, topic_of
from kernlint.rank.ids import master_id

Examples = Callable[[str, str], str | None]


@dataclass(frozen=True)
class Candidate:
    """A finding that could be listed."""

    finding: Finding
    suspect: Suspect
    says_why: int
    score: float
    share: float
    """Its pairs' part of running text, as counted in the score."""
    bar: float

    @property
    def is_worth_listing(self) -> bool:
        return self.score >= self.bar or self.suspect.is_pressing or self.finding.severity is Severity.ERROR


def make_finding(
    suspect: Suspect, rule: str, concern: Concern, severity: Severity, confidence: float, master: str, example: Examples
) -> Finding:
    fault = suspect.fault
    topic = topic_of(fault, rule, concern)
    identifier = master_id(master, f"{rule} {topic} {fault.rtl}")
    message, word = worded(suspect, example)
    return Finding(
        **vars(fault),
        id=identifier,
        shared_id=identifier,
        family_cause=f"{rule} {suspect.family_topic or topic} {fault.rtl}",
        rule=rule,
        concern=concern,
        severity=suspect.severity or severity,
        confidence=confidence,
        message=message,
        word=word,
    )


def worded(suspect: Suspect, example: Examples) -> tuple[str, str | None]:
    """The message, and its example word."""
    pairs = suspect.fault.pairs
    word = suspect.word or (example(*pairs[0]) if pairs and suspect.reach else None)
    message = suspect.problem + (f", in {word}" if word and not suspect.word else "")
    message += f": {suspect.detail}" if suspect.detail else ""
    return "; ".join(filter(None, [message, suspect.also, suspect.fault.by_hand])), word

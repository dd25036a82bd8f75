"""What a rule is made of."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from kernlint.analysis.evidence import Evidence
from kernlint.analysis.inspection import Inspection
from kernlint.findings import Concern, Severity


@dataclass(frozen=True, kw_only=True)
class Rule:
    name: str
    concern: Concern
    severity: Severity = Severity.WARNING
    summary: str
    rationale: str
    false_alarms: str
    fix: str
    check: Callable[[Inspection], Iterable[Evidence]]
    uses_verdicts: bool = False
    """Whether it waits for the pair models."""
    says_why: int = 0
    """For rules on kerning values, from 1 up: of two findings on one entry, the higher rule's wording is kept."""

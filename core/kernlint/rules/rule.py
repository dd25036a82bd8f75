"""What a rule is made of."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from kernlint.analysis.inspection import Inspection
from kernlint.findings import Severity
from kernlint.rank.ranking import Candidate


@dataclass(frozen=True, kw_only=True)
class Rule:
    name: str
    severity: Severity = Severity.WARNING
    summary: str
    rationale: str
    false_alarms: str
    fix: str
    check: Callable[[Inspection], Iterable[Candidate]]
    uses_verdicts: bool = False
    """Whether it waits for the discriminator."""

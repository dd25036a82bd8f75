"""The rules, one to a file."""

from collections.abc import Sequence

from kernlint.errors import KernlintError
from kernlint.rules import too_loose, too_tight
from kernlint.rules.rule import Rule

RULES = {module.RULE.name: module.RULE for module in (too_loose, too_tight)}


def choose_rules(select: Sequence[str], ignore: Sequence[str]) -> list[Rule]:
    if unknown := [name for name in (*select, *ignore) if name not in RULES]:
        raise KernlintError(f"no rule named {unknown[0]!r}; choose from {', '.join(RULES)}")
    chosen = [rule for name, rule in RULES.items() if name in (select or RULES) and name not in ignore]
    if not chosen:
        raise KernlintError("no rule is left to run")
    return chosen

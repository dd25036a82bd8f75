"""The rules, one to a file or folder. A rule gives evidence, and knows nothing of options or ranking."""

from collections.abc import Sequence
from difflib import get_close_matches

from kernlint.errors import KernlintError
from kernlint.rules import lost_in_build, missing_width, sidebearing, tabular_kerning, word_space
from kernlint.rules.blocks import missing_kerning
from kernlint.rules.collision import rule as collision
from kernlint.rules.groups import missing_group, wrong_group
from kernlint.rules.rule import Rule
from kernlint.rules.structure import (
    ambiguous_exception,
    dead_entries,
    empty_group,
    groups_differ,
    redundant_exception,
    two_groups,
    unknown_name,
)
from kernlint.rules.values import asymmetric_pair, master_outlier, too_loose, too_tight
from kernlint.rules.words import between_masters, unattached_mark, word_collision

_FIT = (
    too_loose,
    too_tight,
    missing_kerning,
    collision,
    word_collision,
    unattached_mark,
    between_masters,
    wrong_group,
    missing_group,
    sidebearing,
    word_space,
    asymmetric_pair,
    master_outlier,
)
_FACTS = (tabular_kerning, missing_width, lost_in_build)
_STRUCTURE = (
    dead_entries,
    two_groups,
    groups_differ,
    ambiguous_exception,
    unknown_name,
    empty_group,
    redundant_exception,
)
RULES = {module.RULE.name: module.RULE for module in (*_FIT, *_FACTS, *_STRUCTURE)}
SETS = {"structure": tuple(module.RULE.name for module in _STRUCTURE)}


def expand(names: Sequence[str]) -> tuple[str, ...]:
    """The rules that these names of rules and sets stand for."""
    for name in names:
        if name not in RULES and name not in SETS:
            close = get_close_matches(name, [*RULES, *SETS], 1)
            raise KernlintError(
                f"no rule named {name!r}; " + (f"did you mean {close[0]}?" if close else "see `kernlint rules`")
            )
    return tuple(rule for name in names for rule in SETS.get(name, (name,)))


def choose_rules(select: Sequence[str], ignore: Sequence[str]) -> list[Rule]:
    selected, ignored = expand(select) or RULES, expand(ignore)
    chosen = [rule for name, rule in RULES.items() if name in selected and name not in ignored]
    if not chosen:
        raise KernlintError("no rule is left to run")
    return chosen

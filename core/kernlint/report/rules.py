"""The rules' own texts, for a terminal and for the reference page."""

import textwrap
from collections.abc import Sequence

from click import style

from kernlint.rules.rule import Rule

PAGE_WIDTH, TERMINAL_WIDTH = 120, 100


def render_list(rules: Sequence[Rule]) -> str:
    width = max(len(rule.name) for rule in rules)
    return "".join(
        f"{style(f'{rule.name:<{width}}', bold=True)}  {rule.severity:<7}  {rule.summary}\n" for rule in rules
    )


def render_rule(rule: Rule) -> str:
    parts = [f"{style(rule.name, bold=True)} ({rule.severity}): {rule.summary}"]
    parts += [f"{style(title, bold=True)}\n{_wrapped(text, TERMINAL_WIDTH, '  ')}" for title, text in _sections(rule)]
    return "\n\n".join(parts) + "\n"


def render_page(rules: Sequence[Rule]) -> str:
    parts = ["# Rules", "`kernlint rules --format markdown` writes this page from the text in each rule's file."]
    rows = [f"| [`{rule.name}`](#{rule.name}) | {rule.severity} | {rule.summary} |" for rule in rules]
    parts.append("\n".join(["| Rule | Severity | Finds |", "|---|---|---|", *rows]))
    for rule in rules:
        parts += [f"## {rule.name}", rule.summary]
        parts += [_wrapped(f"**{title}.** {text}", PAGE_WIDTH) for title, text in _sections(rule)]
    return "\n\n".join(parts) + "\n"


def _sections(rule: Rule) -> list[tuple[str, str]]:
    return [("Why", rule.rationale), ("Known false alarms", rule.false_alarms), ("Fix", rule.fix)]


def _wrapped(text: str, width: int, indent: str = "") -> str:
    return textwrap.fill(
        " ".join(text.split()), width, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False
    )

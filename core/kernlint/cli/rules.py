"""`kernlint rules [RULE]`"""

import click

from kernlint.cli.common import show


@click.command()
@click.argument("rule", required=False)
@click.option("--format", "form", type=click.Choice(["text", "markdown"]), default="text")
def rules(rule: str | None, form: str) -> None:
    """List the rules, or show one rule's reasons, false alarms and fix."""
    from kernlint.report.rules import render_list, render_page, render_rule
    from kernlint.rules import choose_rules

    chosen = choose_rules([rule] if rule else [], [])
    if form == "markdown":
        show(render_page(chosen))
    else:
        show("\n".join(map(render_rule, chosen)) if rule else render_list(chosen))

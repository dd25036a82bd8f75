"""`kernlint explain PATH LEFT RIGHT` or `kernlint explain PATH WORD`"""

from pathlib import Path

import click

from kernlint.cli.common import master_option, naming, show


@click.command()
@click.argument("path")
@click.argument("left", metavar="LEFT|WORD")
@click.argument("right", required=False)
@click.option("--language", metavar="CODE", help="Set the word in this language, as in ur.")
@master_option
def explain(path: str, left: str, right: str | None, language: str | None, master: str | None) -> None:
    """Show one pair's entry, fit and evidence, or how one word is set.

    LEFT and RIGHT are glyph names or characters, in reading order. One argument is a word.
    """
    from kernlint.analysis.survey import Survey
    from kernlint.checking import explanation
    from kernlint.checking.word_explanation import explain_word
    from kernlint.edit.journal import refuse_half_written
    from kernlint.formats.opening import open_family
    from kernlint.report.explanation import render_explanation, render_word

    with naming(path):
        family = open_family(Path(path))
        refuse_half_written([Path(path), *family.sources])
        surveys = (Survey(member.master()) for member in family.choose(master))
        if right is None:
            show("\n".join(render_word(path, explain_word(each, left, language)) for each in surveys))
        else:
            show("\n".join(render_explanation(path, explanation.explain(each, left, right)) for each in surveys))

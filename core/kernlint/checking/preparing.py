"""Checks the user's options, and completes them from kernlint.toml."""

from dataclasses import replace
from pathlib import Path

from kernlint.config.options import DEVICES, Options
from kernlint.config.settings import find_settings, with_settings
from kernlint.errors import FontError, KernlintError
from kernlint.formats.built import open_built
from kernlint.language.table import language_table, text_table
from kernlint.language.words import own_lists
from kernlint.rules import choose_rules


def validate(options: Options) -> None:
    """Refuses bad options before any font is read."""
    choose_rules(options.select, options.ignore)
    language_table(options.languages)
    if options.text is not None:
        own_lists(options.text, options.languages)
        text_table(options.text)
    open_built.cache_clear()
    for path in options.built:
        open_built(path)
    if options.device not in DEVICES:
        raise KernlintError(f"device must be one of {', '.join(DEVICES)}")
    if options.top is not None and options.top < 1:
        raise KernlintError("top must be at least 1")


def options_for(font: Path | None, options: Options) -> Options:
    """The options with the font's kernlint.toml applied."""
    file = font and find_settings(font)
    if not file:
        return options
    try:
        completed = with_settings(options, file)
        choose_rules(completed.select, completed.ignore)
        language_table(completed.languages)
    except KernlintError as error:
        raise FontError(f"{file}: {error}") from error
    changed = frozenset(name for name, value in vars(completed).items() if value != getattr(options, name))
    return replace(completed, from_settings=changed)

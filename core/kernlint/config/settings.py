"""kernlint.toml, found upwards from a font."""

import tomllib
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from kernlint.config.options import FAIL_LEVELS, Options
from kernlint.errors import KernlintError

FILE_NAME = "kernlint.toml"
LIST_KEYS = ("select", "ignore", "languages", "ignore-glyphs", "ignore-groups", "ignore-pairs")
KEYS = (*LIST_KEYS, "min-size", "fail-on")


def find_settings(font: Path) -> Path | None:
    font = font.absolute()
    # A folder that the path leaves again by ".." is not above the font.
    if climb := next((part for part in (font, *font.parents) if part.name == ".."), None):
        font = climb.resolve() / font.relative_to(climb)
    return next((file for folder in font.parents if (file := folder / FILE_NAME).is_file()), None)


def with_settings(options: Options, file: Path) -> Options:
    """The file fills in what the options leave unset."""
    try:
        stored = tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise KernlintError(str(error)) from error
    values = {key.replace("-", "_"): _checked(key, value) for key, value in stored.items()}
    if options.select:  # a rule that is asked for by name runs, whatever the file ignores
        values.pop("ignore", None)
    return replace(options, **{name: value for name, value in values.items() if getattr(options, name) in (None, ())})


def _checked(key: str, value: Any) -> Any:
    if key not in KEYS:
        raise KernlintError(f"unknown key {key!r}; did you mean {get_close_matches(key, KEYS, 1, 0)[0]!r}?")
    if key in LIST_KEYS:
        if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
            raise KernlintError(f'{key} must be a list of text, as in {key} = ["…"]')
        if key == "ignore-pairs" and (odd := [item for item in value if len(item.split()) != 2]):
            raise KernlintError(f'ignore-pairs takes two names with a space between, as in "T o", not {odd[0]!r}')
        return tuple(value)
    if key == "fail-on" and value not in FAIL_LEVELS:
        raise KernlintError(f"fail-on must be one of {', '.join(FAIL_LEVELS)}")
    if key == "min-size" and (isinstance(value, bool) or not isinstance(value, int | float) or not value >= 0):
        raise KernlintError("min-size must be a number of font units")
    return value

"""The settings file of a training run."""

import tomllib
from dataclasses import dataclass, fields
from pathlib import Path

from kernlint.errors import KernlintError


@dataclass(frozen=True)
class Settings:
    seed: int = 1
    steps: int = 2000
    spacing_steps: int = 2000
    group_steps: int = 2000
    learning_rate: float = 0.004
    checkpoint_steps: int = 1000
    threads: int = 1
    held_out_share: float = 0.1
    held_out_designs: tuple[str, ...] = ()
    training_designs: tuple[str, ...] = ()
    """Designs that are placed by name; a seeded hash places the rest."""
    left_out: tuple[str, ...] = ()
    """Fonts to skip, by the start of their path in the folder."""
    sides: int = 128
    """The most rows, and columns, of a font that one step sees."""
    queries: int = 2048
    """The cells that the discriminator judges in one step."""
    side_width: int = 128
    pair_width: int = 64
    cell_width: int = 160
    heads: int = 8


def read_settings(path: Path) -> Settings:
    try:
        given = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise KernlintError(f"{path}: {error}") from error
    defaults = {field.name: field.default for field in fields(Settings)}
    values = {key: tuple(value) if isinstance(value, list) else value for key, value in given.items()}
    for key, value in values.items():
        if key not in defaults:
            raise KernlintError(f"{path}: unknown setting {key}; choose from {', '.join(defaults)}")
        if type(value) is not type(defaults[key]):
            raise KernlintError(f"{path}: {key} must be written like {defaults[key]!r}")
    return Settings(**values)  # type: ignore[arg-type]

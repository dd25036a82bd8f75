"""A place in a design space, as the user types it."""

import re
from collections.abc import Iterable, Mapping

from kernlint.errors import FontError

AXIS_SETTING = re.compile(r"(\w+)[=:](-?\d+\.?\d*)")
Axes = Mapping[str, tuple[float, float, float]]
"""The minimum, default and maximum of each axis, by its tag."""


def read_location(wanted: str, names: Iterable[str]) -> dict[str, float]:
    """As in wght=700,wdth=75. The `names` of masters and instances are offered for anything else."""
    settings = [AXIS_SETTING.fullmatch(part) for part in wanted.replace(",", " ").split()]
    if not settings or not all(settings):
        choices = ", ".join(dict.fromkeys(names))
        raise FontError(f"no master or instance named {wanted!r}; give a location, or choose from {choices}")
    return {setting[1]: float(setting[2]) for setting in settings if setting}


def completed(location: Mapping[str, float], axes: Axes) -> dict[str, float]:
    """Axes that are not given stay at their default."""
    for tag, value in location.items():
        if tag not in axes:
            raise FontError(f"the font has no axis {tag}; its axes are: {', '.join(axes) or 'none'}")
        low, _, high = axes[tag]
        if not low <= value <= high:
            raise FontError(f"{tag}={value:g} is outside the axis, which runs from {low:g} to {high:g}")
    return {tag: location.get(tag, default) for tag, (_, default, _) in axes.items()}

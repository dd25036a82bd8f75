"""Where the masters of a variable font are."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import product
from math import dist
from typing import Any

from fontTools.varLib.models import piecewiseLinearMap

Location = dict[str, float]
Normaliser = Callable[[Mapping[str, float]], Sequence[float]]
CLOSE_ENOUGH = 2 / 16384  # normalised coordinates have 14 bits
SEARCH_STEPS = [0.5**power for power in range(2, 17)]  # as parts of an axis
MOST_MOVES = 50  # with one size of step


def master_locations(font: Any, normalised: Normaliser) -> list[Location]:
    """In user coordinates, the default first. A master is the peak of a region where kerning or widths vary."""
    axes = font["fvar"].axes
    stores = (getattr(font[tag].table, "VarStore", None) for tag in ("GDEF", "HVAR") if tag in font)
    peaks = next(filter(None, map(_peaks, stores)), None) or sorted(
        {tuple(end * (other is axis) for other in axes) for axis in axes for end in (-1, 1)}
    )
    avar, unmapped = font.get("avar"), partial(unmapped_location, font)
    locations = list(map(unmapped, peaks))
    # In version 2 of avar any axis may move any other, and that mapping has no inverse.
    if mapped_from := _peaks(getattr(getattr(avar, "table", None), "VarStore", None)):
        starts = list(map(unmapped, mapped_from))
        locations = [_search(peak, [unmapped(peak), *starts], axes, normalised) for peak in peaks]
    distinct: dict[tuple[float, ...], Location] = {}
    for location in [{axis.axisTag: axis.defaultValue for axis in axes}, *locations]:
        distinct.setdefault(tuple(normalised(location)), location)
    return list(distinct.values())


def unmapped_location(font: Any, normalised: Sequence[float]) -> Location:
    """In user coordinates."""
    segments = font["avar"].segments if "avar" in font else {}
    values = zip(font["fvar"].axes, normalised, strict=True)
    return {axis.axisTag: _user_value(axis, value, segments.get(axis.axisTag)) for axis, value in values}


def _peaks(store: Any) -> list[tuple[float, ...]]:
    regions = store.VarRegionList.Region if store else []
    return sorted({tuple(axis.PeakCoord for axis in region.VarRegionAxis) for region in regions})


def _search(peak: Sequence[float], starts: list[Location], axes: Sequence[Any], normalised: Normaliser) -> Location:
    """The location that comes nearest to the peak, found in ever smaller steps from the best of the starts."""

    def miss(location: Location) -> float:
        return dist(normalised(location), peak)

    def moved(location: Location, axis: Any, step: float) -> Location:
        value = location[axis.axisTag] + step * (axis.maxValue - axis.minValue)
        return location | {axis.axisTag: _on_axis(axis, value)}

    best = min(starts, key=miss)
    for step in SEARCH_STEPS:
        for _ in range(MOST_MOVES):
            if miss(best) <= CLOSE_ENOUGH:
                return best
            nearer = min((moved(best, axis, signed) for axis, signed in product(axes, (step, -step))), key=miss)
            if miss(nearer) >= miss(best):
                break
            best = nearer
    return best


def _user_value(axis: Any, normalised: float, mapping: dict[float, float] | None) -> float:
    if mapping:
        normalised = piecewiseLinearMap(normalised, {mapped: plain for plain, mapped in mapping.items()})
    reach = axis.maxValue - axis.defaultValue if normalised > 0 else axis.defaultValue - axis.minValue
    return _on_axis(axis, axis.defaultValue + normalised * reach)


def _on_axis(axis: Any, value: float) -> float:
    reach = axis.maxValue - axis.defaultValue if value > axis.defaultValue else axis.defaultValue - axis.minValue
    return min(max(round(value, 1 if reach >= 50 else 3), axis.minValue), axis.maxValue)

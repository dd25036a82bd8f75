"""Where the masters of a variable font are."""

from typing import Any

from fontTools.varLib.models import piecewiseLinearMap


def master_locations(font: Any) -> list[dict[str, float]]:
    """In user coordinates, the default first. A master is the peak of a region where kerning or widths vary."""
    axes = font["fvar"].axes
    stores = (getattr(font[tag].table, "VarStore", None) for tag in ("GDEF", "HVAR") if tag in font)
    regions: list[Any] = next(
        (store.VarRegionList.Region for store in stores if store and store.VarRegionList.Region), []
    )
    peaks = {tuple(axis.PeakCoord for axis in region.VarRegionAxis) for region in regions}
    if not peaks:
        peaks = {tuple(end * (other is axis) for other in axes) for axis in axes for end in (-1, 1)}
    segments = font["avar"].segments if "avar" in font else {}
    locations = [{axis.axisTag: axis.defaultValue for axis in axes}]
    for peak in sorted(peaks):
        location = {
            axis.axisTag: _user_value(axis, x, segments.get(axis.axisTag)) for axis, x in zip(axes, peak, strict=True)
        }
        if location not in locations:
            locations.append(location)
    return locations


def _user_value(axis: Any, normalised: float, mapping: dict[float, float] | None) -> float:
    if mapping:
        normalised = piecewiseLinearMap(normalised, {mapped: plain for plain, mapped in mapping.items()})
    reach = axis.maxValue - axis.defaultValue if normalised > 0 else axis.defaultValue - axis.minValue
    return min(
        max(round(axis.defaultValue + normalised * reach, 1 if reach >= 50 else 3), axis.minValue), axis.maxValue
    )

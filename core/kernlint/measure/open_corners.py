"""Erases open corners as a build from Glyphs does.

A designer may leave two segments crossing, joined by a short line beyond the crossing. The build cuts that spur off.
The test for one is glyphsLib's, which is slow to import and to run on every glyph.
"""

import numpy as np

from kernlint.arrays import Bools, Floats, Ints

LINE_STEPS = 1


def erase_open_corners(segments: Floats, contour_sizes: Ints) -> Bools:
    """Shortens the segments, which are rows as `SegmentPen` records them, and gives those that remain."""
    ends = np.cumsum(contour_sizes)
    before, after = np.arange(len(segments)) - 1, np.arange(len(segments)) + 1
    before[ends - contour_sizes], after[ends - 1] = ends - 1, ends - contour_sizes
    kept = np.ones(len(segments), bool)
    for line in _possible_spurs(segments, before, after).tolist():
        previous, following = before[line], after[line]
        if previous != following and _cut_at_crossing(segments[previous], segments[following]):
            kept[line] = False
            after[previous], before[following] = following, previous
    return kept


def _possible_spurs(segments: Floats, before: Ints, after: Ints) -> Ints:
    """The lines whose neighbours both lie to their right, and near enough to cross."""
    points, is_line = segments[:, :8].reshape(-1, 4, 2), segments[:, 8] == LINE_STEPS
    lines = np.flatnonzero(is_line)
    start, direction = points[lines, 0], points[lines, 3] - points[lines, 0]

    def is_to_the_right(places: Floats) -> Bools:
        return direction[:, 0] * (places - start)[:, 1] < direction[:, 1] * (places - start)[:, 0]

    arriving = points[before[lines], np.where(is_line[before[lines]], 0, 2)]
    leaving = points[after[lines], np.where(is_line[after[lines]], 3, 1)]
    lines = lines[is_to_the_right(arriving) & is_to_the_right(leaving)]
    one, other = points[before[lines]], points[after[lines]]
    return lines[((one.min(axis=1) <= other.max(axis=1)) & (other.min(axis=1) <= one.max(axis=1))).all(axis=1)]


def _cut_at_crossing(arriving: Floats, leaving: Floats) -> bool:
    from fontTools.misc.bezierTools import segmentSegmentIntersections

    crossings = segmentSegmentIntersections(_control_points(arriving), _control_points(leaving))
    crossing = next((x for x in crossings if 0 <= x.t1 <= 1 and 0 <= x.t2 <= 1), None)
    if crossing is None:
        return False
    shorter, longer = sorted((1 - crossing.t1, crossing.t2))  # the parts of the two segments that are in the spur
    if shorter <= 0.001 or not (longer < 0.5 or (shorter < 0.3 and longer < 0.99)):
        return False
    arriving[:8], leaving[:8] = _split(arriving, crossing.t1)[0], _split(leaving, crossing.t2)[1]
    leaving[:2] = arriving[6:8]
    return True


def _control_points(segment: Floats) -> list[tuple[float, float]]:
    points = [(x, y) for x, y in segment[:8].reshape(4, 2).tolist()]
    return [points[0], points[3]] if segment[8] == LINE_STEPS else points


def _split(segment: Floats, t: float) -> Floats:
    from fontTools.misc.bezierTools import splitCubicAtT

    if segment[8] != LINE_STEPS:
        return np.reshape(splitCubicAtT(*_control_points(segment), t), (2, 8))
    start, end = segment[:2], segment[6:8]
    middle = start + t * (end - start)
    return np.reshape([start, start, middle, middle, middle, middle, end, end], (2, 8))

"""Collisions of two glyphs across a narrow one, as in P comma quote, or f space T."""

from collections.abc import Iterator

import numpy as np

from kernlint.analysis.inspection import Inspection
from kernlint.findings import MAX_PAIRS, Change, Finding
from kernlint.font.kerning import FIRST, SECOND
from kernlint.measure.fit import clearance
from kernlint.rank.ranking import Candidate, worth
from kernlint.rules.contacts import BY_KERNING, CLEAR_MARGIN, IN_A_JOINED_SCRIPT, is_joined, near_distance
from kernlint.rules.touch import Touch
from kernlint.wording import some, units

NARROW_CHARACTERS = " .,’'·-"
RAREST_RUN = 1e-10


def collisions_across(inspection: Inspection, glyphs: list[str], touch: Touch, rtl: bool) -> Iterator[Candidate]:
    """A finding for each middle glyph."""
    font, kerning, audience = inspection.font, inspection.master.kerning_for(rtl), inspection.audience
    cap_height, near = font.frame.cap_height, near_distance(inspection)
    glyphs = [name for name in glyphs if font.roles[name].encoded and audience.general.glyph_share(name, FIRST)]
    facing = [font.sides[position ^ rtl][font.profiles.rows(glyphs)] for position in (FIRST, SECOND)]
    logit = BY_KERNING + IN_A_JOINED_SCRIPT * is_joined(inspection)
    for middle in filter(font.profiles.index.__contains__, map(font.master.cmap.get, NARROW_CHARACTERS)):
        if not middle or not glyphs:
            continue
        before = (kerning.matrix(glyphs, [middle])[:, 0] + font.master.glyphs[middle].advance) / cap_height
        after = kerning.matrix([middle], glyphs)[0] / cap_height
        leading, trailing = audience.shares(glyphs, [middle])[:, 0], audience.shares([middle], glyphs)[0]
        reach = [
            np.where(used > 0, side.min(axis=1) + moved, np.inf)
            for side, moved, used in zip(facing, (before, after), (leading, trailing), strict=True)
        ]
        rows, columns = (np.flatnonzero(reach[p] < near - reach[1 - p].min()) for p in (FIRST, SECOND))
        overlaps = -clearance(facing[FIRST][rows] + before[rows, None], facing[SECOND][columns] + after[columns, None])
        shares = np.outer(leading[rows], trailing[columns]) / max(trailing.sum(), 1e-12)
        shares *= audience.general.can_meet([glyphs[row] for row in rows], [glyphs[column] for column in columns])
        merits = worth(0, (overlaps + CLEAR_MARGIN) * cap_height / font.master.units_per_em, shares)
        nominated = sorted(
            np.argwhere((overlaps > -near) & (shares > RAREST_RUN)).tolist(), key=lambda at: -merits[*at]
        )
        runs = {(glyphs[rows[i]], middle, glyphs[columns[j]]): (i, j) for i, j in nominated[:MAX_PAIRS]}
        runs = {run: at for run, at in runs.items() if touch.is_near(run) and font.reads_rtl(run) == rtl}
        if not runs:
            continue
        changes: dict[tuple[str, str], float] = {}
        for run, at in runs.items():
            pair = min(run[:2], run[1:], key=lambda pair: kerning.value(*pair))
            cleared = inspection.rounded(kerning.value(*pair) + touch.room_needed(run, float(overlaps[at])), up=True)
            changes[pair] = max(cleared, changes.get(pair, cleared))
        (run, at), (pair, suggested) = next(iter(runs.items())), next(iter(changes.items()))
        first, _, last = map(inspection.label, run)
        message = f"{first} and {last} {'collide' if touch.touches(run) else 'nearly touch'} across {middle}: "
        message += f"{inspection.labels(pair)} is {units(kerning.value(*pair))} now, {suggested} clears it"
        if len(runs) > 1:
            message += f"; also {some([inspection.labels(other) for other in list(runs)[1:]], 3)}"
        finding = Finding(
            rule="collision",
            confidence=0,
            message=message,
            pairs=tuple(dict.fromkeys([*changes, run[:2], run[1:]]))[:MAX_PAIRS],
            entry=pair,
            current=kerning.value(*pair),
            suggested=suggested,
            pair_count=len(changes),
            word="".join(font.roles[name].text for name in run),
            rtl=rtl,
            changes=tuple(Change(*change) for change in changes.items()),
            subject=f"across {middle}",
        )
        yield inspection.candidate(finding, logit, float(overlaps[at] + CLEAR_MARGIN) * cap_height, float(shares[at]))

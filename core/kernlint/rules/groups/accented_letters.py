"""Evidence on a set of accented letters that were added after the groups were made."""

from collections.abc import Iterator
from dataclasses import replace

from kernlint.analysis.evidence import Evidence, Reach, Suspect
from kernlint.analysis.inspection import Inspection
from kernlint.analysis.memberships import MisplacedGlyphs
from kernlint.rules.groups.moves import describe_move, error_size
from kernlint.wording import some

FEWEST_GROUPS = 3
LIKELY = -1.0  # the group model's log-odds
VIETNAMESE = {*map(chr, range(0x1EA0, 0x1EFA)), *"ƠơƯưĂăĨĩŨũ"}


def accented_letters(inspection: Inspection) -> Iterator[Evidence]:
    """They make one finding, though each has another group to join."""
    moves = sorted(filter(_joins_own_letter, inspection.misplaced_glyphs), key=lambda move: -move.lead.shares.sum())
    if len(moves) >= FEWEST_GROUPS:
        signs = {"model": sum(move.lead.logit for move in moves) / len(moves)}
        size, share = max(error_size(move.lead) for move in moves), sum(move.lead.shares.sum() for move in moves)
        yield Evidence("accented letters", signs, [size], [share], lambda _: _describe(inspection, moves))


def _joins_own_letter(move: MisplacedGlyphs) -> bool:
    sides, glyph, twin = move.sides, move.lead.glyph, move.lead.twin
    is_form = sides.accented[glyph] and sides.letters[glyph] == sides.letters[twin]
    return bool(is_form and sides.grouped[twin] and not (move.is_grouped or sides.rtl) and move.lead.logit > LIKELY)


def _describe(inspection: Inspection, moves: list[MisplacedGlyphs]) -> Suspect:
    labels, roles = inspection.labels, inspection.font.roles
    faults = [describe_move(labels, move).fault for move in moves]
    regroupings = tuple(regrouping for fault in faults for regrouping in fault.regroupings)
    glyphs = list(dict.fromkeys(regrouping.glyph for regrouping in regroupings))
    kind = "Vietnamese" if sum(roles[name].text in VIETNAMESE for name in glyphs) > 0.8 * len(glyphs) else "accented"
    pairs, lead = [pair for fault in faults for pair in fault.pairs], faults[0]
    fault = replace(
        lead,
        pairs=tuple(dict.fromkeys([*(each.pairs[0] for each in faults), *pairs]))[: len(lead.pairs)],
        pair_count=sum(each.pair_count for each in faults),
        companions=tuple(glyphs[1:]),
        regroupings=regroupings,
        subject="accented letters",
    )
    problem = (
        f"{len(glyphs)} {kind} letters are left out of their base letters' groups "
        f"({some(list(map(labels.glyph, glyphs)))}); "
        f"{labels.run(lead.pairs[0])} is {lead.current:g} where it would be {lead.suggested:g}"
    )
    return Suspect(fault, problem, reach=Reach.of(pairs), is_block=True)

"""A group move reaches every master, also those in which it was neither listed nor tried."""

from kernlint.analysis.exceptions import covering_entries
from kernlint.analysis.survey import Survey
from kernlint.analysis.trial import Trial
from kernlint.edit.edits import Edits
from kernlint.findings import Change, Concern, Fault


def exceptions_for_moves(survey: Survey, edits: Edits) -> Edits:
    """The entries that keep the moved glyphs from touching anything in this master."""
    needed = Edits()
    for rtl in survey.font.directions:
        moves = Fault(regroupings=tuple(move for move in edits.regroupings if move.rtl == rtl))
        changes = tuple(Change(entry, x) for (way, entry), x in edits.entries.items() if way == rtl and x is not None)
        trial = Trial(survey, rtl)
        fixed = trial.unfixed.with_fix(Fault(regroupings=moves.regroupings, changes=changes), Concern.GROUP)
        exceptions = covering_entries(survey, fixed.kerning, trial.floors(fixed, moves, 0))
        needed.entries |= {(rtl, entry): value for entry, value in exceptions.items()}
    return needed

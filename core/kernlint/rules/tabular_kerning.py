from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from kernlint.analysis.evidence import Evidence, Reach, Suspect
from kernlint.analysis.inspection import Inspection
from kernlint.findings import MAX_PAIRS, Change, Concern, Fault, Severity
from kernlint.font.direction import POSITIONS, Pair
from kernlint.rules.rule import Rule
from kernlint.wording import count, units

SEPARATORS = ".,:"


def check(inspection: Inspection) -> Iterator[Evidence]:
    yield Evidence.certain(list(_suspects(inspection)))
    for figures in () if inspection.font.monospaced else inspection.font.tabular_sets:
        yield from _with_separators(inspection, figures)


def _with_separators(inspection: Inspection, figures: list[str]) -> Iterator[Evidence]:
    """As in 7.7 and 11:47. Many designers kern these on purpose, so it is only a warning."""
    font, problem = inspection.font, "tabular figures are kerned with punctuation"
    separators = [name for name in map(font.master.cmap.get, SEPARATORS) if name and name in font.inked]
    pairs = [*product(figures, separators), *product(separators, figures)]
    for suspect in _kerned_pairs(inspection, pairs, problem, f"{figures[0]} with punctuation"):
        warning = replace(suspect, severity=Severity.WARNING, reach=Reach.of(suspect.fault.pairs))
        size, share = abs(suspect.fault.shift) / font.master.units_per_em, inspection.usage.shares_of(pairs).sum()
        yield Evidence("tabular separator", {}, [size], [share], [warning].__getitem__)


def _suspects(inspection: Inspection) -> Iterator[Suspect]:
    font, kerning = inspection.font, inspection.master.kerning
    if font.monospaced:
        kerned = [name for name in font.profiles.names if any(kerning.is_kerned(name, p) for p in POSITIONS)]
        yield from _kerned(inspection, kerned, "the monospace is kerned", "monospace")
        return
    for figures in font.tabular_sets:
        default = all(font.roles[name].encoded for name in figures)
        problem = "the default figures are tabular, but kerned" if default else "tabular figures are kerned"
        yield from _kerned(inspection, figures, problem, figures[0])


def _kerned(inspection: Inspection, glyphs: Sequence[str], problem: str, subject: str) -> Iterator[Suspect]:
    places = np.argwhere(inspection.master.kerning.matrix(glyphs, glyphs))
    return _kerned_pairs(
        inspection, [(glyphs[row], glyphs[column]) for row, column in places.tolist()], problem, subject
    )


def _kerned_pairs(inspection: Inspection, among: list[Pair], problem: str, subject: str) -> Iterator[Suspect]:
    kerning = inspection.master.kerning
    sizes = {pair: size for pair in among if (size := abs(kerning.value(*pair))) >= 0.5}
    if not sizes:
        return
    pairs = sorted(sizes, key=lambda pair: -sizes[pair])
    changes = {}
    for pair in pairs:
        entry = kerning.entry_to_edit(*pair)
        # An entry that also kerns other glyphs has to stay, so these pairs get exceptions.
        own = entry in changes or all(each in sizes for each in kerning.pairs_of(entry))
        changes[entry if own else pair] = 0
    current = kerning.value(*pairs[0])
    fault = Fault(
        pairs=tuple(pairs[:MAX_PAIRS]),
        entry=next(iter(changes)),
        current=current,
        suggested=0,
        pair_count=len(pairs),
        changes=tuple(Change(*change) for change in changes.items()),
        subject=subject,
    )
    detail = f"{inspection.labels.run(pairs[0])} is {units(current)}"
    detail += f", one of {count(len(pairs), 'pair')}" if len(pairs) > 1 else ""
    yield Suspect(fault, f"{problem}, so columns will not line up", detail)


RULE = Rule(
    name="tabular-kerning",
    concern=Concern.ENTRY,
    severity=Severity.ERROR,
    summary="Tabular figures, or the glyphs of a monospace, are kerned.",
    rationale="""
        Figures of one width exist to line up in columns, and any kerning between them undoes that. The rule looks at
        the figures that `tnum` gives, at those named as tabular, and at the default figures if all ten have one width
        and the font has no others for the purpose. Kerning between them and a period, comma or colon is a warning.
    """,
    false_alarms="Default figures that happen to share a width, in a font that is not meant for tables.",
    fix="Remove the entries, or take the tabular figures out of the proportional figures' groups.",
    check=check,
    says_why=5,
)

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from fontTools.unicodedata import script_name

from kernlint.analysis.evidence import Evidence, Suspect
from kernlint.analysis.inspection import Inspection
from kernlint.arrays import Bools, Floats, Ints
from kernlint.findings import MAX_PAIRS, Concern, Fault, Severity
from kernlint.font.direction import FIRST, SECOND, Pair
from kernlint.font.kerning import Kerning
from kernlint.font.master import Master
from kernlint.font.roles import COMMON
from kernlint.rules.rule import Rule
from kernlint.wording import count, some, units

ROUNDING = 1.0  # a variable font rounds its values, and then their deltas


class KernedPairs(NamedTuple):
    """The pairs of one script that the source kerns, as places among some first and second glyphs."""

    script: str
    rtl: bool
    firsts: list[str]
    seconds: list[str]
    rows: Ints
    columns: Ints
    values: Floats

    def values_in(self, kerning: Kerning, names: Mapping[str, str]) -> Floats:
        firsts, seconds = ([names[name] for name in side] for side in (self.firsts, self.seconds))
        return kerning.matrix(firsts, seconds)[self.rows, self.columns]

    def shaped_by(self, built: Master, names: Mapping[str, str]) -> Floats:
        assert built.shape_pairs
        firsts, seconds = (np.array([names[name] for name in side], object) for side in (self.firsts, self.seconds))
        return built.shape_pairs(firsts[self.rows].tolist(), seconds[self.columns].tolist(), self.script)


class Loss(NamedTuple):
    """Some pairs that ship with another value. The values are those of the first, which is the most telling."""

    script: str
    rtl: bool
    pairs: tuple[Pair, ...]
    pair_count: int
    wanted: float
    found: float
    weight: float
    all_unkerned: bool

    @property
    def amount(self) -> str:
        kind = "figure or punctuation" if self.script == COMMON else script_name(self.script, self.script)
        return count(self.pair_count, f"{kind} pair")


def check(inspection: Inspection) -> Iterator[Evidence]:
    yield Evidence.certain(list(_suspects(inspection)))


def _suspects(inspection: Inspection) -> Iterator[Suspect]:
    master = inspection.master
    own_names = {name: name for name in master.glyphs}
    yield from _languages_without_kerning(master, "the font")
    yield from _dropped_kern_table(inspection, master, own_names, "the font")
    for name, built, names in inspection.builds or ():
        yield from _languages_without_kerning(built, name)
        yield from _dropped_kern_table(inspection, built, names, name)
        yield from _lost_in(inspection, built, names, name)
    if inspection.builds is None and master.edited_kernings:
        yield from _changed_by_feature(inspection, own_names)


def _languages_without_kerning(master: Master, name: str) -> Iterator[Suspect]:
    if master.unkerned_languages:
        problem = f"{name} has no kerning in text marked as {some(master.unkerned_languages, 8)}"
        fault = Fault(subject=f"{name} languages", by_hand="declare them with `languagesystem`, and build again")
        yield Suspect(fault, problem, "its kern feature leaves them out")


def _lost_in(inspection: Inspection, built: Master, names: Mapping[str, str], build: str) -> Iterator[Suspect]:
    scale = inspection.master.units_per_em / built.units_per_em
    for loss in _losses(inspection, names, lambda pairs: pairs.shaped_by(built, names) * scale):
        problem = f"{build} {'lacks' if loss.all_unkerned else 'lacks or changes'} {loss.amount}"
        yield _suspect(
            inspection,
            loss,
            problem,
            ("in the source", "there"),
            f"{build} {loss.script}",
            "check the features, and build again",
        )


def _changed_by_feature(inspection: Inspection, names: Mapping[str, str]) -> Iterator[Suspect]:
    master = inspection.master
    for loss in _losses(inspection, names, lambda pairs: pairs.values_in(master.kerning_for(pairs.rtl), names)):
        effect = "overrides" if master.kern_feature and master.kern_feature.replaces_kerning else "adds to"
        problem = f"a hand-written kern feature {effect} the kerning of {loss.amount}"
        yield _suspect(
            inspection,
            loss,
            problem,
            ("in the source", "once built"),
            f"None {loss.script}",
            "bring the feature into line, or remove it",
        )


def _dropped_kern_table(inspection: Inspection, font: Master, names: Mapping[str, str], name: str) -> Iterator[Suspect]:
    """One finding for all scripts, with the pairs of the script that loses most."""
    if not (remaining := font.browser_kernings):
        return

    def in_browsers(pairs: KernedPairs) -> Floats:
        stored, kept = (pairs.values_in(x, names) for x in (font.kerning_for(pairs.rtl), remaining[pairs.rtl]))
        return np.where(stored != kept, 0, pairs.values)

    if losses := list(_losses(inspection, names, in_browsers)):
        total = sum(loss.pair_count for loss in losses)
        worst = max(losses, key=lambda loss: loss.weight)._replace(pair_count=total)
        problem = (
            f"browsers drop the kern table of {name}, which is too long for its format, and lose {count(total, 'pair')}"
        )
        yield _suspect(
            inspection,
            worst,
            problem,
            ("as stored", "in a browser"),
            f"{name} kern table",
            "export the kerning as GPOS",
        )


def _losses(
    inspection: Inspection, names: Mapping[str, str], shipped: Callable[[KernedPairs], Floats]
) -> Iterator[Loss]:
    """One for each script that has any."""
    for rtl in inspection.font.directions:
        for pairs in _kerned_pairs(inspection, names, rtl):
            found = shipped(pairs)
            errors = np.abs(pairs.values - found)
            lost = np.flatnonzero(errors > ROUNDING)
            if not len(lost):
                continue
            shares = inspection.usage.shares(pairs.firsts, pairs.seconds)[pairs.rows, pairs.columns]
            weights = (shares + 1e-12) ** 0.3 * errors
            telling = lost[np.argsort(-weights[lost], kind="stable")[:MAX_PAIRS]]
            yield Loss(
                pairs.script,
                rtl,
                tuple((pairs.firsts[pairs.rows[at]], pairs.seconds[pairs.columns[at]]) for at in telling),
                len(lost),
                float(pairs.values[telling[0]]),
                float(found[telling[0]]),
                float(weights[lost].sum()),
                not found[lost].any(),
            )


def _kerned_pairs(inspection: Inspection, names: Mapping[str, str], rtl: bool) -> Iterator[KernedPairs]:
    """Script by script. Pairs of two common glyphs count as a script of their own, which runs left to right."""
    roles, source = inspection.font.roles, inspection.master.edited_kerning(rtl)
    # Figures run left to right in every script.
    present = [
        name for name in inspection.font.profiles.names if name in names and not (rtl and roles[name].text.isdecimal())
    ]

    def are_of(script: str, glyphs: Sequence[str]) -> Bools:
        return np.array([roles[name].script == script for name in glyphs], bool)

    for script in sorted({roles[name].script for name in present if roles[name].rtl == rtl}):
        glyphs = [name for name in present if roles[name].script in (script, COMMON)]
        firsts, seconds = (
            [name for name in glyphs if source.is_kerned(name, position)] for position in (FIRST, SECOND)
        )
        values = source.matrix(firsts, seconds)
        of_script = np.logical_or.outer(are_of(script, firsts), are_of(script, seconds))
        rows, columns = np.nonzero((values != 0) & of_script & inspection.usage.can_meet(firsts, seconds))
        if len(rows):
            yield KernedPairs(script, rtl, firsts, seconds, rows, columns, values[rows, columns])


def _suspect(
    inspection: Inspection, loss: Loss, problem: str, places: tuple[str, str], subject: str, by_hand: str
) -> Suspect:
    """`places` say where the wanted and the found value are."""
    pair = loss.pairs[0]
    values = f"{units(loss.wanted)} {places[0]} and {units(loss.found)} {places[1]}"
    fault = Fault(
        pairs=loss.pairs,
        entry=inspection.master.edited_kerning(loss.rtl).entry(*pair),
        current=round(loss.found, 1),
        suggested=round(loss.wanted, 1),
        pair_count=loss.pair_count,
        rtl=loss.rtl,
        subject=subject,
        by_hand=by_hand,
    )
    return Suspect(fault, problem, f"{inspection.labels.run(pair)} is {values}", word=inspection.usage.example(*pair))


RULE = Rule(
    name="lost-in-build",
    concern=Concern.BUILD,
    severity=Severity.ERROR,
    summary="Kerning in the source does not reach the shipped font.",
    rationale="""
        With `--built FONT`, each master's pairs are compared, script by script, with what HarfBuzz gives for the
        binary; a master is recognised there by its widths. Without it, the rule looks for a hand-written `kern`
        feature: ufo2ft drops all of kerning.plist for such a feature, unless it has an `# Automatic Code` line or
        KernFeatureWriter's mode is `append`, when both add up. In a compiled font it finds languages for which the
        `kern` feature is not registered, and a legacy `kern` table with over 10,920 pairs in a subtable, which
        browsers drop.
    """,
    false_alarms="A build that is older than the source, or a feature that is meant to adjust some pairs.",
    fix=(
        "Add `# Automatic Code` to the feature or remove it, declare the missing `languagesystem`, or export the "
        "kerning as GPOS, and build again."
    ),
    check=check,
)

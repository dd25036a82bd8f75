from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np
from fontTools.unicodedata import script_name

from kernlint.analysis.inspection import Inspection
from kernlint.findings import MAX_PAIRS, Finding, Severity
from kernlint.font.kerning import FIRST, SECOND, Kerning
from kernlint.font.master import Master
from kernlint.font.roles import COMMON
from kernlint.rank.ranking import Candidate
from kernlint.rules.built_fonts import built_masters, built_names
from kernlint.rules.rule import Rule
from kernlint.wording import count, some, units

ROUNDING = 1.0  # a variable font rounds its values, and then their deltas


def check(inspection: Inspection) -> Iterator[Candidate]:
    master, paths = inspection.master, inspection.options.built
    yield from _languages_without_kerning(master, "the font")
    if paths:
        builds = list(built_masters(master, paths, alone=not inspection.siblings))
        if not builds:
            master.note("no built font has this master's widths, so it was not compared with a build")
        for path, built in builds:
            names, scale = built_names(master, built), master.units_per_em / built.units_per_em
            yield from _languages_without_kerning(built, Path(path).name)
            for rtl in inspection.directions:
                yield from _losses(inspection, built.kerning_for(rtl), names, scale, rtl, Path(path).name)
    elif master.edited_kernings:
        names = {name: name for name in master.glyphs}
        for rtl in inspection.directions:
            yield from _losses(inspection, master.kerning_for(rtl), names, 1, rtl, None)


def _languages_without_kerning(master: Master, name: str) -> Iterator[Candidate]:
    if master.unkerned_languages:
        languages = some(master.unkerned_languages, 8)
        message = f"{name} has no kerning in text marked as {languages}: its kern feature leaves them out"
        yield Candidate.certain(
            Finding(rule=RULE.name, severity=Severity.ERROR, confidence=1, message=message, subject=f"{name} languages")
        )


def _losses(
    inspection: Inspection, shipped: Kerning, names: Mapping[str, str], scale: float, rtl: bool, build: str | None
) -> Iterator[Candidate]:
    """A finding for each script; pairs of two common glyphs count as a script of their own."""
    font, source = inspection.font, inspection.master.edited_kerning(rtl)
    present = [
        name
        for name in font.profiles.names
        if name in names and (font.roles[name].rtl == rtl or font.roles[name].script == COMMON)
    ]
    firsts, seconds = ([name for name in present if source.is_kerned(name, position)] for position in (FIRST, SECOND))
    wanted = source.matrix(firsts, seconds)
    found = shipped.matrix([names[name] for name in firsts], [names[name] for name in seconds]) * scale
    rows, columns = np.nonzero(
        (np.abs(wanted - found) > ROUNDING) & (wanted != 0) & inspection.audience.general.can_meet(firsts, seconds)
    )
    first_scripts, second_scripts = (
        np.array([font.roles[name].script for name in side], str) for side in (firsts, seconds)
    )
    scripts = np.where(first_scripts[rows] == COMMON, second_scripts[columns], first_scripts[rows])
    same_script = (second_scripts[columns] == scripts) | (second_scripts[columns] == COMMON)
    if rtl:  # figures run left to right, and a pair of common glyphs belongs to that direction
        figures = [np.array([font.roles[name].text.isdecimal() for name in side], bool) for side in (firsts, seconds)]
        same_script &= (scripts != COMMON) & ~figures[FIRST][rows] & ~figures[SECOND][columns]
    weights = (inspection.audience.shares(firsts, seconds)[rows, columns] + 1e-12) ** 0.3 * np.abs(wanted - found)[
        rows, columns
    ]
    for script in np.unique(scripts[same_script]).tolist():
        lost = np.flatnonzero((scripts == script) & same_script)
        lost = lost[np.argsort(-weights[lost], kind="stable")]
        pairs = tuple((firsts[rows[at]], seconds[columns[at]]) for at in lost[:MAX_PAIRS])
        own, other = (float(values[rows[lost[0]], columns[lost[0]]]) for values in (wanted, found))
        amount = count(
            len(lost), f"{'figure or punctuation' if script == COMMON else script_name(script, script)} pair"
        )
        if build:
            problem = (
                f"{build} {'lacks' if not found[rows[lost], columns[lost]].any() else 'lacks or changes'} {amount}"
            )
        else:
            effect = "adds to" if abs(other) > abs(own) else "overrides"
            problem = f"a hand-written kern feature {effect} the kerning of {amount}"
        message = f"{problem}: {inspection.labels(pairs[0])} is {units(own)} in the source"
        message += f" and {units(other)} {'there' if build else 'once built'}"
        finding = Finding(
            rule=RULE.name,
            severity=Severity.ERROR,
            confidence=1,
            message=message,
            pairs=pairs,
            entry=source.entry(*pairs[0]),
            current=round(other, 1),
            suggested=round(own, 1),
            pair_count=len(lost),
            word=inspection.audience.example(*pairs[0]),
            rtl=rtl,
            subject=f"{build} {script}",
        )
        yield Candidate.certain(finding)


RULE = Rule(
    name="lost-in-build",
    severity=Severity.ERROR,
    summary="Kerning in the source does not reach the shipped font.",
    rationale="""
        With `--built FONT`, each master's pairs are compared, script by script, with those in the binary; a master is
        recognised there by its widths. Without it, the rule looks for a hand-written `kern` feature: ufo2ft drops all
        of kerning.plist if the feature lacks an `# Automatic Code` line, and adds both together if it has one. In a
        compiled font it finds languages for which the `kern` feature is not registered.
    """,
    false_alarms="A build that is older than the source, or a feature that is meant to adjust some pairs.",
    fix="Add `# Automatic Code` to the feature or remove it, declare the missing `languagesystem`, and build again.",
    check=check,
)

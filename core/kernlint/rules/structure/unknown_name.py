from collections.abc import Iterator

from kernlint.analysis.inspection import Inspection
from kernlint.findings import Finding, Severity
from kernlint.rank.ranking import Candidate
from kernlint.rules.rule import Rule
from kernlint.wording import count, key_label, some


def check(inspection: Inspection) -> Iterator[Candidate]:
    glyphs = inspection.master.glyphs
    seen: set[object] = set()
    for rtl, kerning in inspection.edited_kernings:
        uses: dict[str, list[str]] = {}
        for entries in kerning.partners:
            for key in entries.keys() - glyphs.keys() - kerning.groups.keys():
                uses.setdefault(key, []).append(count(len(entries[key]), "entry", "entries"))
        for group, members in kerning.groups.items():
            for name in set(members) - glyphs.keys():
                uses.setdefault(name, []).append(key_label(group))
        for name in sorted(uses.keys() - seen):
            seen.add(name)
            message = f"{key_label(name)} is not in the font, but is named in {some(uses[name])}"
            yield Candidate.certain(
                Finding(rule=RULE.name, severity=Severity.NOTE, confidence=1, message=message, subject=name, rtl=rtl)
            )


RULE = Rule(
    name="unknown-name",
    severity=Severity.NOTE,
    summary="An entry or a group names a glyph or group that does not exist.",
    rationale="Compilers drop such entries silently. A renamed glyph's kerning stays behind under the old name.",
    false_alarms="Kerning for glyphs that are not drawn yet.",
    fix="Correct the name, or remove it.",
    check=check,
)

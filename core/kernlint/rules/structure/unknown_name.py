from collections.abc import Iterator

from kernlint.analysis.evidence import Evidence, Suspect
from kernlint.analysis.inspection import Inspection
from kernlint.findings import Concern, Fault, Severity
from kernlint.rules.rule import Rule
from kernlint.wording import count, key_label, some


def check(inspection: Inspection) -> Iterator[Evidence]:
    yield Evidence.certain(list(_suspects(inspection)))


def _suspects(inspection: Inspection) -> Iterator[Suspect]:
    glyphs = inspection.master.glyphs
    seen: set[str] = set()
    for rtl, kerning in inspection.master.edited_tables:
        uses: dict[str, list[str]] = {}
        for entries in kerning.partners:
            for key in entries.keys() - glyphs.keys() - kerning.groups.keys():
                uses.setdefault(key, []).append(count(len(entries[key]), "entry", "entries"))
        for group, members in kerning.groups.items():
            for name in set(members).difference(glyphs):
                uses.setdefault(name, []).append(key_label(group))
        for name in sorted(uses.keys() - seen):
            seen.add(name)
            fault = Fault(subject=name, rtl=rtl, by_hand="correct the name, or remove it")
            yield Suspect(fault, f"{key_label(name)} is not in the font, but is named in {some(uses[name])}")


RULE = Rule(
    name="unknown-name",
    concern=Concern.ENTRY,
    severity=Severity.NOTE,
    summary="An entry or a group names a glyph or group that does not exist.",
    rationale="Compilers drop such entries silently. A renamed glyph's kerning stays behind under the old name.",
    false_alarms="Kerning for glyphs that are not drawn yet.",
    fix="Correct the name, or remove it.",
    check=check,
)

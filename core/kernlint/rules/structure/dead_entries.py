from collections.abc import Iterator

from fontTools import agl

from kernlint.analysis.evidence import Evidence, Suspect
from kernlint.analysis.inspection import Inspection
from kernlint.findings import MAX_PAIRS, Concern, Fault, Severity
from kernlint.font.direction import POSITIONS, Pair
from kernlint.font.kerning import Kerning, is_group
from kernlint.rules.rule import Rule
from kernlint.wording import count, key_label, some, units

NOTICEABLE = 0.015  # of the em
MOST = 0.5  # of the entries


def check(inspection: Inspection) -> Iterator[Evidence]:
    found = (_dead_entries(inspection, kerning, rtl) for rtl, kerning in inspection.master.edited_tables)
    yield Evidence.certain(list(filter(None, found)))


def _dead_entries(inspection: Inspection, kerning: Kerning, rtl: bool) -> Suspect | None:
    glyphs = inspection.master.glyphs
    dead_keys = {key for keys in kerning.partners for key in keys if key not in glyphs and not kerning.groups.get(key)}
    dead = [entry for entry, value in kerning.entries.items() if value and not dead_keys.isdisjoint(entry)]
    lost = _lost_pairs(inspection, kerning, dead, dead_keys)
    # Names such as @LAT_12 tell of no glyph, but a font does not kern mostly with groups that are still to come.
    by_groups = sum(any(is_group(key) and key in dead_keys for key in entry) for entry in dead)
    groups_are_gone = by_groups > MOST * len(kerning.entries) and not all(kerning.group_of)
    if not lost and not groups_are_gone:
        return None
    pairs = sorted(lost, key=lambda pair: -abs(kerning.entries[lost[pair]]) * _share(inspection, pair) ** 0.2)
    entries = list(dict.fromkeys([*map(lost.__getitem__, pairs), *(dead if groups_are_gone else ())]))
    names = list(dict.fromkeys(key_label(key) for entry in entries for key in entry if key in dead_keys))
    fault = Fault(
        pairs=tuple(pairs[:MAX_PAIRS]),
        entry=entries[0],
        current=0 if pairs else None,
        suggested=kerning.entries[entries[0]] if pairs else None,
        pair_count=len(pairs),
        rtl=rtl,
        subject="all",
        by_hand="put the groups back, or correct the names in the entries",
    )
    verb = "is" if len(names) == 1 else "are"
    problem = (
        f"{count(len(entries), 'entry kerns', 'entries kern')} nothing, since {some(names)} {verb} missing or empty"
    )
    detail = f"{inspection.labels.run(pairs[0])} has lost its {units(fault.suggested or 0)}" if pairs else ""
    return Suspect(fault, problem, detail)


def _lost_pairs(inspection: Inspection, kerning: Kerning, dead: list[Pair], dead_keys: set[str]) -> dict[Pair, Pair]:
    """The pairs of text that have no kerning, each with the dead entry that was plainly meant for it."""
    font, lost = inspection.font, {}

    def meant_glyph(key: str, position: int) -> str | None:
        if key not in dead_keys:
            return next((name for name in kerning.members(key) if name in font.profiles.index), None)
        stem = key_label(key).removeprefix("@")
        name = stem if stem in font.roles or "." in stem else font.master.cmap.get(agl.toUnicode(stem), "")
        left_out = name in font.profiles.index and name not in kerning.group_of[position]
        return name if left_out else None

    for entry in dead:
        first, second = map(meant_glyph, entry, POSITIONS)
        large = abs(kerning.entries[entry]) >= NOTICEABLE * font.master.units_per_em
        if first and second and large and not kerning.entry(first, second) and _share(inspection, (first, second)):
            lost[first, second] = entry
    return lost


def _share(inspection: Inspection, pair: Pair) -> float:
    return float(inspection.usage.shares(pair[:1], pair[1:]).item())


RULE = Rule(
    name="dead-entries",
    concern=Concern.ENTRY,
    severity=Severity.ERROR,
    summary="Kerning that was meant for glyphs in the font no longer reaches them.",
    rationale="""
        When groups.plist is lost, a group is emptied or a glyph is renamed, the entries stay and compilers drop them
        silently. It is an error when a missing name plainly stands for a glyph that is now unkerned in pairs of text,
        or when the groups of most entries are gone. Kerning for glyphs that are not drawn yet is left alone.
    """,
    false_alarms="A glyph that was taken out of its group on purpose, while the group's entries were left behind.",
    fix="Put the groups back, correct the names, or remove the entries.",
    check=check,
)

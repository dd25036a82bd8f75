"""What a compiled font's layout tables do by default: its kerning, script by script, and its substitutions."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, partial
from typing import Any

import numpy as np
from fontTools import unicodedata
from fontTools.ttLib import TTFont
from fontTools.ttLib.tables.otTraverse import dfs_base_table

from kernlint.font.kerning import Kerning
from kernlint.font.master import Substitution
from kernlint.font.roles import Role
from kernlint.formats.opentype.gpos import CHAINED_CONTEXT, CONTEXT, SINGLE, GposReader, Lookup
from kernlint.formats.opentype.kern_table import Subtable, as_lookup, read_subtables
from kernlint.formats.opentype.recover import FALLBACK_SCRIPTS, recover_by_script

KERNING_FEATURES = ("kern", "dist")
NO_FEATURE = 0xFFFF
BASE_GLYPH = 1
LEGACY = -1  # stands for the kern table among lookup indices
BEYOND_PAIRS = {CONTEXT, CHAINED_CONTEXT, SINGLE}


class CompiledKerning:
    def __init__(self, font: TTFont, location: Mapping[str, float]) -> None:
        """`location` is in normalised coordinates."""
        self._font = font
        self._gpos = font["GPOS"].table if "GPOS" in font else None
        self._location = location
        self.notes: list[str] = []
        if self._gpos:
            data = font.reader["GPOS"] if font.reader else font.getTableData("GPOS")
            store = getattr(font["GDEF"].table, "VarStore", None) if "GDEF" in font else None
            varied = store and any(location.values())
            delta = None
            if varied:
                from fontTools.varLib.varStore import VarStoreInstancer  # slow to import

                delta = VarStoreInstancer(store, font["fvar"].axes, location).__getitem__
            self._reader = GposReader(data, len(font.getGlyphOrder()), delta)

    def read(self, roles: Mapping[str, Role], rtl: bool) -> Kerning:
        return recover_by_script(
            self._font.getGlyphOrder(), roles, rtl, self._lookup_indices, partial(self._lookup, rtl=rtl)
        )

    def read_as_browsers(self, roles: Mapping[str, Role]) -> tuple[Kerning, Kerning] | None:
        """Their sanitiser drops the whole kern table if a subtable's length has overflowed. None if none has."""
        if "kern" not in self._font or not any(table.overflowed for table in self._kern_subtables):
            return None

        def read(rtl: bool) -> Kerning:
            names, lookup = self._font.getGlyphOrder(), partial(self._lookup, rtl=rtl)
            return recover_by_script(names, roles, rtl, lambda script: self._lookup_indices(script) - {LEGACY}, lookup)

        return read(False), read(True)

    def unkerned_languages(self) -> tuple[str, ...]:
        if not (self._gpos and self._gpos.ScriptList and self._gpos.FeatureList):
            return ()

        def is_kerned(system: Any) -> bool:
            records = self._gpos.FeatureList.FeatureRecord if self._gpos else []
            return bool(system) and any(records[index].FeatureTag in KERNING_FEATURES for index in system.FeatureIndex)

        return tuple(
            f"{script.ScriptTag}/{language.LangSysTag.strip()}"
            for script in self._gpos.ScriptList.ScriptRecord
            if is_kerned(script.Script.DefaultLangSys)
            for language in script.Script.LangSysRecord
            if not is_kerned(language.LangSys)
        )

    def _lookup_indices(self, script: str) -> frozenset[int]:
        """The kerning lookups that HarfBuzz applies to this script in no particular language."""
        found: dict[str, list[int]] = {}
        if self._gpos and self._gpos.ScriptList and self._gpos.FeatureList:
            records = {record.ScriptTag: record.Script for record in self._gpos.ScriptList.ScriptRecord}
            tags = [*unicodedata.ot_tags_from_script(script), *FALLBACK_SCRIPTS]
            system = next((records[tag].DefaultLangSys for tag in tags if tag in records), None)
            replaced = self._varied_features()
            required = [system.ReqFeatureIndex] if system and system.ReqFeatureIndex != NO_FEATURE else []
            for index in [*system.FeatureIndex, *required] if system else []:
                record = self._gpos.FeatureList.FeatureRecord[index]
                if record.FeatureTag in KERNING_FEATURES:
                    found.setdefault(record.FeatureTag, replaced.get(index, record.Feature).LookupListIndex)
        if "kern" not in found and "kern" in self._font:
            found["kern"] = [LEGACY]
        return frozenset(index for indices in found.values() for index in indices)

    def _varied_features(self) -> dict[int, Any]:
        variations = getattr(self._gpos, "FeatureVariations", None)
        place = list(self._location.values())
        for record in variations.FeatureVariationRecord if variations else []:
            conditions = record.ConditionSet.ConditionTable if record.ConditionSet else []
            if all(c.FilterRangeMinValue <= place[c.AxisIndex] <= c.FilterRangeMaxValue for c in conditions):
                return {swap.FeatureIndex: swap.Feature for swap in record.FeatureTableSubstitution.SubstitutionRecord}
        return {}

    def _lookup(self, index: int, rtl: bool) -> Lookup:
        if index == LEGACY:
            return self._legacy_lookup(rtl)
        if self._reader.kinds(index) & BEYOND_PAIRS:
            self._note("contextual kerning was judged only for collisions in words")
        lookup = self._reader.lookup(index, rtl)
        if classes := self._reader.skipped_classes(index):
            skipped = np.isin(self._glyph_classes, classes)
            lookup = [kept for subtable in lookup if (kept := subtable.without(skipped)).values.size]
        return lookup

    def _legacy_lookup(self, rtl: bool) -> Lookup:
        for table in self._kern_subtables:
            if table.format != 0:
                self._note(f"a kern subtable of format {table.format} was not evaluated")
        return as_lookup(self._kern_subtables, len(self._font.getGlyphOrder()), rtl)

    def _note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    @cached_property
    def _kern_subtables(self) -> list[Subtable]:
        return list(read_subtables(self._font.reader["kern"]))

    @cached_property
    def _glyph_classes(self) -> list[int]:
        """Where a font defines none, HarfBuzz takes its glyphs for bases."""
        defined = self._font["GDEF"].table.GlyphClassDef if "GDEF" in self._font else None
        return [defined.classDefs.get(name, 0) if defined else BASE_GLYPH for name in self._font.getGlyphOrder()]


def read_substitutes(font: TTFont) -> set[str]:
    """Every glyph that some lookup can bring in, by any kind of substitution."""
    table = font["GSUB"].table if "GSUB" in font else None
    found: set[str] = set()
    for lookup in table.LookupList.Lookup if table and table.LookupList else ():
        for subtable in (getattr(wrapper, "ExtSubTable", wrapper) for wrapper in lookup.SubTable):
            for targets in (*getattr(subtable, "mapping", {}).values(), *getattr(subtable, "alternates", {}).values()):
                found.update([targets] if isinstance(targets, str) else targets)
            found.update(x.LigGlyph for ligatures in getattr(subtable, "ligatures", {}).values() for x in ligatures)
            found.update(getattr(subtable, "Substitute", ()))
    return found


def read_substitutions(font: TTFont) -> tuple[Substitution, ...]:
    table = font["GSUB"].table if "GSUB" in font else None
    if not table or not table.FeatureList or not table.LookupList:
        return ()
    uses = dict.fromkeys(
        (record.FeatureTag, index)
        for record in table.FeatureList.FeatureRecord
        if record.FeatureTag != "aalt"  # it repeats the other features and says nothing of their purpose
        for index in record.Feature.LookupListIndex
    )
    lookups = table.LookupList.Lookup
    return tuple(found for feature, index in uses for found in _substitutions(lookups, index, feature, False))


def _substitutions(lookups: Sequence[Any], index: int, feature: str, contextual: bool) -> Iterator[Substitution]:
    nested: set[int] = set()
    for wrapper in lookups[index].SubTable:
        subtable = getattr(wrapper, "ExtSubTable", wrapper)
        for source, target in getattr(subtable, "mapping", {}).items():
            if isinstance(target, str):
                yield Substitution(feature, (source,), target, contextual)
        for source, targets in getattr(subtable, "alternates", {}).items():
            yield from (Substitution(feature, (source,), target, contextual) for target in targets)
        for source, ligatures in getattr(subtable, "ligatures", {}).items():
            yield from (Substitution(feature, (source, *x.Component), x.LigGlyph, contextual) for x in ligatures)
        if not contextual and subtable.LookupType in (5, 6):
            calls = (entry.value for *_, entry in dfs_base_table(subtable))
            nested.update(call.LookupListIndex for call in calls if hasattr(call, "SequenceIndex"))
    for inner in sorted(nested):
        yield from _substitutions(lookups, inner, feature, True)

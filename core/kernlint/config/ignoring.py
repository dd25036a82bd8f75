"""The settings' patterns for glyphs, groups and pairs."""

import glob
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import partial

from kernlint.config.options import Options
from kernlint.findings import Concern, Finding, Severity
from kernlint.font.direction import FIRST, SECOND, Pair
from kernlint.font.kerning import Kerning, is_group
from kernlint.font.master import Master
from kernlint.wording import key_label


def glyph_pattern(pattern: str, master: Master) -> str:
    """A pattern that is one character stands for its glyph, unless it is a wildcard or a glyph's name."""
    is_character = pattern in master.cmap and pattern not in "*?" and pattern not in master.glyphs
    return glob.escape(master.cmap[pattern]).replace(" ", "?") if is_character else pattern


def with_glyph_names(options: Options, master: Master) -> Options:
    named = partial(glyph_pattern, master=master)
    pairs = tuple(" ".join(map(named, pair.split())) for pair in options.ignore_pairs)
    return replace(options, ignore_glyphs=tuple(map(named, options.ignore_glyphs)), ignore_pairs=pairs)


def ignores_pair(options: Options, kerning: Kerning, pair: Pair) -> bool:
    """A key in the pair matches by its own name, or by its group's as `@name`."""
    names = [_names(kerning, key, position) for position, key in enumerate(pair)]
    return any(_ignores_key(options, own) for own in names) or any(
        _matches(names[FIRST], first) and _matches(names[SECOND], second)
        for first, second in map(str.split, options.ignore_pairs)
    )


def is_ignored(options: Options, kerning: Kerning, finding: Finding) -> bool:
    if (
        finding.suggested is not None
        and finding.severity is not Severity.ERROR
        and 0 < abs(finding.shift) < (options.min_size or 0)
    ):
        return True
    if finding.glyph:
        return _ignores_key(options, _names(kerning, finding.glyph, finding.position))
    if finding.concern is Concern.CONTACT and finding.subject:  # each of its pairs is a contact of its own
        pairs = {*finding.pairs, *(entry for entry, _ in finding.changes)}
        return all(ignores_pair(options, kerning, pair) for pair in pairs)
    return any(ignores_pair(options, kerning, pair) for pair in (finding.entry, *finding.pairs[:1]) if pair)


def _names(kerning: Kerning, key: str, position: int) -> set[str]:
    group = key if is_group(key) else kerning.group_of[position].get(key)
    return {key} | ({key_label(group), group, kerning.stored_name(group)} if group else set())


def _ignores_key(options: Options, names: set[str]) -> bool:
    groups = {name for name in names if is_group(name) or name.startswith("@")}
    spellings = groups | {name.removeprefix("@") for name in groups}
    return any(_matches(names - groups, x) for x in options.ignore_glyphs) or any(
        _matches(spellings, x) for x in options.ignore_groups
    )


def _matches(names: set[str], pattern: str) -> bool:
    return any(fnmatchcase(name, pattern) for name in names)

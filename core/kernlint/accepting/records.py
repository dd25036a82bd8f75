"""The findings that a designer has accepted, in a file beside the source: one JSON object a line, sorted."""

import json
import math
from collections.abc import Collection
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path
from typing import Any

from kernlint.accepting.circumstances import BOX_NUMBERS, SHAPE_STEPS, Circumstances, circumstances_of
from kernlint.errors import FontError
from kernlint.findings import Concern, Finding, Severity
from kernlint.formats.package import parse_file
from kernlint.measure.font import MeasuredFont

VERSIONS = (1, 2)
"""The second adds findings in shaped words. A file without any is written as the first."""
WORD_KEYS = ("word", "language")
SUFFIX = ".kernlint.jsonl"
KIND_NAMES: dict[type, str] = {str: "text", int: "a number", bool: "true or false", list: "a list", dict: "an object"}


@dataclass(frozen=True)
class Record:
    master: str
    """Empty for a file that holds one master."""
    topic: str
    rule: str
    reason: str
    error: bool
    circumstances: Circumstances
    companions: tuple[str, ...]

    def covers(self, finding: Finding) -> bool:
        """A newer model may word the finding under another rule, or choose another example."""
        if finding.concern is Concern.WORD or self.circumstances.word:
            # Another glyph may come to be blamed for the same contact.
            is_same_pair = self.rule == finding.rule and self.circumstances.glyphs in finding.pairs[:1]
            return self.topic == finding.topic or is_same_pair
        same_pair = (
            not finding.glyph and self.circumstances.glyphs in finding.pairs[: None if self.rule == finding.rule else 1]
        )
        companion = finding.glyph in self.companions and (self.rule, self.circumstances.positions) == (
            finding.rule,
            (finding.position,),
        )
        return (self.topic == finding.topic or same_pair or companion) and (
            self.error or finding.severity is not Severity.ERROR
        )


def accepted_file(source: Path) -> Path:
    source = source if source.name not in ("", "..") else source.resolve()
    return source.with_name(source.name + SUFFIX)


def record_of(master: str, font: MeasuredFont, finding: Finding, reason: str) -> Record:
    return Record(
        master,
        finding.topic,
        finding.rule,
        reason,
        finding.severity is Severity.ERROR,
        circumstances_of(font, finding),
        finding.companions,
    )


def parse_records(name: str, data: bytes | None) -> list[Record]:
    return parse_file(name, data or b"", _parse)


def read_records(source: Path) -> list[Record]:
    file = accepted_file(source)
    return parse_records(file.name, file.read_bytes() if file.is_file() else None)


def spell_records(records: Collection[Record]) -> bytes:
    version = VERSIONS[any(record.circumstances.word for record in records)]
    return "\n".join([json.dumps({"version": version}), *sorted(set(map(_spelled, records))), ""]).encode()


def _spelled(record: Record) -> str:
    stored = asdict(record)
    for key in () if record.circumstances.word else WORD_KEYS:
        del stored["circumstances"][key]
    return json.dumps(stored, ensure_ascii=False)


def _parse(data: bytes) -> list[Record]:
    """Order, repeated lines and blank lines do not matter, so that a union merge is safe."""
    records = []
    for number, line in enumerate(data.decode("utf-8-sig").split("\n"), start=1):
        try:
            stored: dict[str, Any] = _typed(json.loads(line), dict) if line.strip() else {"version": VERSIONS[0]}
            if "version" not in stored:
                records.append(_record(stored))
            elif _typed(stored["version"], int, float) not in VERSIONS:
                raise FontError(f"format {stored['version']} is from a newer kernlint; upgrade to read it")
        except (ValueError, TypeError, KeyError, OverflowError) as error:
            cause = f"it lacks {error}" if isinstance(error, KeyError) else getattr(error, "msg", error)
            raise FontError(f"line {number} is not an accepted finding: {cause}") from error
    return records


def _record(stored: dict[str, Any]) -> Record:
    for key in ("master", "topic", "rule", "reason"):
        _typed(stored[key], str)
    _typed(stored["error"], bool)
    circumstances = _circumstances(_typed(stored["circumstances"], dict))
    return _made(Record, stored | {"circumstances": circumstances, "companions": _listed(stored["companions"], str)})


def _circumstances(stored: dict[str, Any]) -> Circumstances:
    lists = {
        "glyphs": _listed(stored["glyphs"], str),
        "positions": _listed(stored["positions"], int, float),
        "shapes": tuple(_listed(shape, int, float) for shape in _listed(stored["shapes"], list)),
    }
    seen = _made(Circumstances, stored | lists)
    _typed(seen.rtl, bool)
    _typed(seen.value, int, float)
    for text in (seen.group, seen.word, seen.language):
        _typed(text, str, type(None))
    if seen.positions not in ((), (0,), (1,), (0, 1)) or len(seen.positions) != len(seen.glyphs):
        raise ValueError("its positions do not match its glyphs")
    if seen.word and len(seen.glyphs) != 2:
        raise ValueError("a word needs two glyphs")
    numbers = BOX_NUMBERS if seen.word else SHAPE_STEPS
    if any(len(shape) != numbers for shape in seen.shapes):
        raise ValueError(f"a shape is not {numbers} numbers")
    return replace(seen, positions=tuple(map(int, seen.positions)))


def _made(kind: type, stored: dict[str, Any]) -> Any:
    if unknown := stored.keys() - {field.name for field in fields(kind)}:
        raise ValueError(f"unknown key {min(unknown)!r}")
    return kind(**stored)


def _typed(value: Any, *kinds: type) -> Any:
    if type(value) not in kinds or (isinstance(value, int | float) and not math.isfinite(value)):
        raise TypeError(f"{json.dumps(value)[:40]} is not {KIND_NAMES[kinds[0]]}")
    return value


def _listed(values: Any, *kinds: type) -> tuple[Any, ...]:
    return tuple(_typed(value, *kinds) for value in _typed(values, list))

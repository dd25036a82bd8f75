"""A fault whose answer is known, and whether a finding names it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from kernlint.errors import KernlintError
from kernlint.findings import Finding
from kernlint.font.direction import Pair

TELLING_PAIRS = 5


@dataclass(frozen=True)
class KnownFault:
    ways: Mapping[Pair, int] = field(default_factory=dict)
    """The pairs that are wrong: 1 for each that needs more room, and -1 for less."""
    sides: frozenset[tuple[str, str]] = frozenset()
    """The glyphs' sides that are wrong."""

    def is_named_by(self, finding: Finding, telling: int = TELLING_PAIRS) -> bool:
        named = [pair for pair in finding.pairs[:telling] if pair in self.ways]
        if finding.glyph:
            on_side = (pair[finding.position] == finding.glyph for pair in named)
            return (finding.glyph, finding.side) in self.sides or any(on_side)
        return any(finding.suggested is None or self.ways[pair] * finding.shift > 0 for pair in named)


@dataclass(frozen=True)
class RealCase:
    path: Path
    master: str | None
    design: str
    suite: str
    is_evident: bool
    """Rather than a matter of taste."""
    fault: KnownFault


def read_cases(folder: Path) -> list[RealCase]:
    """Those of the folder's cases.json in scripts that the models know; docs/training.md has the format."""
    try:
        cases = json.loads((folder / "cases.json").read_bytes())
        return [_case(folder, case) for case in cases if case.get("script", "Latin") in ("Latin", "Greek", "Cyrillic")]
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise KernlintError(f"{folder / 'cases.json'}: {error!r}") from error


def _case(folder: Path, case: dict) -> RealCase:
    ways = {(first, second): 1 if way == "looser" else -1 for first, second, way, *_ in case["pairs"]}
    # Versions and styles of one design must fall on the same side of a split.
    design = Path(case["file"]).stem.split("-")[0].casefold()
    fault = KnownFault(ways, frozenset(map(tuple, case["glyphs"])))
    return RealCase(folder / case["file"], case.get("master"), design, folder.name, case["label"] == "clear", fault)

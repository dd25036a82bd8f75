"""The JSON report; docs/command-line.md states its contract."""

import json
from typing import Any

from kernlint.findings import Finding, Result

SCHEMA = 1


def render_json(result: Result) -> str:
    fonts = [vars(font) | {"findings": [finding_json(finding) for finding in font.findings]} for font in result.fonts]
    failures = [failure._asdict() for failure in result.failures]
    return (
        json.dumps(
            {"schema": SCHEMA, "device": result.device, "fonts": fonts, "failures": failures, "notes": result.notes}
        )
        + "\n"
    )


def finding_json(finding: Finding) -> dict[str, Any]:
    derived = {"confidence": round(finding.confidence, 3), "paste": finding.paste, "fixable": finding.fixable}
    return {"id": finding.id, "rule": finding.rule, **vars(finding), **derived}

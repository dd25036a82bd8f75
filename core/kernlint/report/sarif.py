"""SARIF 2.1.0, for code scanning."""

import hashlib
import json
from importlib.metadata import version
from typing import Any
from urllib.parse import quote

from kernlint.findings import Result
from kernlint.report.places import Place, places
from kernlint.rules import RULES
from kernlint.rules.rule import Rule
from kernlint.wording import printable

SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"


def render_sarif(result: Result) -> str:
    notices = [("error", f"{failure.path}: {failure.message}") for failure in result.failures]
    notices += [("note", f"{font.path}, {font.master}: {note}") for font in result.fonts for note in font.notes]
    notifications = [{"level": level, "message": {"text": _plain(text)}} for level, text in notices]
    run = {
        "tool": {
            "driver": {"name": "kernlint", "version": version("kernlint"), "rules": list(map(_rule, RULES.values()))}
        },
        "invocations": [{"executionSuccessful": not result.failures, "toolExecutionNotifications": notifications}],
        "results": list(map(_result, places(result))),
    }
    return json.dumps({"$schema": SCHEMA, "version": "2.1.0", "runs": [run]}, indent=1) + "\n"


def _rule(rule: Rule) -> dict[str, Any]:
    return {
        "id": rule.name,
        "shortDescription": {"text": rule.summary},
        "fullDescription": {"text": " ".join(rule.rationale.split())},
        "help": {"text": " ".join(rule.fix.split())},
        "defaultConfiguration": {"level": rule.severity},
    }


def _result(place: Place) -> dict[str, Any]:
    finding = place.finding
    region = {"startLine": place.line, "startColumn": 1, "endLine": place.line, "endColumn": 2}
    return {
        "ruleId": finding.rule,
        "level": finding.severity,
        "message": {"text": _plain(f"{place.font.master}: {finding.message} (id {finding.id})")},
        "locations": [{"physicalLocation": {"artifactLocation": {"uri": quote(place.file)}, "region": region}}],
        "partialFingerprints": {
            "primaryLocationLineHash": hashlib.sha256(f"{place.file} {finding.id}".encode()).hexdigest()[:24]
        },
    }


def _plain(text: str) -> str:
    """In a SARIF message, brackets would make a link and braces a placeholder."""
    return printable(text).translate(str.maketrans({"[": "\\[", "]": "\\]", "{": "{{", "}": "}}"}))

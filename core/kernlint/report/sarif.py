"""SARIF 2.1.0, for code scanning."""

import hashlib
import json
from importlib.metadata import version
from typing import Any
from urllib.parse import quote

from kernlint.findings import Result
from kernlint.report.causes import Cause, all_causes, masters_label
from kernlint.report.places import Locate, Place, place_of
from kernlint.rules import RULES
from kernlint.rules.rule import Rule
from kernlint.wording import printable

SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"


def render_sarif(result: Result, locate: Locate) -> str:
    notices = [("error", f"{failure.path}: {failure.message}") for failure in result.failures]
    notices += [("note", f"{font.path}, {font.master}: {note}") for font in result.fonts for note in font.notes]
    notifications = [{"level": level, "message": {"text": _plain(text)}} for level, text in notices]
    run = {
        "tool": {
            "driver": {"name": "kernlint", "version": version("kernlint"), "rules": list(map(_rule, RULES.values()))}
        },
        "invocations": [{"executionSuccessful": not result.failures, "toolExecutionNotifications": notifications}],
        "results": [_result(cause, locate) for cause in all_causes(result)],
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


def _result(cause: Cause, locate: Locate) -> dict[str, Any]:
    finding, places = cause[0].finding, [place_of(occurrence, locate) for occurrence in cause]
    # By the master whose file and name sort first, so that it stays while the masters' ranks change.
    anchor, own = min(zip(places, cause, strict=True), key=lambda item: (item[0].file, item[1].font.master))
    fingerprint = hashlib.sha256(f"{anchor.file} {own.finding.id}".encode()).hexdigest()[:24]
    return {
        "ruleId": finding.rule,
        "level": finding.severity,
        "message": {"text": _plain(f"{masters_label(cause)}: {finding.message} (id {finding.shared_id})")},
        "locations": [_location(places[0])],
        "relatedLocations": [_location(place) for place in dict.fromkeys(places[1:])],
        "partialFingerprints": {"primaryLocationLineHash": fingerprint},
    }


def _location(place: Place) -> dict[str, Any]:
    region = {"startLine": place.line, "startColumn": 1, "endLine": place.line, "endColumn": 2}
    return {"physicalLocation": {"artifactLocation": {"uri": quote(place.file)}, "region": region}}


def _plain(text: str) -> str:
    """In a SARIF message, brackets would make a link and braces a placeholder."""
    return printable(text).translate(str.maketrans({"[": "\\[", "]": "\\]", "{": "{{", "}": "}}"}))

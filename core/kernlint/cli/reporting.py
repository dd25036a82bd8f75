"""Renders a result, after fetching from the fonts what that form of report needs."""

import os
from collections.abc import Mapping, Sequence
from importlib import import_module
from pathlib import Path

from kernlint.findings import Result

FORMATS = ("text", "json", "html", "sarif", "github", "markdown", "pairlist")
WITH_LINES = ("sarif", "github", "markdown")


def render(result: Result, form: str, repeated: Mapping[str, Sequence[str]] | None = None) -> str:
    """`repeated` has the options for each command that a proof offers."""
    if form == "html":
        from kernlint.checking.proof_masters import ProofMasters
        from kernlint.report.causes import by_file
        from kernlint.report.proof.findings import render_findings

        return render_findings(result, list(map(ProofMasters, by_file(result.fonts))), repeated or {})
    renderer = getattr(import_module(f"kernlint.report.{form}"), f"render_{form}")
    if form in WITH_LINES:
        from kernlint.edit.locating import Locator

        return renderer(result, Locator().locate)
    return renderer(result)


def as_arguments(**options: object) -> list[str]:
    """As they are typed, and good from any folder."""
    arguments = []
    for name, given in options.items():
        for value in given if isinstance(given, tuple) else [given]:
            flag = f"--{name.replace('_', '-')}"
            if value is True:
                arguments.append(flag)
            elif value is not None and value is not False:
                arguments += [flag, os.path.abspath(value) if isinstance(value, Path) else str(value)]
    return arguments

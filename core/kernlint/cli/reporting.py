"""Renders a result, after fetching from the fonts what that form of report needs."""

from importlib import import_module

from kernlint.findings import Result

FORMATS = ("text", "json", "html", "sarif", "github", "markdown", "pairlist")
WITH_LINES = ("sarif", "github", "markdown")


def render(result: Result, form: str) -> str:
    renderer = getattr(import_module(f"kernlint.report.{form}"), f"render_{form}")
    if form == "html":
        from kernlint.checking.proof_masters import proof_masters

        return renderer(result, proof_masters)
    if form in WITH_LINES:
        from kernlint.edit.locating import Locator

        return renderer(result, Locator().locate)
    return renderer(result)

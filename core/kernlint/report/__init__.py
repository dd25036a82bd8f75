"""Results in the forms that people and programs read. Each form's module is imported only when it is asked for."""

from importlib import import_module

from kernlint.findings import Result

FORMATS = ("text", "json", "html", "sarif", "github", "markdown", "pairlist")


def render(result: Result, form: str) -> str:
    return getattr(import_module(f"kernlint.report.{form}"), f"render_{form}")(result)

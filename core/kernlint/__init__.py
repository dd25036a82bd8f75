"""A kerning and spacing linter for type designers."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from kernlint.errors import FontError, KernlintError

if TYPE_CHECKING:
    from kernlint.api.changing import accept, fix, suggest
    from kernlint.api.reading import check, diff, load

__all__ = ["FontError", "KernlintError", "accept", "check", "diff", "fix", "load", "suggest"]


def __getattr__(name: str) -> Any:
    # On first use, so that `kernlint --help` need not import numpy.
    if name not in __all__:
        raise AttributeError(f"module 'kernlint' has no attribute {name!r}")
    return getattr(
        import_module(f"kernlint.api.{'reading' if name in ('check', 'diff', 'load') else 'changing'}"), name
    )


def __dir__() -> list[str]:
    return __all__

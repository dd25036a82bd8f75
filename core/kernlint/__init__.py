"""A kerning and spacing linter for type designers."""

from typing import TYPE_CHECKING, Any

from kernlint.errors import FontError, KernlintError

if TYPE_CHECKING:
    from kernlint.api import check, load

__all__ = ["FontError", "KernlintError", "check", "load"]


def __getattr__(name: str) -> Any:
    # On first use, so that `kernlint --help` need not import numpy.
    if name in ("check", "load"):
        from kernlint import api

        return getattr(api, name)
    raise AttributeError(f"module 'kernlint' has no attribute {name!r}")

"""The errors that kernlint explains to its user."""

from collections.abc import Iterator
from contextlib import contextmanager


class KernlintError(Exception):
    """A request that cannot be carried out; the message names the cause."""


class FontError(KernlintError):
    """A font that cannot be read or checked."""


@contextmanager
def reading(part: str = "") -> Iterator[None]:
    """Parsers raise all kinds of errors on a damaged file; this makes each a FontError that names `part`."""
    prefix = f"{part}: " if part else ""
    try:
        yield
    except FontError as error:
        raise FontError(f"{prefix}{error}") from error
    except KernlintError:
        raise
    except OSError as error:
        raise FontError(f"{prefix}{error.strerror or error}") from error
    except Exception as error:
        raise FontError(f"{prefix}damaged or truncated ({str(error).strip()[:160] or type(error).__name__})") from error

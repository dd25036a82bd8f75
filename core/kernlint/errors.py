"""The errors that kernlint explains to its user."""

from collections.abc import Iterator
from contextlib import contextmanager
from traceback import walk_tb

# What kernlint's own readers raise when a value is absent, or of the wrong kind.
ODD_DATA = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError, StopIteration)


class KernlintError(Exception):
    """A request that cannot be carried out; the message names the cause."""


class FontError(KernlintError):
    """A font that cannot be read or checked."""


class DoesNotCompile(KernlintError):
    """Feature code with which no text can be set."""

    def __init__(self, cause: object) -> None:
        super().__init__(str(cause).replace("<features>:", "line "))


class Bug(KernlintError):
    """A fault of kernlint's own, met while it was reading."""


def explained(error: Exception) -> str:
    """One line for any error. What neither the input nor the machine accounts for is a bug."""
    if isinstance(error, KernlintError):
        return str(error)
    if isinstance(error, MemoryError):
        return "out of memory"
    if isinstance(error, OSError):
        return (f"{error.filename}: " if error.filename else "") + str(error.strerror or error)
    if isinstance(error, UnicodeEncodeError) and error.encoding == "utf-8":
        return f"{error.object[max(error.start - 40, 0) : error.end + 40]!a} is not UTF-8 text"
    return f"this is a bug in kernlint; please report it: {_located(error)}"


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
    except (MemoryError, UnicodeEncodeError) as error:
        raise FontError(f"{prefix}{explained(error)}") from error
    except Exception as error:
        if not _is_damage(error):
            raise Bug(explained(error)) from error
        # These say nothing of the file, and a reader's own mistake would look the same.
        detail = _located(error) if isinstance(error, LookupError | TypeError | AttributeError) else _gist(error)
        raise FontError(f"{prefix}damaged or truncated ({detail})") from error


def _is_damage(error: Exception) -> bool:
    """Whether a font's reader, or the engine taking a request apart, failed in a way that data can cause."""
    modules = [module for module, _ in _own_places(error)]
    in_reader = any(x.startswith("kernlint.formats.") for x in modules) or modules[-1:] == ["kernlint.serve.engine"]
    if not in_reader or isinstance(error, NameError | ImportError):
        return False
    from_library = not _places(error)[-1][0].startswith("kernlint.") or type(error).__module__ != "builtins"
    return from_library or isinstance(error, ODD_DATA)


def _places(error: Exception) -> list[tuple[str, int]]:
    """Each module and line that the error passed through, the innermost last."""
    return [(frame.f_globals.get("__name__", ""), line) for frame, line in walk_tb(error.__traceback__)]


def _own_places(error: Exception) -> list[tuple[str, int]]:
    return [(module, line) for module, line in _places(error) if module.startswith("kernlint.") and module != __name__]


def _located(error: Exception) -> str:
    module, line = (_own_places(error) or [("kernlint", 0)])[-1]
    return f"{type(error).__name__} in {module}, line {line}: {_gist(error)}"


def _gist(error: Exception) -> str:
    return str(error).strip()[:160] or type(error).__name__

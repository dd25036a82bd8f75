from kernlint.formats.built import open_built

__all__ = ["open_built"]

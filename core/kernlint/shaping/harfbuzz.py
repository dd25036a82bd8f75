"""Hands a font's tables to HarfBuzz."""

from collections.abc import Mapping

import uharfbuzz as hb


class TableFont:
    """A HarfBuzz face over table data, which it borrows and so must not outlive."""

    def __init__(self, tables: Mapping[str, bytes]) -> None:
        self.tables = tables
        self.face = hb.Face.create_for_tables(lambda _face, tag, _: tables.get(tag, b""), None)

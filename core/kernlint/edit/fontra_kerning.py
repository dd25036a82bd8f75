"""Edits Fontra's kerning.csv, leaving every other line as it is."""

import csv
import io
from collections.abc import Sequence

from kernlint.edit.markup import number_text
from kernlint.errors import FontError
from kernlint.font.direction import Pair
from kernlint.formats.fontra.kerning import GROUP_BLOCKS, OLD_GROUPS, VALUES, KerningFile, Row

EMPTY_TABLE = "TYPE\r\nkern\r\n\r\nGROUPS1\r\n\r\nGROUPS2\r\n\r\nVALUES\r\nside1;side2\r\n"


class KerningText:
    """Keys and sides are as drawn."""

    def __init__(self, text: str) -> None:
        self._newline = "\n" if "\n" in text and "\r\n" not in text else "\r\n"
        if not KerningFile(text.removeprefix("\ufeff")).blocks:
            text += (self._newline if text else "") + EMPTY_TABLE.replace("\r\n", self._newline)
        self._table, self._lines = KerningFile(text.removeprefix("\ufeff")), text.splitlines()
        if OLD_GROUPS in self._table.blocks:
            raise FontError("kerning.csv is in an older form; change any kerning in Fontra once, which rewrites it")
        self._values = {tuple(row.cells[:2]): row for row in self._table.values}
        self._last_lines = {row.cells[0]: row.line for row in self._table.values}
        self._edited: dict[int, list[str]] = {}
        self._added: dict[int, list[list[str]]] = {}
        """The rows that come after each line."""

    def set_value(self, source: str, keys: Pair, value: float | None) -> None:
        header, sources = self._table.blocks[VALUES][1], self._table.sources
        if source not in sources:
            sources.append(source)
            self._edit(header).append(source)
        if keys not in self._values:
            self._values[keys] = self._add(self._last_lines.get(keys[0], self._table.blocks[VALUES][-1].line), keys)
        cells = self._edit(self._values[keys])
        cells += [""] * (len(sources) + 2 - len(cells))
        cells[sources.index(source) + 2] = "" if value is None else number_text(value)
        if not any(cells[2:]):
            cells.clear()

    def regroup(self, side: int, glyph: str, group: str | None) -> None:
        keyword, *rows = block = self._table.blocks[GROUP_BLOCKS[side]]
        for row in (row for row in rows if glyph in row.cells[1:] and row.cells[0] != group):
            self._edit(row)[1:] = [name for name in row.cells[1:] if name != glyph]
        target = next((row for row in rows if row.cells[:1] == [group]), None)
        if group and not target:  # Fontra keeps them in order
            after = max((row.line for row in rows if row.cells[:1] < [group]), default=keyword.line)
            block.append(target := self._add(after, [group]))
        if target and glyph not in target.cells[1:]:
            self._edit(target).append(glyph)

    def remove_group(self, side: int, group: str) -> None:
        for row in (row for row in self._table.blocks[GROUP_BLOCKS[side]][1:] if row.cells[:1] == [group]):
            self._edit(row).clear()

    def result(self) -> str:
        text = io.StringIO()
        writer = csv.writer(text, delimiter=";", lineterminator=self._newline)
        for number, line in enumerate(self._lines):
            if number not in self._edited:
                text.write(line + self._newline)
            writer.writerows(filter(None, [self._edited.get(number), *sorted(self._added.get(number, ()))]))
        return text.getvalue()

    def _edit(self, row: Row) -> list[str]:
        if not any(row.cells is cells for cells in self._added.get(row.line, ())):
            self._edited[row.line] = row.cells
        return row.cells

    def _add(self, after: int, cells: Sequence[str]) -> Row:
        self._added.setdefault(after, []).append(own := list(cells))
        return Row(after, own)

"""What a pair's mirror image says of it: V A of A V, and T o of o T."""

from torch import Tensor, nn

from .neighbours import VALUE_MASS, Lines, averages
from .similarity import Similarity

MIRROR_HEADS = 3


class Mirror(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.to_columns, self.to_rows = (Similarity(MIRROR_HEADS, across=True) for _ in range(2))

    def forward(self, rows: Lines, columns: Lines, core: Tensor, places: Tensor) -> Tensor:
        """Averages over the rows shaped like the cell's column, at the columns shaped like its row.

        The cell's own column is left out, since a pair such as A A is its own mirror image.
        """
        like_row, row_distances = self.to_columns.nearest(rows.codes, columns.evidence_codes)
        like_column, column_distances = self.to_rows.nearest(columns.codes, rows.evidence_codes)
        width = columns.families.shape[0]
        told = like_column.flatten(0, 1) @ core[: VALUE_MASS + 1].transpose(0, 1).flatten(1)
        told = told.reshape(MIRROR_HEADS, width, 4, -1) * columns.apart[:, None]
        sums = (like_row @ told.flatten(1, 2).transpose(1, 2)).reshape(MIRROR_HEADS, -1, 4).index_select(1, places)
        nearness = row_distances.index_select(1, rows.queried) + column_distances.index_select(1, columns.queried)
        return averages(sums, nearness / 4)

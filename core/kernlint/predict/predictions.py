"""The pair models' verdicts on one master, worked out once and on a spare core if there is one."""

from collections.abc import Callable
from functools import cached_property, partial

from kernlint.language.usage import Usage
from kernlint.measure.font import MeasuredFont
from kernlint.predict.devices import consider_gpu, models_on, on_spare_core
from kernlint.predict.grid import Grid, build_grids
from kernlint.predict.models import CPU, Models
from kernlint.predict.verdicts import Verdicts, run_models

TRIAL_SIDES = 200


class Predictions:
    def __init__(self, font: MeasuredFont, usage: Usage, device: str) -> None:
        self._font, self._usage, self.device = font, usage, device

    @property
    def models(self) -> Models:
        return models_on(self.device)

    @cached_property
    def grids(self) -> list[Grid]:
        return build_grids(self._font, self._usage)

    def start(self) -> None:
        """Sets the models going, so that the work that needs none of them can get on meanwhile."""
        _ = self._awaited

    @cached_property
    def verdicts(self) -> list[tuple[Grid, Verdicts]]:
        """Nothing in a monospace, whose pairs are not meant to be even."""
        return self._awaited()

    @cached_property
    def _awaited(self) -> Callable[[], list[tuple[Grid, Verdicts]]]:
        grids = [] if self._font.monospaced else self.grids
        for grid in grids if self.device == "auto" else ():
            corner = grid.matrix.take(slice(TRIAL_SIDES), slice(TRIAL_SIDES))
            consider_gpu(grid.cells.values.size, partial(run_models, matrix=corner))
        models = self.models

        def judge() -> list[tuple[Grid, Verdicts]]:
            return [(grid, run_models(models, grid.matrix)) for grid in grids]

        return on_spare_core(judge) if models.provider is CPU else judge

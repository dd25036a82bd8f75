"""One master, with what can be measured and predicted of it alone."""

from kernlint.analysis.labels import Labels
from kernlint.analysis.rounding import Rounding
from kernlint.font.master import Master
from kernlint.language.table import language_table
from kernlint.language.usage import Usage
from kernlint.measure.font import MeasuredFont
from kernlint.predict.predictions import Predictions


class Survey:
    def __init__(self, master: Master, device: str = "auto", earlier: MeasuredFont | None = None) -> None:
        """The measurements of an `earlier` state of the master are kept for the glyphs that have not changed."""
        self.master = master
        self.font = MeasuredFont(master, earlier)
        self.usage = self.font.kept.get("usage", lambda: Usage(self.font.roles, language_table()))
        """In all languages, whatever the user has asked for."""
        self.predictions = Predictions(self.font, self.usage, device)
        self.labels = Labels(self.font.roles)
        self.rounding = Rounding(master)

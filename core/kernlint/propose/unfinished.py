"""A master to propose for."""

from kernlint.analysis.evidence import Suspect
from kernlint.analysis.survey import Survey
from kernlint.config.ignoring import with_glyph_names
from kernlint.config.options import Options
from kernlint.findings import Concern, Finding, Severity
from kernlint.font.master import Master
from kernlint.language.audience import Audience
from kernlint.measure.font import MeasuredFont
from kernlint.rank.candidate import make_finding


class Unfinished(Survey):
    def __init__(self, master: Master, options: Options, earlier: MeasuredFont | None = None) -> None:
        super().__init__(master, options.device, earlier)
        self.options = with_glyph_names(options, master)
        self.audience = Audience(self.usage, options.languages, options.text)

    def proposal(self, suspect: Suspect, kind: str, concern: Concern, confidence: float) -> Finding:
        """The `kind` stands where a finding has its rule."""
        return make_finding(suspect, kind, concern, Severity.NOTE, confidence, self.master.name, self.audience.example)

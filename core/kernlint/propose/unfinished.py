"""A master to propose for."""

from dataclasses import replace

from kernlint.analysis.evidence import Suspect
from kernlint.analysis.survey import Survey
from kernlint.config.ignoring import with_glyph_names
from kernlint.config.options import Options
from kernlint.findings import Concern, Finding, Severity
from kernlint.font.kerning import Kerning
from kernlint.font.master import Master
from kernlint.language.audience import Audience
from kernlint.measure.font import MeasuredFont
from kernlint.propose.scope import Scope
from kernlint.propose.steering import Steering
from kernlint.rank.candidate import make_finding


class Unfinished(Survey):
    def __init__(
        self, master: Master, options: Options, steering: Steering, earlier: MeasuredFont | None = None
    ) -> None:
        super().__init__(master, options.device, earlier)
        self.options = with_glyph_names(options, master)
        self.audience = Audience(self.usage, options.languages, options.text)
        self.steering, self.scope = steering, Scope(self, steering, options.languages)

    def with_kerning(self, kerning: Kerning, rtl: bool) -> "Unfinished":
        master = replace(self.master, rtl_kerning=kerning) if rtl else replace(self.master, kerning=kerning)
        return Unfinished(master, self.options, self.steering, self.font)

    def proposal(self, suspect: Suspect, kind: str, concern: Concern, confidence: float) -> Finding:
        """The `kind` stands where a finding has its rule."""
        return make_finding(suspect, kind, concern, Severity.NOTE, confidence, self.master.name, self.audience.example)

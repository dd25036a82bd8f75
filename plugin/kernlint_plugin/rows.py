"""The rows of the panel's list."""

from __future__ import annotations

from typing import NamedTuple

from kernlint_plugin.editor import Data

SEVERITIES = ("error", "warning", "note")


class Row(NamedTuple):
    master: str
    master_name: str
    finding: Data
    findings: list[tuple[str, str]]
    """The master and the id of each finding with this cause, starting with its own."""

    @property
    def key(self) -> tuple[str, str]:
        return self.master, self.finding["id"]

    @property
    def glyphs(self) -> set[str]:
        if self.finding["glyph"]:
            return {self.finding["glyph"], *self.finding["companions"]}
        return {name for pair in self.finding["pairs"] for name in pair}

    def cells(self) -> dict[str, str]:
        finding = self.finding
        pair = " ".join(next(iter(finding["pairs"]), ()))
        subject = f"{finding['glyph']}, {finding['side']}" if finding["side"] else pair or finding["glyph"] or ""
        values = {key: "" if finding[key] is None else f"{finding[key]:g}" for key in ("current", "suggested")}
        return {
            "pair": subject,
            "rule": finding["rule"],
            **values,
            "confidence": f"{finding['confidence']:.0%}",
            "master": self.master_name + (f" +{len(self.findings) - 1}" if len(self.findings) > 1 else ""),
        }


def rows_of(masters: Data) -> list[Row]:
    """One for each cause, ranked as its best finding."""
    ranked = [
        (SEVERITIES.index(finding["severity"]), rank, key, master["name"], finding)
        for key, master in masters.items()
        for rank, finding in enumerate(master["findings"])
    ]
    rows: dict[str, Row] = {}
    for _, _, key, name, finding in sorted(ranked, key=lambda item: item[:2]):
        rows.setdefault(finding["shared_id"], Row(key, name, finding, [])).findings.append((key, finding["id"]))
    return list(rows.values())

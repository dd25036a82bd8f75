"""A pair list for MetricsMachine."""

from kernlint.findings import Result
from kernlint.report.causes import all_causes


def render_pairlist(result: Result) -> str:
    pairs = dict.fromkeys(pair for cause in all_causes(result) for pair in cause[0].finding.pairs[:1])
    # One line with a third word would make MetricsMachine reject the whole list.
    lines = [" ".join(pair) for pair in pairs if all(name.isprintable() and " " not in name for name in pair)]
    return "\n".join(["#KPL:P: kernlint", *lines]) + "\n"

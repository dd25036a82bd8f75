"""A pair list for MetricsMachine."""

from kernlint.findings import Result


def render_pairlist(result: Result) -> str:
    pairs = dict.fromkeys(finding.pairs[0] for finding in result.findings if finding.pairs)
    # One line with a third word would make MetricsMachine reject the whole list.
    lines = [" ".join(pair) for pair in pairs if all(name.isprintable() and " " not in name for name in pair)]
    return "\n".join(["#KPL:P: kernlint", *lines]) + "\n"

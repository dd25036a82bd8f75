"""Data flows one way, as docs/architecture.md says."""

import ast
from graphlib import TopologicalSorter

import pytest
from helpers import ROOT

CORE = ROOT / "core"
FORBIDDEN = {
    "rules": {"config", "rank", "formats", "checking", "edit", "report"},
    "analysis": {"config", "rank", "rules", "formats", "checking", "edit", "report"},
    "rank": {"config", "formats", "checking", "edit", "report"},
    "compare": {"config", "rank", "rules", "checking", "edit", "report"},
    "report": {"formats", "edit"},
    "edit": {"checking", "rules", "rank"},
}


def imports():
    """Each module's imports of other modules of kernlint, also those inside functions."""
    found = {}
    for file in CORE.rglob("*.py"):
        nodes = [node for node in ast.walk(ast.parse(file.read_text("utf-8"))) if isinstance(node, ast.ImportFrom)]
        name = ".".join(file.relative_to(CORE).with_suffix("").parts).removesuffix(".__init__")
        found[name] = {node.module for node in nodes if node.module.startswith("kernlint.")} - {name}
    return found


@pytest.mark.parametrize("room", FORBIDDEN)
def test_a_room_imports_nothing_from_further_down_the_flow(room):
    used = {x.split(".")[1] for name, own in imports().items() if name.startswith(f"kernlint.{room}") for x in own}
    assert used and not used & FORBIDDEN[room]


def test_no_import_goes_in_a_circle():
    assert "kernlint.api" in list(TopologicalSorter(imports()).static_order())

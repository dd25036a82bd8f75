"""The engine behind the panel, without a window."""

import io
import json

import fontParts.fontshell
from helpers import (
    EXAMPLE,
    faulty_font,
    saved,
)
from panel_sessions import snapshot_of

import kernlint.measure.font
from kernlint.serve.engine import Engine, serve
from kernlint_plugin.editors.fontparts import FontPartsDocument
from kernlint_plugin.snapshots import difference


def test_a_planned_margin_leaves_a_tabular_composite_its_width(tmp_path):
    font = faulty_font()
    tabular = font.newGlyph("u.tf")
    tabular.width = font["u"].width
    tabular.getPen().addComponent("u", (1, 0, 0, 1, 0, 0))
    opened, engine = fontParts.fontshell.RFont(str(saved(font, tmp_path / "a.ufo"))), Engine()
    snapshot = snapshot_of(FontPartsDocument(opened, [], print))
    [(master, checked)] = engine.check({"reset": True, "patch": snapshot})["masters"].items()
    [margin] = [x["id"] for x in checked["findings"] if x["rule"] == "sidebearing"]
    plan = engine.plan({"master": master, "finding": margin})
    assert plan["held"] == ["u.tf"] and plan["moves"]["u.tf"]["width"] == 0 != plan["moves"]["u"]["width"]


def test_the_engine_measures_only_what_changed(monkeypatch):
    font, engine, measured = fontParts.fontshell.RFont(str(EXAMPLE)), Engine(), []
    document, measure = FontPartsDocument(font, [], None), kernlint.measure.font.measure_profiles
    before = snapshot_of(document)
    engine.check({"patch": before})
    font["n"].width += 50
    monkeypatch.setattr(
        kernlint.measure.font,
        "measure_profiles",
        lambda master, names, *more: measured.extend(names) or measure(master, names, *more),
    )
    patch = difference(before, snapshot_of(document))
    answer = engine.check({"patch": patch})
    assert patch == {"masters": {document.current_master(): {"glyphs": {"n": {"width": font["n"].width}}}}}
    assert sorted(measured) == ["n", "ntilde"] and answer == Engine().check({"patch": snapshot_of(document)})


def test_the_engine_answers_bad_requests_with_errors_and_carries_on():
    requests, answers = (
        [b"{", b'{"id": 1, "method": "dance"}', b'{"id": 2, "method": "check", "patch": {"masters": {"m": {}}}}'],
        io.BytesIO(),
    )
    serve(io.BytesIO(b"\n".join(requests)), answers)
    greeting, *errors = map(json.loads, answers.getvalue().splitlines())
    assert greeting["protocol"] == 1 and [(error["id"], "error" in error) for error in errors] == [
        (None, True),
        (1, True),
        (2, True),
    ]

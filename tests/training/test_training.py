import json
from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner
from helpers import ROOT, compiled, saved, sound_font

from kernlint.rank.weights import fitted_weights

torch = pytest.importorskip("torch")

from kernlint_training import trainer  # noqa: E402
from kernlint_training.batches import make_batch  # noqa: E402
from kernlint_training.command import main  # noqa: E402
from kernlint_training.corpus import load_corpus  # noqa: E402
from kernlint_training.data_checks import Split, find_errors  # noqa: E402
from kernlint_training.pair_models import PairModels  # noqa: E402
from kernlint_training.settings import Settings  # noqa: E402

SETTINGS = """
steps = 8
spacing_steps = 4
group_steps = 4
checkpoint_steps = 4
sides = 40
queries = 128
held_out_share = 0.0
held_out_designs = ["Wide"]
"""


def stretched(factor):
    font = sound_font()
    for glyph in font:
        glyph.width = round(glyph.width * factor)
        for point in (point for contour in glyph for point in contour):
            point.x = round(point.x * factor)
    return font


@pytest.fixture
def corpus(tmp_path):
    folder = tmp_path / "fonts"
    saved(stretched(1), folder / "Plain-Regular.ufo")
    compiled(stretched(0.8), folder / "Narrow-Regular.ttf")
    compiled(stretched(1.2), folder / "Wide-Regular.ttf")
    (tmp_path / "settings.toml").write_text(SETTINGS)
    return folder


def train(corpus, name):
    return CliRunner().invoke(main, [str(corpus), str(corpus.parent / "settings.toml"), str(corpus.parent / name)])


def test_a_folder_becomes_models_that_match_pytorch_and_a_stopped_run_resumes_exactly(corpus, monkeypatch):
    assert train(corpus, "whole").exit_code == 0
    record = json.loads((corpus.parent / "whole" / "training.json").read_text())
    assert record["held_out_designs"] == ["Wide"]
    for stage in map(record.get, ("spacing", "pairs", "groups")):
        assert stage["difference_from_pytorch"] < 0.01 and stage["held_out_figures"]["fonts"] == 1
    weights = json.loads((corpus.parent / "whole" / "ranker.json").read_text())
    assert weights.keys() == fitted_weights().keys() and weights != fitted_weights()
    assert any("thin coverage" in warning for warning in record["warnings"])

    step, steps = trainer._step, []

    def counted(*arguments):
        steps.append(1)
        if len(steps) == 11:
            raise KeyboardInterrupt
        return step(*arguments)

    monkeypatch.setattr(trainer, "_step", counted)
    assert train(corpus, "stopped").exit_code != 0
    assert train(corpus, "stopped").exit_code == 0
    assert len(steps) == 11 + 4 + 4
    for model in ("kerning.onnx", "discriminator.onnx", "spacing.onnx", "groups.onnx", "ranker.json"):
        assert (corpus.parent / "stopped" / model).read_bytes() == (corpus.parent / "whole" / model).read_bytes()


def test_bad_data_stops_the_run(corpus):
    hollow = stretched(0.9)
    hollow["k"].clearContours()
    saved(hollow, corpus / "Hollow-Regular.ufo")
    compiled(stretched(1.2), corpus / "Renamed-Regular.ttf")
    result = train(corpus, "run")
    assert result.exit_code == 2 and not (corpus.parent / "run" / "pairs.pt").exists()
    assert "empty outlines for k" in result.stderr and "both sides of the split" in result.stderr


def test_nan_is_an_error(corpus):
    [sample, *_], _ = load_corpus(corpus, corpus.parent / "cache")
    sample.matrix.cells.values[0, 0] = np.nan
    assert "NaN" in next(find_errors(Split([sample], []), Settings()))


def test_a_cell_never_sees_its_own_group_pair(corpus):
    [sample, *_], _ = load_corpus(corpus, corpus.parent / "cache")
    torch.manual_seed(0)
    models, batch = PairModels(Settings()), make_batch(sample.matrix, np.random.default_rng(0), 64)
    models.eval()
    own = (batch.first_families == batch.first_families[batch.rows[9]])[:, None]
    own = own & (batch.second_families == batch.second_families[batch.columns[9]])
    changed = batch.evidence_cells.clone()
    changed[..., 0] += 3 * own
    with torch.no_grad():
        before, after = (
            models(replace(batch, evidence_cells=cells))[1].hidden for cells in (batch.evidence_cells, changed)
        )
    assert torch.allclose(before[9], after[9], atol=1e-5) and not torch.allclose(before, after, atol=1e-3)


def test_the_shipped_models_stay_small():
    models = list((ROOT / "models" / "kernlint_models").glob("*.onnx"))
    assert len(models) == 4 and sum(model.stat().st_size for model in models) < 10_000_000

"""An engine that keeps work from one check to the next answers as a fresh one does."""

import copy
import gc
import random

import fontParts.fontshell
import pytest
from helpers import faulty_font, saved, sound_font
from panel_sessions import snapshot_of
from scripts import with_low_anchor

from kernlint.measure.font import MeasuredFont
from kernlint.predict.models import Model
from kernlint.serve.engine import Engine
from kernlint_plugin.editors.fontparts import FontPartsDocument
from kernlint_plugin.snapshots import difference


class OpenFont:
    def __init__(self, path):
        snapshot = snapshot_of(FontPartsDocument(fontParts.fontshell.RFont(str(path)), [], None))
        self.snapshot, [self.master] = snapshot, snapshot["masters"].values()
        self.engine, self._sent = Engine(), {}

    def recheck(self):
        now = copy.deepcopy(self.snapshot)
        patch, self._sent = difference(self._sent, now), now
        return self.engine.check({"patch": patch})

    def fresh_check(self):
        return Engine().check({"patch": copy.deepcopy(self.snapshot)})


def letter(master, chance):
    return chance.choice([name for name in master["glyphs"] if len(name) == 1])


def change_value(master, chance):
    row = chance.choice([row for row in master["kerning"].values() if row])
    row[chance.choice(list(row))] += chance.choice((-160, -60, 90))


def add_exception(master, chance):
    master["kerning"].setdefault(letter(master, chance), {})[letter(master, chance)] = chance.choice((-220, 0, 120))


def drop_row(master, chance):
    del master["kerning"][chance.choice(list(master["kerning"]))]


def regroup(master, chance):
    old, new = chance.sample([x for name, x in master["groups"].items() if "kern1" in name and x], 2)
    new.append(old.pop(0))


def widen(master, chance):
    master["glyphs"][letter(master, chance)]["width"] += 70


def lower_cap_height(master, _chance):
    master["info"]["capHeight"] -= 40


EDITS = [change_value, add_exception, drop_row, regroup, widen, lower_cap_height]


def assert_rechecks_are_fresh(font, edits, seed):
    chance, answers = random.Random(seed), [font.recheck()]
    for edit in chance.sample(edits, len(edits)):
        edit(font.master, chance)
        answers.append(font.recheck())
        assert answers[-1] == font.fresh_check(), edit.__name__
    assert answers[0] != answers[-1]


@pytest.mark.parametrize("seed", range(3))
def test_any_run_of_edits_gives_what_a_fresh_engine_gives(seed, tmp_path):
    assert_rechecks_are_fresh(OpenFont(saved(faulty_font(), tmp_path / "a.ufo")), EDITS * 2, seed)


def test_so_do_edits_to_a_real_source_with_marks_and_features(sources):
    assert_rechecks_are_fresh(OpenFont(sources / "vollkorn-italic/Vollkorn-Italic.ufo"), EDITS[:4], 0)


def test_a_pair_that_is_tightened_step_by_step_collides_when_a_fresh_engine_says_so(tmp_path):
    font, collides = OpenFont(saved(sound_font(), tmp_path / "a.ufo")), set()
    for value in range(-50, -130, -8):
        font.master["kerning"].setdefault("o", {})["c"] = value
        answer = font.recheck()
        assert answer == font.fresh_check()
        collides.add("'rule': 'collision'" in str(answer))
    assert collides == {False, True}


def test_a_moved_anchor_is_shaped_again(tmp_path):
    font = OpenFont(saved(with_low_anchor(), tmp_path / "a.ufo"))
    before = font.recheck()
    for glyph in font.master["glyphs"].values():
        glyph["anchors"] = [[name, x, y + 400 * (name == "top")] for name, x, y in glyph["anchors"]]
    assert before != font.recheck() == font.fresh_check()


def test_an_included_feature_file_is_read_again_when_it_has_changed(tmp_path):
    source = faulty_font()
    source.features.text = "include(outer.fea);"
    (tmp_path / "outer.fea").write_text("# We include (as ever\ninclude(inner.fea);")
    (tmp_path / "inner.fea").write_text("# Nothing yet.")
    font = OpenFont(saved(source, tmp_path / "a.ufo"))
    assert "could not be read" not in str(font.recheck())
    (tmp_path / "inner.fea").write_text("feature liga {")
    change_value(font.master, random.Random(0))
    assert "could not be read" in str(font.recheck())


def test_a_kerning_edit_spares_the_spacing_model_and_leaves_no_trail_of_old_fonts(tmp_path, monkeypatch):
    def fonts_alive():
        gc.collect()
        return sum(type(each) is MeasuredFont for each in gc.get_objects())

    font, chance, inputs, run = OpenFont(saved(faulty_font(), tmp_path / "a.ufo")), random.Random(0), [], Model.__call__
    monkeypatch.setattr(Model, "__call__", lambda model, *given: inputs.append(len(given)) or run(model, *given))
    others = fonts_alive()
    font.recheck()
    spacing_inputs = 5
    assert inputs.count(spacing_inputs) == 1
    for _ in range(8):
        change_value(font.master, chance)
        font.recheck()
    assert inputs.count(spacing_inputs) == 1 and fonts_alive() - others == 1

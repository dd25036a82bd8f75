"""A source's words must stand as they do in the font that glyphsLib and ufo2ft build from it."""

import glyphsLib
import numpy as np
import pytest
import ufo2ft

from kernlint.analysis.words.setting import passage_of
from kernlint.formats.opening import open_family
from kernlint.language.words import word_lists


def words_as_set(master, lists):
    """Each word's glyphs, with their places from its first one."""
    found = {}
    for number, (words, line) in enumerate(
        zip(lists, master.typesetter.set(list(map(passage_of, lists))), strict=True)
    ):
        starts = {}
        for word, glyph, x, y in zip(words.word_numbers[line.clusters], line.glyphs, line.x, line.y, strict=True):
            if (name := master.typesetter.names[glyph]) != "space":
                found.setdefault((number, word), []).append((name, x - starts.setdefault(word, x), y))
    return {key: glyphs for key, glyphs in found.items() if all(name != ".notdef" for name, _, _ in glyphs)}


def differing(source, built):
    lists = word_lists(source.cmap)
    own, shipped = words_as_set(source, lists), words_as_set(built, lists)
    assert len(shipped) > 500

    def is_same(one, other):
        names, places = ([[glyph[part] for glyph in word] for word in (one, other)] for part in (0, slice(1, 3)))
        return names[0] == names[1] and np.abs(np.subtract(*places)).max() <= 1

    return [(own.get(key), word) for key, word in shipped.items() if not is_same(own.get(key, []), word)], len(shipped)


@pytest.mark.parametrize(
    "file",
    ["cairo/Cairo-weight-axis-only.glyphs", "frank-ruhl-libre/FrankRuhlLibre.glyphs", "lora-italic/Lora-Italic.glyphs"],
)
def test_real_sources_set_words_as_their_builds_do(sources, tmp_path, file):
    ufo = glyphsLib.to_ufos(glyphsLib.load(str(sources / file)), minimal=True)[0]
    ufo2ft.compileTTF(ufo, useProductionNames=False).save(tmp_path / "built.ttf")
    source, built = (open_family(path).members[0].master() for path in (sources / file, tmp_path / "built.ttf"))
    assert differing(source, built)[0] == []

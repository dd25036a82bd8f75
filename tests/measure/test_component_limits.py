import pytest
from helpers import add_glyph
from ufoLib2.objects import Component

import kernlint


def nest(font, depth, copies, encoded):
    """Each glyph is made of the one before. The letters among them are drawn from the shallowest on."""
    base = "o"
    for level in range(depth):
        glyph = add_glyph(font, f"level{level:03}", 500, unicode=0x180 + level if encoded else None)
        glyph.components += [Component(base) for _ in range(copies)]
        base = glyph.name
    return base


def test_the_depth_limit_holds_when_inner_glyphs_are_drawn_first(font):
    nest(font, 64, 1, encoded=True)
    assert kernlint.load(font).margin("level063", "left") == kernlint.load(font).margin("o", "left")
    add_glyph(font, "level064", 500, unicode=0x1E00).components.append(Component("level063"))
    with pytest.raises(kernlint.FontError, match="level064 nest deeper than the limit of 64"):
        kernlint.load(font)


def test_the_edge_limit_bounds_the_whole_font(font):
    base = nest(font, 13, 2, encoded=False)
    for number in range(200):
        add_glyph(font, f"user{number}", 500, unicode=0x1E00 + number).components.append(Component(base))
    with pytest.raises(kernlint.FontError, match="the font has more than the limit"):
        kernlint.load(font)

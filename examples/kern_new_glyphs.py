"""Kerns some glyphs of an open font in the manner of the rest, and shows what changed. It saves nothing."""

from fontParts.world import OpenFont

import kernlint

PATH = "examples/ExampleSans.ufo"

font = OpenFont(PATH, showInterface=False)  # in RoboFont: CurrentFont()
kernlint.suggest(font, glyphs=["one", "four", "seven"], min_size=15, write=True)

for change in kernlint.diff(PATH, font).changes:
    print(change.message)

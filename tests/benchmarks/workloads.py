"""Large synthetic fonts, made of stretched copies of the example's glyphs."""

import random
from pathlib import Path

import ufoLib2
from fontTools.designspaceLib import DesignSpaceDocument
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.transformPen import TransformPen

EXAMPLE = Path(__file__).parents[2] / "examples" / "ExampleSans.ufo"


def many_kerned_glyphs(path, glyphs, entries):
    """Ungrouped alternates of many widths, kerned at random: the worst case for scoring equal sides once."""
    font, chance = ufoLib2.Font.open(EXAMPLE, lazy=False), random.Random(1)
    letters = [name for name in font.keys() if len(name) == 1]  # noqa: SIM118
    names = []
    for number in range(glyphs - len(font)):
        source, stretch = font[letters[number % len(letters)]], chance.uniform(0.7, 1.4)
        source.draw(recording := DecomposingRecordingPen(font))
        copy = font.newGlyph(f"{source.name}.alt{number}")
        recording.replay(TransformPen(copy.getPen(), (stretch, 0, 0, 1, 0, 0)))
        copy.width = round(source.width * stretch)
        names.append(copy.name)
    while len(font.kerning) < entries:
        font.kerning[chance.choice(names), chance.choice(names)] = chance.randrange(-60, 20, 5)
    font.save(path, validate=False)
    return path


def many_masters(folder, source, masters):
    document, font = DesignSpaceDocument(), ufoLib2.Font.open(source, lazy=False, validate=False)
    document.addAxisDescriptor(name="Weight", tag="wght", minimum=0, default=0, maximum=masters)
    kerning = dict(font.kerning)
    for number in range(masters):
        font.kerning.update({pair: round(value * (1 + number / 100)) for pair, value in kerning.items()})
        font.save(folder / f"{masters}-{number}.ufo", structure="package", validate=False)
        document.addSourceDescriptor(
            filename=f"{masters}-{number}.ufo", location={"Weight": number}, styleName=f"W{number}"
        )
    document.write(folder / f"{masters}.designspace")
    return folder / f"{masters}.designspace"


def ideographs(path, count):
    """The example's Latin, with many ideographs of 20 strokes each."""
    font = ufoLib2.Font.open(EXAMPLE, lazy=False)
    for number in range(count):
        glyph = font.newGlyph(f"han{number}")
        glyph.width, glyph.unicode, pen = (
            1000,
            0x4E00 + number if number < 20_000 else 0x20000 + number - 20_000,
            glyph.getPen(),
        )
        for stroke in range(20):
            pen.moveTo((50, 40 * stroke))
            pen.lineTo((950, 40 * stroke))
            pen.lineTo((950, 40 * stroke + 20))
            pen.closePath()
    font.save(path, validate=False)
    return path

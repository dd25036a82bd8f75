"""Fonts for tests. Most start from the example with its planted faults put right."""

import json
from pathlib import Path

import ufo2ft
import ufoLib2
from click.testing import CliRunner
from fontTools.designspaceLib import DesignSpaceDocument

import kernlint
from kernlint.cli import main

ROOT = Path(__file__).parent.parent
EXAMPLE = ROOT / "examples" / "ExampleSans.ufo"
SHARED = ROOT.parent / "shared"
REPAIRS = {("T", "o"): -90, ("V", "A"): -70, ("r", "period"): -75, ("n", "o"): None}


def entry(first, second):
    return f"public.kern1.{first}", f"public.kern2.{second}"


def sound_font():
    font = ufoLib2.Font.open(EXAMPLE, lazy=False)
    for groups, value in REPAIRS.items():
        font.kerning[entry(*groups)] = value
        if value is None:
            del font.kerning[entry(*groups)]
    return font


def saved(font, path, **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    font.save(path, overwrite=True, validate=False, **options)
    return path


def compiled(font, path):
    (ufo2ft.compileOTF if path.suffix == ".otf" else ufo2ft.compileTTF)(font).save(path)
    return path


def boxes(glyphs, em=1000):
    """A font of polygons: {character or name: (advance, contour, ...)}."""
    font = ufoLib2.Font()
    font.info.unitsPerEm = em
    for name, (advance, *contours) in glyphs.items():
        add_glyph(font, name, advance, *contours, unicode=ord(name) if len(name) == 1 else None)
    return font


def add_glyph(font, name, advance, *contours, unicode=None):
    glyph = font.newGlyph(name)
    glyph.width, glyph.unicode = advance, unicode
    pen = glyph.getPen()
    for first, *rest in contours:
        pen.moveTo(first)
        for point in rest:
            pen.lineTo(point)
        pen.closePath()
    return glyph


def box(left, bottom, right, top):
    return [(left, bottom), (right, bottom), (right, top), (left, top)]


def duplicate(font, source, name, unicode=None):
    font.layers.defaultLayer.insertGlyph(font[source], name)
    font[name].unicodes = [unicode] if unicode else []
    return font[name]


def family(folder, fonts):
    """A designspace of {weight: font}, whose first font is the default."""
    document = DesignSpaceDocument()
    document.addAxisDescriptor(name="Weight", tag="wght", minimum=min(fonts), default=next(iter(fonts)), maximum=max(fonts))
    for weight, font in fonts.items():
        font.info.styleName = f"W{weight}"
        path = saved(font, folder / f"Family-{weight}.ufo")
        document.addSourceDescriptor(path=str(path), location={"Weight": weight}, styleName=f"W{weight}")
    document.write(folder / "Family.designspace")
    return folder / "Family.designspace"


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def report(*arguments):
    return json.loads(run(*arguments, "--format", "json").stdout)


def findings(font, rule=None, **options):
    return [finding for finding in kernlint.check(font, **options).findings if rule in (None, finding.rule)]


def summary(found):
    return [(finding.rule, finding.pairs[:1], finding.current, finding.suggested) for finding in found]

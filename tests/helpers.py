"""Fonts for tests. Most start from the example with its planted faults put right."""

import difflib
import json
import subprocess
from pathlib import Path

import glyphsLib
import openstep_plist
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
    font = ufoLib2.Font.open(str(EXAMPLE), lazy=False)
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
    document.addAxisDescriptor(
        name="Weight", tag="wght", minimum=min(fonts), default=next(iter(fonts)), maximum=max(fonts)
    )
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


def git(folder, *arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    return subprocess.run(["git", *identity, *arguments], cwd=folder, check=True, capture_output=True, text=True).stdout


def commit(folder):
    if not (folder / ".git").exists():
        git(folder, "init", "--quiet")
    git(folder, "add", "--all")
    git(folder, "commit", "--quiet", "--message", "Work")


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file() and ".git" not in path.parts}


def changed_lines(before, after):
    """The lines that were taken out and put in, over all the files."""
    texts = (
        [files.get(path, b"").decode().splitlines() for files in (before, after)]
        for path in sorted(before.keys() | after.keys())
    )
    return [
        line[0] + line[1:].strip()
        for old, new in texts
        for line in list(difflib.unified_diff(old, new, n=0))[2:]
        if line[0] in "+-"
    ]


def glyphs_file(path, *fonts, version=3):
    glyphs = glyphsLib.to_glyphs(list(fonts) or [ufoLib2.Font.open(str(EXAMPLE))], minimize_ufo_diffs=False)
    glyphs.format_version = version
    glyphs.save(str(path))
    return path


def glyphs_package(path, file, version):
    document = openstep_plist.loads(file.read_text())
    document[".formatVersion"] = version
    for number, glyph in enumerate(document.pop("glyphs")):
        write_plist(path / "glyphs" / f"{number}.glyph", glyph)
    if version == 4:
        write_plist(path / "kerning.plist", {"kerningLTR": document.pop("kerningLTR")})
    write_plist(path / "fontinfo.plist", document)
    return path


def write_plist(path, document):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(openstep_plist.dumps(document, unicode_escape=False, indent=0))
    return path


def shift(font, names, side, amount):
    for name in names:
        font[name].width += amount
        if side == "left":
            for contour in font[name]:
                contour.move((amount, 0))
            for component in font[name].components[1:]:
                component.move((amount, 0))


def faulty_font():
    """It has a missing entry, a wrong value, a missing group member and a wrong margin."""
    font = sound_font()
    del font.kerning[entry("T", "o")]
    font.kerning[entry("r", "period")] = -170
    font.groups["public.kern1.Y"].remove("Y")
    shift(font, ["u", "uacute", "ugrave", "ucircumflex", "udieresis"], "left", 45)
    return font

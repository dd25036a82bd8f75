"""Small fonts of boxes in scripts that need shaping."""

from helpers import add_glyph, box, boxes

DUAL_JOINING, RIGHT_JOINING = "بتسعفقكلمنهي", "ادرو"
ROOF, FLOOR = box(50, 520, 500, 600), box(50, 0, 500, 80)
RIGHT_STEM, LEFT_STEM = box(420, 0, 500, 600), box(50, 0, 130, 600)
OPEN, CLOSED = "רדו", "חםסמתטשא"
FATHA, KASRA = "\u064e", "\u0650"


def name_of(character, form=""):
    return f"uni{ord(character):04X}" + (f".{form}" if form else "")


def anchor(glyph, **places):
    for name, (x, y) in places.items():
        glyph.appendAnchor({"name": name, "x": x, "y": y})


def move_anchor(glyph, name, x, y):
    found = next(each for each in glyph.anchors if each.name == name)
    found.x, found.y = found.x + x, found.y + y


def arabic_font(cursive=False):
    """Each letter is a tooth on a stroke that overlaps its neighbour's. It has no Latin."""
    font, forms = boxes({}), {"init": [], "medi": [], "fina": []}
    add_glyph(font, "space", 250, unicode=32)
    for letter in DUAL_JOINING + RIGHT_JOINING:
        for form in ("", "fina", *(("init", "medi") if letter in DUAL_JOINING else ())):
            left, right = (-10 if form in ("init", "medi") else 50), (410 if form in ("medi", "fina") else 350)
            shapes = box(left, 0, right, 80), box(160, 0, 240, 400)
            glyph = add_glyph(font, name_of(letter, form), 400, *shapes, unicode=None if form else ord(letter))
            anchor(glyph, top=(200, 460), bottom=(200, -60))
            if cursive:
                anchor(
                    glyph, **({"exit": (0, -30)} if left < 0 else {}), **({"entry": (400, 0)} if right > 400 else {})
                )
            if form:
                forms[form].append(f"sub {name_of(letter)} by {glyph.name};")
    anchor(add_glyph(font, "fatha", 0, box(-90, 0, 90, 70), unicode=ord(FATHA)), _top=(0, 0), top=(0, 120))
    anchor(add_glyph(font, "kasra", 0, box(-90, -70, 90, 0), unicode=ord(KASRA)), _bottom=(0, 0))
    font.features.text = "languagesystem DFLT dflt;\nlanguagesystem arab dflt;\nlanguagesystem arab URD;\n"
    font.features.text += "".join(f"feature {tag} {{ {' '.join(rules)} }} {tag};\n" for tag, rules in forms.items())
    return font


def with_low_anchor():
    font = arabic_font()
    move_anchor(font[name_of("م", "init")], "top", 0, -110)
    return font


def devanagari_font():
    """Letters hang from a headline that runs on into the next, and the vowel sign e stands on it."""
    font = boxes({})
    add_glyph(font, "space", 250, unicode=32)
    for letter in "कगचजतदनपबमयरलवसह":
        shapes = box(-15, 600, 515, 670), box(100, 0, 400, 620)
        anchor(add_glyph(font, name_of(letter), 500, *shapes, unicode=ord(letter)), top=(350, 650), bottom=(350, 15))
    anchor(add_glyph(font, "e", 0, box(-40, 0, 40, 250), unicode=0x947), _top=(0, 0))
    anchor(add_glyph(font, "u", 0, box(-60, -200, 60, 0), unicode=0x941), _bottom=(0, 0))
    font.features.text = "languagesystem dev2 dflt;\nfeature pres { sub e e by e; } pres;"
    return font


def hebrew_font():
    """Letters like resh are open to the left, below their roof."""
    letters = dict.fromkeys(OPEN, (550, ROOF, RIGHT_STEM)) | dict.fromkeys(CLOSED, (550, ROOF, RIGHT_STEM, LEFT_STEM))
    font = boxes(letters | {"ב": (550, ROOF, RIGHT_STEM, FLOOR), ".": (200, box(50, 0, 150, 100)), " ": (250,)})
    for letter, wider in zip(CLOSED, range(0, 80, 10), strict=False):
        font[letter].width += wider
        for point in (point for contour in font[letter] for point in contour if point.x > 400):
            point.x += wider
    font.kerning.update({(letter, "."): -80 for letter in OPEN})
    return font

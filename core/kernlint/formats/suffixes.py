"""The file name endings of fonts."""

SOURCE_SUFFIXES = (".designspace", ".fontra", ".glyphs", ".glyphspackage", ".ufo", ".ufoz")
COMPILED_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2")
FONT_SUFFIXES = SOURCE_SUFFIXES + COMPILED_SUFFIXES

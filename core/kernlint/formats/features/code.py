"""A source's feature code as text, and its parsing."""

import io
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

KERNING_CODE = re.compile(r"feature\s+(kern|dist)\b|\binclude\s*\(|@_\S+_[LR]\b|@MMK_")
VARIABLE_SECTION = re.compile(r"#ifdef VARIABLE.*?#endif", re.DOTALL)  # only Glyphs compiles these
COMMENT = re.compile(r"#.*")
KERN_BLOCK = re.compile(r"^[^#\n]*\bfeature\s+kern\s*(?:useExtension\s*)?\{", re.MULTILINE)
AUTOMATIC_CODE = re.compile(r"#\s*Automatic Code")
COMMENT_OR_INCLUDE = re.compile(r"#.*|\binclude\s*\(([^)]*)\)")
GLYPH_NAME = re.compile(r"[\w.-]+")


@dataclass(frozen=True)
class FeatureCode:
    text: str = ""
    folder: Path | None = None
    """Where included files are looked for."""
    adds_to_kerning: bool = False
    """Glyphs adds a hand-written kern feature to the font's kerning; ufo2ft only if marked or told to append."""

    @property
    def is_empty(self) -> bool:
        return not COMMENT.sub("", self.text).strip()

    @property
    def has_unmarked_kern_feature(self) -> bool:
        """Going by the text alone, for code that does not parse."""
        return bool(KERN_BLOCK.search(self.text)) and not AUTOMATIC_CODE.search(self.text)

    @property
    def names_in_variable_sections(self) -> set[str]:
        return set(GLYPH_NAME.findall(" ".join(VARIABLE_SECTION.findall(self.text))))

    @property
    def may_affect_kerning(self) -> bool:
        return bool(KERNING_CODE.search(COMMENT.sub("", self.text)))


def parse(code: FeatureCode, glyphs: tuple[str, ...]) -> Any:
    """The syntax tree, or else the reason that there is none."""
    return _parse(code, glyphs, _included(code))


def _included(code: FeatureCode) -> tuple[tuple[str, str], ...]:
    """The name and text of each file that the code includes, at any depth."""
    texts: dict[str, str] = {}
    waiting = COMMENT_OR_INCLUDE.findall(code.text)
    while waiting:
        if (name := waiting.pop()) and name not in texts:
            with suppress(OSError, ValueError):  # the parser will name the file
                texts[name] = Path(code.folder or "", name).read_text("utf-8-sig")
                waiting += COMMENT_OR_INCLUDE.findall(texts[name])
    return tuple(texts.items())


@lru_cache(maxsize=2)  # the masters of a family mostly share their code, and so does a font before and after an edit
def _parse(code: FeatureCode, glyphs: tuple[str, ...], _included_files: tuple[tuple[str, str], ...]) -> Any:
    from fontTools.feaLib.error import FeatureLibError, IncludedFeaNotFound
    from fontTools.feaLib.parser import Parser

    class ForgivingParser(Parser):
        def check_glyph_name_in_glyph_set(self, *names: str) -> None:
            """A source at work may name glyphs that are not drawn yet."""

    try:
        return ForgivingParser(
            io.StringIO(VARIABLE_SECTION.sub(_blank, code.text)), glyphs, includeDir=code.folder
        ).parse()
    except IncludedFeaNotFound as error:
        return f"it includes {error.args[0]}, which is missing"
    except (FeatureLibError, OSError, UnicodeError) as error:
        return str(error).replace("<features>:", "line ")


def _blank(section: re.Match[str]) -> str:
    return "\n" * section[0].count("\n")

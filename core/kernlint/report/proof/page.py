"""Puts the data, the style and the scripts into one file."""

import hashlib
import json
import os
from collections.abc import Iterable, Mapping, Sequence
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Any

from kernlint.report.proof.specimens import Specimens
from kernlint.wording import printable

SCRIPTS = ("elements", "font", "drawing", "items", "decisions", "detail", "paragraphs", "list", "page")


def render_page(mode: str, summary: str, notes: Iterable[str], **parts: object) -> str:
    data = {"mode": mode, "summary": summary, "notes": list(map(printable, notes)), "commands": [], **parts}

    def read(name: str) -> str:
        return files(__package__).joinpath(name).read_text("utf-8")

    return Template(read("page.html")).substitute(
        style=read("page.css"),
        script="\n".join(read(f"{name}.js") for name in SCRIPTS),
        # With no "<" in it, nothing in the data can end its script element.
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
    )


def file_data(
    path: str, specimens: Sequence[Specimens], items: Sequence[Mapping[str, Any]], several: bool
) -> dict[str, Any]:
    """`several` says whether rows need to name their masters."""
    state = hashlib.sha256(os.fsencode(os.path.abspath(path)))
    for master in (each.master for each in specimens):
        kernings = [(kerning.entries, kerning.groups) for kerning in filter(None, (master.kerning, master.rtl_kerning))]
        state.update(ascii((kernings, [glyph.advance for glyph in master.glyphs.values()])).encode())
    return {
        "name": Path(os.path.abspath(path)).name,
        "family": next((printable(each.master.family_name) for each in specimens), ""),
        "path": os.path.abspath(path),
        "fingerprint": state.hexdigest()[:16],
        "several": several,
        "masters": [each.data() for each in specimens],
        "items": items,
    }

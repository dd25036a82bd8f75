"""What glyphs are called in messages."""

import re
from collections.abc import Iterable, Mapping

from kernlint.font.roles import COMMON, Kind, Role

OPAQUE_NAME = re.compile(r"(uni|u|afii|cid|glyph|gid)[0-9A-F]{3,}")


class Labels:
    def __init__(self, roles: Mapping[str, Role]) -> None:
        self._roles = roles

    def glyph(self, name: str) -> str:
        """Its name, or its letter where the name is only a number."""
        role = self._roles.get(name)
        readable = role and role.encoded and role.kind in (Kind.UPPER, Kind.LOWER) and role.script != COMMON
        return role.text if role and readable and OPAQUE_NAME.fullmatch(name) else name

    def run(self, names: Iterable[str]) -> str:
        return " ".join(map(self.glyph, names))

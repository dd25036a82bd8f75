"""Reads an open font a little at a time, and works out what has changed."""

from __future__ import annotations

from collections.abc import Generator

from kernlint_plugin.editor import Data, Document


class Reader:
    def __init__(self) -> None:
        self._glyphs: dict[str, dict[str, tuple[object, Data]]] = {}

    def read(self, document: Document, glyphs_too: bool) -> Generator[None, None, Data]:
        """Yields after each glyph, so that the caller can hand the main thread back to the editor."""
        masters = document.masters()
        for key, master in masters.items():
            if glyphs_too or key not in self._glyphs:
                known, fresh = self._glyphs.get(key, {}), {}
                for name, stamp in document.glyph_stamps(key).items():
                    if stamp is not None and name in known and known[name][0] == stamp:
                        fresh[name] = known[name]
                    else:
                        fresh[name] = stamp, document.read_glyph(key, name)
                        yield
                self._glyphs[key] = fresh
            master["glyphs"] = {name: glyph for name, (_, glyph) in self._glyphs[key].items()}
        return {"masters": masters}


def difference(old: Data, new: Data) -> Data:
    """The JSON Merge Patch (RFC 7386) from one snapshot to the next."""
    patch: Data = dict.fromkeys(old.keys() - new.keys())
    for key, value in new.items():
        if key not in old:
            patch[key] = value
        elif value is not old[key] and value != old[key]:
            patch[key] = difference(old[key], value) if isinstance(value, dict) else value
    return patch

"""Decides whether an edit to the kerning would reach the built font."""

from kernlint.edit.edits import Edits
from kernlint.errors import FontError
from kernlint.font.master import Master


def refuse_unshipped(master: Master, edits: Edits) -> None:
    if master.edited_kernings and edits.entries:
        raise FontError("the kerning that ships comes from a hand-written kern feature; edit that")

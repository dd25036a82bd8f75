"""Fixing, accepting and proposing from Python."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from kernlint.api.arguments import Chosen, family_of, is_path, names, requests
from kernlint.checking.preparing import options_for, validate
from kernlint.checking.settling import accept_by_id, fixes_by_id
from kernlint.config.options import Options
from kernlint.edit.edits import Edits
from kernlint.edit.open_fonts import OpenFonts, editor_plan
from kernlint.edit.plan import Sources
from kernlint.edit.sources import SourceFiles, open_for_editing
from kernlint.errors import FontError, KernlintError
from kernlint.findings import Result
from kernlint.font.family import Family, Member
from kernlint.measure.segments import components_of
from kernlint.propose.proposals import plan_proposals, propose
from kernlint.propose.steering import Steering


def fix(font: Any, findings: Chosen, *, text: str | None = None, master: str | None = None) -> list[str]:
    """Applies all these fixes or none, to a source or to a fontParts or defcon font. Gives a line for each."""
    validate(options := Options(text=text, master=master))
    family, sources = _for_editing(font)
    edits, told, refused = fixes_by_id(family, sources, requests(findings), options_for(family.path, options))
    if refused:
        raise KernlintError("; ".join([*refused, "nothing was changed"]))
    _write(font, sources, edits)
    return told


def accept(
    font: Any, findings: Chosen, reason: str = "", *, text: str | None = None, master: str | None = None
) -> None:
    """Records the findings as deliberate, beside the font's file."""
    validate(options := Options(text=text, master=master))
    family = family_of(font)
    accept_by_id(family, list(requests(findings)), options_for(family.path, options), reason)


def suggest(
    font: Any,
    *,
    write: bool = False,
    take: Chosen | None = None,
    spacing: bool = False,
    scripts: Iterable[str] = (),
    glyphs: Iterable[str] = (),
    languages: Iterable[str] = (),
    min_confidence: float = 0,
    min_size: float = 0,
    max_entries: int | None = None,
    hand: str | None = None,
    ask: int | None = None,
    top: int | None = None,
    master: str | None = None,
    device: str = "auto",
) -> Result:
    """Proposes kerning or margins. To `take` some of them, give the options that they were proposed with."""
    validate(options := Options(top=top, languages=names(languages), master=master, device=device))
    taken = None if take is None else requests(take)
    steering = Steering(spacing, names(scripts), names(glyphs), min_confidence, min_size, max_entries, hand, ask, taken)
    family = family_of(font)
    family, sources = _for_editing(font) if write or family.members[0].source else (family, None)
    result, listed = propose(str(family.path or ""), family, sources, options_for(family.path, options), steering)
    if write and sources:
        _write(font, sources, plan_proposals(family, sources, listed))
    return result


def _for_editing(font: Any) -> tuple[Family, Sources]:
    return open_for_editing(Path(font)) if is_path(font) else (family_of(font), OpenFonts())


def _write(font: Any, sources: Sources, edits: Mapping[Member, Edits]) -> None:
    if isinstance(sources, SourceFiles):
        sources.apply(edits)
        sources.files.commit()
        return
    from kernlint_plugin.changes import Change
    from kernlint_plugin.editor import Refusal
    from kernlint_plugin.editors.fontparts import FontPartsDocument

    document = FontPartsDocument(_as_fontparts(font), [], lambda *_: None)
    for member, own in edits.items():
        master = member.master()
        parts = {name: components_of(glyph) for name, glyph in master.glyphs.items() if own.respacings}
        try:
            Change(document, {document.current_master(): editor_plan(master, own, parts)}, "The change")
        except Refusal as refusal:
            raise FontError(str(refusal)) from refusal


def _as_fontparts(font: Any) -> Any:
    if hasattr(font, "naked"):
        return font
    if not hasattr(font, "dispatcher"):
        raise FontError(
            f"only a path, or a fontParts or defcon font, can be changed; this is a {type(font).__module__} one"
        )
    from fontParts.fontshell import RFont

    return RFont(font, showInterface=False)

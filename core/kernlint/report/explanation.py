"""The text of `kernlint explain`."""

from click import style

from kernlint.checking.explanation import Expectation, Explanation
from kernlint.checking.word_explanation import WordContact, WordExplanation
from kernlint.wording import entry_label, printable, units

EVIDENCE_SHOWN = 6


def render_explanation(path: str, explanation: Explanation) -> str:
    heading = f"{' '.join(explanation.pair)} in {path}, {explanation.master}"
    rows = [("Entry", _entry(explanation)), ("Fit", _fit(explanation)), ("Clearance", _clearance(explanation))]
    rows.append(("In text", explanation.word or "no example"))
    if isinstance(explanation.expectation, str):
        rows.append(("Expected", f"not judged: {explanation.expectation}"))
    else:
        rows += _expectation(explanation.expectation, explanation.value)
    return _table(heading, rows)


def render_word(path: str, explanation: WordExplanation) -> str:
    glyphs = [f"{each.name} at {each.x}, {each.y}" for each in explanation.glyphs]
    contacts = list(map(_contact, explanation.contacts)) or ["none"]
    rows = [
        (title * (not at), text)
        for title, texts in (("Glyphs", glyphs), ("Contacts", contacts))
        for at, text in enumerate(texts)
    ]
    return _table(f"{explanation.word} in {path}, {explanation.master}", rows)


def _contact(contact: WordContact) -> str:
    amount = f"overlap by about {contact.area:,.0f} square units" if contact.area else "touch, or nearly"
    if contact.is_fault:
        verdict = "far more than their likes" if contact.is_join else "not a join in this font"
    else:
        verdict = "a join" if contact.is_join else "as parts of one syllable may"
    return f"{' and '.join(contact.pair)} {amount}: {verdict}"


def _table(heading: str, rows: list[tuple[str, str]]) -> str:
    lines = [f"  {style(f'{name:<10}', dim=True)} {printable(text)}" for name, text in rows]
    return "\n".join([style(printable(heading), bold=True), *lines]) + "\n"


def _entry(explanation: Explanation) -> str:
    if explanation.entry is None:
        return f"none, so 0; it would be {entry_label(explanation.group_entry)}"
    exception = explanation.entry != explanation.group_entry
    return f"{entry_label(explanation.entry)} = {units(explanation.value)}" + exception * " (an exception)"


def _fit(explanation: Explanation) -> str:
    if explanation.fit is None:
        return "the two sides share no height"
    references = ", ".join(f"{name} {name}" for name in explanation.references)
    return f"{abs(explanation.fit):.0f} units {'more' if explanation.fit >= 0 else 'less'} white than {references}"


def _clearance(explanation: Explanation) -> str:
    if explanation.clearance is None:
        return "no ink at the same height"
    return f"{round(explanation.clearance)} units at the narrowest"


def _expectation(expectation: Expectation, value: float) -> list[tuple[str, str]]:
    span = f"{expectation.low} to {expectation.high}" if expectation.low != expectation.high else f"{expectation.low}"
    verdict = f"{min(expectation.confidence, 0.99):.0%} likely to be a mistake"
    if expectation.confidence >= 0.5:
        verdict += f"; looks {'loose' if expectation.repair < value else 'tight'}, try {expectation.repair}"
    evidence = ", ".join(f"{first} {second} {units(x)}" for first, second, x in expectation.evidence[:EVIDENCE_SHOWN])
    return [
        ("Expected", f"{span} from this font's other kerning; {expectation.by_shape} from the shapes alone"),
        ("Verdict", verdict),
        ("Evidence", evidence or "no similar pairs"),
    ]

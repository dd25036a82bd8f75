from collections.abc import Iterator

from kernlint.analysis.contacts import find_contacts
from kernlint.analysis.evidence import Evidence
from kernlint.analysis.inspection import Inspection
from kernlint.analysis.touch import Touch
from kernlint.findings import Concern
from kernlint.rules.collision.across import across_evidence
from kernlint.rules.collision.contact_pairs import ContactPairs
from kernlint.rules.rule import Rule


def check(inspection: Inspection) -> Iterator[Evidence]:
    for rtl in inspection.font.directions:
        contacts, touch = find_contacts(inspection, rtl), Touch(inspection, rtl)
        if not inspection.font.monospaced:
            yield across_evidence(inspection, contacts.glyphs, touch, rtl)
        yield from ContactPairs(inspection, contacts, touch).evidence()


RULE = Rule(
    name="collision",
    concern=Concern.CONTACT,
    summary="Ink touches, or nearly does, with kerning applied.",
    rationale="""
        Group kerning suits the plain letter, and then runs an accent into its neighbour: f ï, T ä, ( Ĩ. Overhangs
        also reach across a narrow glyph, as in f, space, T. Side profiles nominate pairs and the true outlines confirm
        them. One finding holds all the contacts of one glyph, or of one entry that is too tight. It is an error when
        kerning drives a common pair together.
    """,
    false_alarms="""
        Overlaps drawn on purpose, as with swashes. Left alone are: pairs that a default ligature or contextual
        alternate replaces, the joins of a connected script, underscores, em dashes, box drawing, and serifs that just
        meet.
    """,
    fix="Add the suggested exceptions, or draw a narrower accent or a contextual alternate.",
    check=check,
    uses_verdicts=True,
    says_why=4,
)

"""The group model's view of a font: the glyphs that may be in the wrong home, and a few others that each could have."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from kernlint.arrays import Floats, Ints
from kernlint.font.roles import Kind
from kernlint.predict.homes import Homes, log_distance
from kernlint.predict.inputs import commonness
from kernlint.predict.memberships import GROUPED_KINDS, Memberships
from kernlint.predict.models import Models
from kernlint.predict.verdicts import by_shape

CHOICES = 3
MOVE_FEATURES = 63
NOTICEABLE = 0.015  # of the em
UNLIKE, NEAR = 0.025, 0.05  # in cap heights, between two side shapes
MOST_MEMBERS, MOST_SUSPECTS = 1500, 600


@dataclass(frozen=True)
class Moves:
    """A row for each glyph in doubt, and then a column for each other home."""

    glyphs: Ints
    twins: Ints
    """The member of that home that is most like the glyph."""
    values: Floats
    wanted: Floats
    """The glyph's kerning with each partner, now and in that home."""
    inputs: tuple[Floats, Ints, Floats]
    """The group model's arguments: features, characters, and 1 for a move that would show in text."""


def find_moves(models: Models, sides: Memberships) -> Moves | None:
    members = np.flatnonzero(sides.kerned | sides.grouped)[:MOST_MEMBERS]
    members = members[np.argsort(sides.homes[members], kind="stable")]
    if not len(members) or not sides.partners:
        return None
    homes = sides.font.kept.get(("homes", sides.arrangement), lambda: Homes(sides, _unsettled(sides, members), members))
    chosen, fitting = homes.likeliest(CHOICES)
    twins = homes.twins(chosen)
    values, wanted = _kerning(sides, homes.glyphs, twins)
    names = [sides.glyphs[glyph] for glyph in homes.glyphs]
    shares = sides.by_glyph(sides.usage.pair_shares(*sides.usage.grid(*sides.with_partners(names)), guess=True))
    changes = np.abs(wanted - values[:, None]) / sides.font.master.units_per_em * (shares[:, None] > 0)
    allowed = fitting & (changes >= NOTICEABLE).any(axis=2)
    # Only an unkerned glyph can take the entries of a twin that has no group. One with entries must be a near twin.
    near = sides.grouped[homes.glyphs, None] | (sides.distances_apart(homes.glyphs[:, None], twins) < NEAR)
    allowed &= ~(sides.kerned | sides.grouped)[homes.glyphs, None] | (sides.grouped[twins] & near)
    kept = np.flatnonzero(allowed[:, 0] | (allowed.any(axis=1) & sides.grouped[homes.glyphs]))
    if not len(kept):
        return None
    glyphs, mates, has_mates = homes.glyphs[kept], homes.twins(homes.own)[kept], homes.has_mates[kept]
    twins, values, wanted, changes = twins[kept], values[kept], wanted[kept], changes[kept]
    columns = [
        *_glyph_features(sides, glyphs),
        *(x[kept] * has_mates for x in homes.features(homes.own)),
        *(x[kept] for x in homes.features(chosen)),
        *_twin_features(sides, glyphs, twins),
        *_kerning_features(models, sides, glyphs, values, wanted, shares[kept]),
        np.log(changes.max(axis=2) / 0.04 + 0.1),
        np.log1p((changes >= NOTICEABLE).sum(axis=2)) / 2,
    ]
    features = np.stack(np.broadcast_arrays(*columns), axis=2, dtype=np.float32)
    characters = sides.characters(np.stack(np.broadcast_arrays(glyphs[:, None], twins, mates), axis=2))
    characters[:, :, 2] *= has_mates
    return Moves(glyphs, twins, values, wanted, (features, characters, allowed[kept].astype(np.float32)))


def _unsettled(sides: Memberships, members: Ints) -> Ints:
    """The glyphs outside any group, and those that are outnumbered in theirs by other shapes."""
    odd = ~sides.grouped
    for group in np.split(members, np.flatnonzero(np.diff(sides.homes[members])) + 1):
        if len(group) > 1:
            odd[group] = 2 * (sides.distances(group, group) < UNLIKE).sum(axis=1) <= len(group)
    # So are those that most forms of their letter have left.
    _, places, counts = np.unique(
        sides.letters * len(sides.glyphs) + sides.homes, return_inverse=True, return_counts=True
    )
    forms = np.bincount(sides.letters)[sides.letters]
    odd[members] |= ((2 * counts[places] <= forms) & (forms > 1))[members]
    return np.flatnonzero(odd & sides.used)[:MOST_SUSPECTS]


def _kerning(sides: Memberships, glyphs: Ints, twins: Ints) -> tuple[Floats, Floats]:
    kerning, names = sides.kerning, [sides.glyphs[glyph] for glyph in glyphs]
    distinct, places = np.unique(twins, return_inverse=True)
    values = sides.values_of(names)
    wanted = sides.values_of([sides.keys[twin] for twin in distinct])[places.reshape(twins.shape)]
    partner_keys = [kerning.key(partner, 1 - sides.position) for partner in sides.partners]
    for row, name in enumerate(names):  # a glyph's own entries stay in force
        if own := kerning.partners[sides.position].get(name):
            kept = [partner in own or key in own for partner, key in zip(sides.partners, partner_keys, strict=True)]
            wanted[row][:, kept] = values[row, kept]
    return values, wanted


def _glyph_features(sides: Memberships, glyphs: Ints) -> list[np.ndarray]:
    kerning, names, position = sides.kerning, [sides.glyphs[glyph] for glyph in glyphs], sides.position
    roles, plain = [sides.font.roles[name] for name in names], sides.used & ~sides.accented
    alphabets = sides.scripts * len(Kind) + sides.kinds
    kerned_share = (np.bincount(alphabets, plain & sides.kerned) / (np.bincount(alphabets, plain) + 1))[alphabets]
    scripts_of_homes = np.bincount(np.unique(np.stack([sides.homes, sides.scripts])[:, sides.kerned], axis=1)[0])
    columns = [
        np.full(len(glyphs), position),
        np.full(len(glyphs), np.count_nonzero(scripts_of_homes > 1) / (np.count_nonzero(scripts_of_homes) + 1) * 4),
        *(flags[glyphs] for flags in (sides.grouped, sides.kerned, sides.accented, kerned_share)),
        sides.accent_room[glyphs].clip(-0.2) * 5,
        commonness(np.array([sides.usage.glyph_share(name, position) for name in names])),
        np.log1p([len(kerning.partners[position].get(name, ())) for name in names]),
        np.array([kerning.is_kerned(name, 1 - position) for name in names]),
        np.array([role.encoded for role in roles]),
        *(np.array([role.script == script for role in roles]) for script in ("Grek", "Cyrl")),
        *(sides.kinds[glyphs] == kind for kind in GROUPED_KINDS),
    ]
    return [column[:, None] for column in columns]


def _twin_features(sides: Memberships, glyphs: Ints, twins: Ints) -> list[np.ndarray]:
    own = glyphs[:, None]
    return [
        log_distance(sides.distances_apart(own, twins)),
        log_distance(np.abs(sides.margins[own] - sides.margins[twins])),
        sides.accent_room[twins].clip(-0.2) * 5,
        sides.accented[twins],
        sides.scripts[own] == sides.scripts[twins],
        np.arange(CHOICES)[None] == 0,
    ]


def _kerning_features(
    models: Models, sides: Memberships, glyphs: Ints, values: Floats, wanted: Floats, shares: Floats
) -> list[Floats]:
    """How well the present and the other kerning suit the glyph's shape, by the kerning model."""
    font, names = sides.font, [sides.glyphs[glyph] for glyph in glyphs]
    plain, rows = np.unique([font.base_letters.get(name, name) for name in names], return_inverse=True)
    guess = partial(by_shape, models, font, sides.usage, *sides.with_partners(plain.tolist()), sides.rtl)
    guesses = font.kept.get(("kerning by shape", sides.position, sides.rtl, *plain.tolist()), guess)
    expected, chances = (sides.by_glyph(x)[rows, None] for x in guesses)
    weights = shares[:, None] ** 0.1
    weights /= weights.sum(axis=2, keepdims=True) + 1e-9
    now, then = values[:, None] / font.frame.cap_height, wanted / font.frame.cap_height
    misses = [np.abs(x - expected) * np.where(x == 0, chances, 1) * weights for x in (now, then)]
    changed = [(miss * (now != then)).sum(axis=2) for miss in misses]
    sizes = [(np.abs(x) * weights).sum(axis=2) for x in (now, then, expected * chances)]
    return [
        *(log_distance(5 * x) for x in (*sizes, *(miss.sum(axis=2) for miss in misses))),
        2 * (changed[0] - changed[1]) / (changed[0] + changed[1] + 1e-6),
        *(
            (x * expected * weights).sum(axis=2)
            / np.sqrt((x * x * weights).sum(axis=2) * (expected**2 * weights).sum(axis=2) + 1e-10)
            for x in (now, then)
        ),
    ]

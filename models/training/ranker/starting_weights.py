"""Where the fit starts, and what it is pulled towards. A sign that is not named here starts at zero."""

from kernlint.rank.weights import BIAS, EVERY_KIND, Weights

# The training fonts have none of the scripts that these are mostly about, so they are set by eye and never fitted.
WORD_WEIGHTS: Weights = {
    "word contact": {
        BIAS: -4, "depth": 1.2, "near miss": -0.7, "at a join": -1.2, "in a syllable": -0.5, "most of its uses": 1.5,
        "in a rare language": -3,
    },
    "unattached mark": {BIAS: -3.5, "depth": 0.8, "near miss": -0.7, "most of its uses": 1, "in a rare language": -3},
    "contact between masters": {BIAS: -3.5, "depth": 1.2},
}  # fmt: skip
STARTING_WEIGHTS: Weights = {
    **WORD_WEIGHTS,
    EVERY_KIND: {"size": 0.8, "use": 0.35, "rarity": 0.5},
    "pair": {BIAS: -3, "model": 0.8, "group member": -0.5, "other masters": 2},
    "unusual pair": {BIAS: -6, "model": 0.3, "other designers": 1.5},
    "unkerned font": {BIAS: -3.5, "need": 20},
    "mirror": {BIAS: -3, "model": 0.8},
    "master": {BIAS: -3.5, "model": 0.7, "missing": 1, "opposite": 1.5, "masters in step": 1, "agreement": 0.5},
    "unkerned side": {BIAS: -4, "need": 1, "no entries": 1, "rest of the font": 0.7, "other masters": 2},
    "unkerned class": {BIAS: -3, "need": 0.7, "kerned": -1, "rest of the font": 0.7, "other masters": 2},
    "scaled side": {BIAS: -5, "ratio": 2, "model": 0.7},
    "like pairs": {BIAS: -4, "model": 0.6, "entries": 0.5},
    "tight entry": {BIAS: -2.5, "model": 0.8},
    "contact": {BIAS: -4, "by kerning": 1.2, "by accent": 0.8, "gap": -1, "depth": 0.5, "joined script": -2},
    "contact across": {BIAS: -3, "closed by kerning": 1, "gap": -1, "joined script": -2},
    "group": {BIAS: -2.8, "model": 0.8, "several": -0.5},
    "accented letters": {BIAS: -1.5, "model": 0.5},
    "margin": {BIAS: -3, "model": 0.8},
    "compensated margin": {BIAS: -2.5},
    "drifted margin": {BIAS: -3.5},
    "word space": {BIAS: -10, "departure": 2},
    "tabular separator": {BIAS: -3.5},
    "ambiguous exception": {BIAS: -1},
}

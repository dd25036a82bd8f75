"""Every weight of the ranking."""

BIAS = "bias"
SIGN_WEIGHTS: dict[str, dict[str, float]] = {
    "pair": {BIAS: -0.7, "model": 1, "group member": -0.5, "worked on": 0.4, "in a family": -0.5, "other masters": 2.5},
    "unkerned side": {BIAS: -2.3, "thoroughness": 1},
    "unkerned font": {BIAS: -1, "need": 20},
    "mirror": {BIAS: -0.6, "model": 1},
    "master": {BIAS: -1, "model": 1, "missing": 1, "opposite": 1.5, "masters in step": 1, "agreement": 0.5},
    "tight entry": {BIAS: -0.3, "model": 1},
    "contact": {
        BIAS: -1.9,
        "by kerning": 1.6,
        "by accent": 1,
        "not touching": -1,
        "in no language": -3,
        "joined script": -2,
        "others alike": 0.5,
    },
    "contact across": {BIAS: 0, "joined script": -2},
    "group": {BIAS: -0.3, "model": 1, "several": -0.8},
    "margin": {BIAS: -0.2, "model": 1},
    "compensated margin": {BIAS: 0.8, "model": 0},
    "drifted margin": {BIAS: -0.9, "model": 0},
    "ambiguous exception": {BIAS: 1.7},
}
"""For each kind of evidence, what a sign adds to the log-odds that the suspect is a fault."""

# A score is those log-odds, with more for a large error and for pairs that readers often meet.
WORTH_LISTING = 0.0
LEAST_CONFIDENCE = 0.15  # however large and common
SUREST_LOGIT = 5.0  # beyond this, only size and use tell findings apart
USUAL_SIZE, SMALLEST_SIZE, SIZE_WEIGHT = 0.05, 0.012, 1.0  # in ems
USUAL_SHARE, SHARE_WEIGHT = 1e-5, 0.16  # of running text
RARE_SHARE, RARE_WEIGHT = 1e-7, 0.5
UNUSED_SHARE, UNUSED_PENALTY = 1e-9, 1.5

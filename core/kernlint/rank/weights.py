"""The ranker's weights, which `kernlint-train` fits, and the bars for listing a finding."""

import json
from collections.abc import Mapping
from functools import cache

from kernlint.errors import KernlintError
from kernlint.predict.devices import models_folder

Weights = Mapping[str, Mapping[str, float]]
"""For each kind of evidence, what each sign adds to the log-odds that a suspect is a fault."""
FILE_NAME = "ranker.json"
BIAS = "bias"
EVERY_KIND = "every kind"
"""Has the weights of a suspect's size and use."""

# In log-odds. An entry or a group is judged at a glance; a margin takes a proof, and rare contacts would fill any list.
USUAL_BAR = -3.1
BARS = {"pair": -3.5, "mirror": -3.5, "group": -3.6, "contact": -2.85, "margin": -2.9}
SMALLEST_SIZE = 0.015  # of the em; nobody would see less


def listing_bar(kind: str) -> float:
    """The score from which this kind of evidence is worth a look."""
    return BARS.get(kind, USUAL_BAR)


@cache
def fitted_weights() -> Weights:
    file = models_folder() / FILE_NAME
    try:
        return json.loads(file.read_bytes())
    except (OSError, ValueError) as error:
        raise KernlintError(f"{file} could not be loaded: {error}") from error

"""The ranker's weights, which `kernlint-train` fits, and the bar for listing a finding."""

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

WORTH_LISTING = -3.1  # log-odds
SMALLEST_SIZE = 0.012  # of the em; nobody would see less


@cache
def fitted_weights() -> Weights:
    file = models_folder() / FILE_NAME
    try:
        return json.loads(file.read_bytes())
    except (OSError, ValueError) as error:
        raise KernlintError(f"{file} could not be loaded: {error}") from error

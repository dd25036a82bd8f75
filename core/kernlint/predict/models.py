"""The ONNX models, loaded once a process."""

import os
from functools import cache, cached_property
from importlib.resources import files
from pathlib import Path
from typing import Any

from kernlint.arrays import Floats
from kernlint.errors import KernlintError

MODELS_VARIABLE = "KERNLINT_MODELS"

_threads = 0  # onnxruntime then uses every core


def use_threads(threads: int) -> None:
    """For the models loaded from now on."""
    global _threads
    _threads = threads


class Model:
    def __init__(self, path: Path) -> None:
        # onnxruntime sends its first telemetry event while it is being imported.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        onnxruntime.disable_telemetry_events()  # for a program that imported it before kernlint did
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = _threads
        options.log_severity_level = 3
        options.add_session_config_entry("session.set_denormal_as_zero", "1")
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.enable_mem_pattern = False  # shapes differ from call to call
        if not path.is_file():
            raise KernlintError(f"the model {path} is missing")
        self._session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"], enable_fallback=0)
        self._inputs = [argument.name for argument in self._session.get_inputs()]

    def __call__(self, *arguments: Any) -> list[Floats]:
        return self._session.run(None, dict(zip(self._inputs, arguments, strict=True)))


class Models:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @cached_property
    def kerning(self) -> Model:
        return Model(self._folder / "kerning.onnx")

    @cached_property
    def discriminator(self) -> Model:
        return Model(self._folder / "discriminator.onnx")

    @cached_property
    def spacing(self) -> Model:
        return Model(self._folder / "spacing.onnx")


@cache
def shipped_models() -> Models:
    return Models(Path(os.environ.get(MODELS_VARIABLE) or str(files("kernlint_models"))))

"""The ONNX models, on the CPU or a GPU."""

import os
from collections.abc import Callable
from functools import cache, cached_property
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from kernlint.arrays import Floats
from kernlint.errors import KernlintError


class Provider(NamedTuple):
    """One of onnxruntime's execution providers."""

    name: str
    label: str
    """For the report."""
    attach: Callable[[Any], list[Any] | None]
    """Takes the session's options, and gives its `providers` argument."""


CPU = Provider("CPUExecutionProvider", "cpu", lambda _options: ["CPUExecutionProvider"])


@cache
def runtime() -> ModuleType:
    # onnxruntime sends its first telemetry event while it is being imported.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # for a program that imported it before kernlint did
    onnxruntime.set_default_logger_severity(4)
    return onnxruntime


class Model:
    def __init__(self, path: Path, provider: Provider = CPU, threads: int = 0) -> None:
        """With no number of `threads`, onnxruntime uses every core."""
        options = runtime().SessionOptions()
        options.intra_op_num_threads = threads
        options.log_severity_level = 4
        options.add_session_config_entry("session.set_denormal_as_zero", "1")
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.enable_mem_pattern = False  # shapes differ from call to call
        if provider is CPU:  # the export has folded the constants, and fusing operators takes longer than it saves
            options.graph_optimization_level = runtime().GraphOptimizationLevel.ORT_DISABLE_ALL
        self._provider = provider
        try:
            self._session = runtime().InferenceSession(path, options, provider.attach(options), enable_fallback=0)
        except Exception as error:  # onnxruntime's errors have no base class of their own
            raise KernlintError(f"{path.name} could not be loaded on {provider.label}: {error}") from error
        if self._session.get_providers()[0] != provider.name:
            raise KernlintError(f"{provider.label} could not be started; its driver or libraries may be missing")
        self._inputs = [argument.name for argument in self._session.get_inputs()]

    def __call__(self, *arguments: Any) -> list[Floats]:
        feed = dict(zip(self._inputs, arguments, strict=True))
        try:
            return self._session.run(None, feed)
        except Exception as error:
            raise KernlintError(f"a model failed on {self._provider.label}: {error}") from error


class Models:
    """Each is loaded on first use."""

    def __init__(self, folder: Path, provider: Provider = CPU, threads: int = 0) -> None:
        self.provider = provider
        self._load = lambda name: Model(folder / f"{name}.onnx", provider, threads)

    @cached_property
    def kerning(self) -> Model:
        return self._load("kerning")

    @cached_property
    def discriminator(self) -> Model:
        return self._load("discriminator")

    @cached_property
    def spacing(self) -> Model:
        return self._load("spacing")

    @cached_property
    def groups(self) -> Model:
        return self._load("groups")

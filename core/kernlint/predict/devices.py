"""Chooses where the models run. onnxruntime falls back to the CPU silently; nothing here does."""

import os
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import TypeVar

from kernlint.errors import KernlintError
from kernlint.predict.models import CPU, Models, Provider, runtime

T = TypeVar("T")
MODELS_VARIABLE = "KERNLINT_MODELS"
CPU_SECONDS_A_CELL = 2e-6
MOST_THREADS = 8
WORTH_A_TRIAL = 4.0  # seconds of work for the CPU; starting a GPU and timing both takes a good part of that
OVERWRITTEN = (
    "onnxruntime was installed over onnxruntime-gpu, and took CUDA out of it; "
    "run `pip uninstall -y onnxruntime onnxruntime-gpu`, then `pip install onnxruntime-gpu`"
)


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass
class Workload:
    """What this process has to do."""

    threads: int = min(usable_cores(), MOST_THREADS)
    """Left to itself, onnxruntime would take cores that the process was not given."""
    masters: int = 1
    gpu_is_faster: bool | None = None


workload = Workload()


def models_folder() -> Path:
    return Path(os.environ.get(MODELS_VARIABLE) or str(files("kernlint_models")))


@cache
def _models(gpu: bool, threads: int) -> Models:
    return Models(models_folder(), find_gpu() if gpu else CPU, threads)


def models_on(device: str) -> Models:
    """`auto` is the CPU until `consider_gpu` finds the GPU faster."""
    return _models(device == "gpu" or (device == "auto" and bool(workload.gpu_is_faster)), workload.threads)


def on_spare_core(work: Callable[[], T]) -> Callable[[], T]:
    """Gives the call that yields the result. With no core to spare, the work waits for that call."""
    if workload.threads == 1:
        return work
    pool = ThreadPoolExecutor(1)
    result = pool.submit(work).result
    pool.shutdown(wait=False)
    return result


def load_ahead() -> None:
    """Loads the CPU's models while a font is being measured. Any error comes again on their use."""
    models = models_on("cpu")
    on_spare_core(lambda: (models.kerning, models.discriminator, models.spacing, models.groups))


def consider_gpu(cells: int, trial: Callable[[Models], object]) -> None:
    """For a job that is large enough to repay the start-up, times a `trial` on both devices, once a process."""
    if workload.gpu_is_faster is not None or cells * workload.masters * CPU_SECONDS_A_CELL < WORTH_A_TRIAL:
        return

    def seconds(device: str) -> float:
        trial(models_on(device))  # a GPU compiles its shaders on the first run
        start = time.perf_counter()
        trial(models_on(device))
        return time.perf_counter() - start

    try:
        workload.gpu_is_faster = seconds("gpu") < seconds("cpu")
    except KernlintError:
        workload.gpu_is_faster = False


@cache
def find_gpu() -> Provider:
    from importlib.metadata import distributions

    onnxruntime = runtime()
    if "CUDAExecutionProvider" in onnxruntime.get_available_providers():
        onnxruntime.preload_dlls()
        # TF32 would round the matrix products enough to change findings.
        return Provider("CUDAExecutionProvider", "gpu (CUDA)", lambda _: [("CUDAExecutionProvider", {"use_tf32": "0"})])
    if {"onnxruntime", "onnxruntime-gpu"} <= {each.name.replace("_", "-") for each in distributions()}:
        raise KernlintError(OVERWRITTEN)
    try:
        import onnxruntime_ep_webgpu as webgpu
    except ImportError:
        raise KernlintError("no GPU support is installed; install kernlint with its gpu extra") from None
    try:
        onnxruntime.register_execution_provider_library("webgpu", webgpu.get_library_path())
    except Exception as error:
        raise KernlintError(f"the WebGPU plug-in could not be loaded: {error}") from error
    devices = [device for device in onnxruntime.get_ep_devices() if device.ep_name == webgpu.get_ep_name()]
    if not devices:
        raise KernlintError("WebGPU finds no GPU; it needs Metal, Direct3D 12 or Vulkan")
    hardware = devices[0].device
    is_real = hardware.type == onnxruntime.OrtHardwareDeviceType.GPU
    name = (hardware.metadata.get("Description") or hardware.vendor or "unnamed") if is_real else "software adapter"
    return Provider(
        webgpu.get_ep_name(), f"gpu (WebGPU, {name})", lambda options: options.add_provider_for_devices(devices[:1], {})
    )

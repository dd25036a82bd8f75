"""The real WebGPU path, on Chromium's software Vulkan driver. A process loads one driver, so each test starts one."""

import json
import os
import subprocess
import sys
import time
from importlib.util import find_spec
from pathlib import Path

import pytest
from helpers import EXAMPLE, report

from kernlint.errors import KernlintError
from kernlint.predict import devices

SWIFTSHADER = Path("/usr/lib/chromium/vk_swiftshader_icd.json")
needs_swiftshader = pytest.mark.skipif(
    not (SWIFTSHADER.is_file() and find_spec("onnxruntime_ep_webgpu")), reason="needs Chromium and the gpu extra"
)
PROFILED_CHECK = """
import json, sys
import kernlint
from kernlint.predict import devices

gpu = devices.find_gpu()

def attach(options):
    options.enable_profiling = True
    return gpu.attach(options)

devices.find_gpu = lambda: gpu._replace(attach=attach)
kernlint.check(sys.argv[1], device="gpu")
models = devices.models_on("gpu")
used = models.kerning, models.discriminator, models.spacing, models.groups
print(json.dumps([model._session.end_profiling() for model in used]))
"""


def python(*arguments, driver=SWIFTSHADER, cwd=None):
    environment = os.environ | {"ORT_WEBGPU_EP_ALLOW_SOFTWARE_ADAPTER": "1", "VK_ICD_FILENAMES": str(driver)}
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, env=environment, cwd=cwd, capture_output=True, text=True, check=False)


@needs_swiftshader
def test_findings_on_the_gpu_equal_the_cpus():
    on_gpu = json.loads(python("-m", "kernlint", EXAMPLE, "--device", "gpu", "--format", "json", "--top", 20).stdout)
    on_cpu = report(EXAMPLE, "--device", "cpu", "--top", 20)
    assert on_gpu["device"].startswith("gpu (WebGPU") and on_cpu["device"] == "cpu"
    for ours, theirs in zip(*(result["fonts"][0]["findings"] for result in (on_gpu, on_cpu)), strict=True):
        assert ours["id"] == theirs["id"]
        assert ours["suggested"] == pytest.approx(theirs["suggested"], abs=1)
        assert ours["confidence"] == pytest.approx(theirs["confidence"], abs=0.01)


@needs_swiftshader
def test_heavy_operators_stay_on_the_gpu(tmp_path):
    for profile in json.loads(python("-c", PROFILED_CHECK, EXAMPLE, cwd=tmp_path).stdout):
        events = json.loads((tmp_path / profile).read_text())
        steps = [event["args"] for event in events if "provider" in event.get("args", {})]
        products = {step["provider"] for step in steps if step["op_name"] in ("MatMul", "Gemm")}
        assert products == {"WebGpuExecutionProvider"}
        on_cpu = [step for step in steps if step["provider"] == "CPUExecutionProvider"]
        assert {kind for step in on_cpu for output in step["output_type_shape"] for kind in output} <= {"int64", "bool"}


@pytest.mark.skipif(sys.platform != "linux", reason="only Vulkan lets a test hide the GPU")
def test_without_a_gpu_the_check_fails_with_the_reason(tmp_path):
    done = python("-m", "kernlint", EXAMPLE, "--device", "gpu", driver=tmp_path / "none.json")
    assert done.returncode == 2 and "GPU" in done.stderr and "Traceback" not in done.stderr
    assert "looks" not in done.stdout


@pytest.mark.parametrize(
    ("cells", "gpu_seconds", "chosen"), [(10**4, 1, "cpu"), (10**8, 1, "gpu"), (10**8, 9, "cpu"), (10**8, None, "cpu")]
)
def test_auto_takes_the_gpu_only_where_it_is_there_and_pays(monkeypatch, cells, gpu_seconds, chosen):
    clock = []

    def trial(device):
        if device == "gpu" and gpu_seconds is None:
            raise KernlintError("no GPU")
        clock.append(gpu_seconds if device == "gpu" else 5)

    monkeypatch.setattr(devices, "workload", devices.Workload())
    monkeypatch.setattr(devices, "_models", lambda gpu, _: "gpu" if gpu else "cpu")
    monkeypatch.setattr(time, "perf_counter", lambda: sum(clock))
    devices.consider_gpu(cells, trial)
    assert devices.models_on("auto") == chosen


def test_onnxruntime_installed_over_its_gpu_build_is_named_as_the_cause(tmp_path):
    (record := tmp_path / "onnxruntime_gpu-1.21.0.dist-info").mkdir()
    (record / "METADATA").write_text("Metadata-Version: 2.1\nName: onnxruntime-gpu\nVersion: 1.21.0\n")
    command = [sys.executable, "-m", "kernlint", EXAMPLE, "--device", "gpu"]
    result = subprocess.run(command, env=os.environ | {"PYTHONPATH": str(tmp_path)}, capture_output=True, text=True)
    assert result.returncode == 2 and "took CUDA out of it" in result.stderr

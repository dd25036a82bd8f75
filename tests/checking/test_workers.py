import os
import signal
import subprocess
import sys

import pytest
from helpers import EXAMPLE, report

from kernlint.checking import batch

# Its workers say that they have started, and then never finish.
STUCK = """
import os, signal, threading
from kernlint.checking import batch
from kernlint.cli import main
signal.signal(signal.SIGINT, signal.default_int_handler)
batch.usable_cores = lambda: 2
batch._check = lambda job: (os.write(1, b"started\\n"), threading.Event().wait())
main()
"""


@pytest.mark.parametrize(
    ("send", "number", "status"),
    [(os.kill, signal.SIGTERM, -15), (os.kill, signal.SIGKILL, -9), (os.killpg, signal.SIGINT, 130)],
)
def test_workers_end_with_their_parent_and_say_nothing(example, send, number, status):
    command = [sys.executable, "-c", STUCK, EXAMPLE, example]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True)
    assert process.stdout.readline() == process.stdout.readline() == b"started\n"
    send(process.pid, number)
    # The pipes close only when the workers have gone too.
    assert process.communicate(timeout=60) == (b"", b"") and process.returncode == status


@pytest.mark.skipif(sys.platform != "linux", reason="only forked workers have the patch")
def test_a_worker_that_dies_costs_only_its_own_font(example):
    code = (
        "import os; from kernlint.checking import batch; from kernlint.cli import main; check = batch._check;"
        "batch.usable_cores = lambda: 2;"
        "batch._check = lambda job: check(job) if 'Sans' in job.path else os.kill(os.getpid(), 9); main()"
    )
    command = [sys.executable, "-c", code, example, example, EXAMPLE]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    [line] = result.stderr.splitlines()
    assert result.returncode == 2 and "Example.ufo" in line and "signal 9" in line and "T o" in result.stdout


@pytest.mark.parametrize("step", ["options_for", "Review"])
def test_a_bug_on_one_font_does_not_stop_the_others(example, monkeypatch, step):
    real = getattr(batch, step)
    monkeypatch.setattr(batch, "usable_cores", lambda: 1)
    monkeypatch.setattr(batch, step, lambda x, *rest: 1 / 0 if getattr(x, "path", x) == example else real(x, *rest))
    result = report(example, EXAMPLE)
    [failure], [font] = result["failures"], result["fonts"]
    assert "bug in kernlint" in failure["message"] and "ZeroDivisionError in kernlint.checking" in failure["message"]
    assert (failure["path"], font["path"]) == (str(example), str(EXAMPLE))

"""Times whole kernlint processes beside their peers, and prints ratios from this one run.

usage: python tests/benchmarks/speed.py [SUITE ...]     (it needs ../shared, and the benchmark extra)
"""

import compileall
import csv
import json
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import time
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import workloads

SHARED = Path(__file__).parents[3] / "shared"
KERNLINT = [sys.executable, "-m", "kernlint"]
PLANTED = sorted((SHARED / "judge" / "planted").glob("*.ufoz"))
LOAD_UFO = "import sys, ufoLib2; ufoLib2.Font.open(sys.argv[1], lazy=False, validate=False)"
LOAD_DESIGNSPACE = """
import sys, ufoLib2
from fontTools.designspaceLib import DesignSpaceDocument
DesignSpaceDocument.fromfile(sys.argv[1]).loadSourceFonts(ufoLib2.Font.open, lazy=False, validate=False)
"""
LOAD_GLYPHS = "import sys, glyphsLib; glyphsLib.load(sys.argv[1])"
# With the defaults of its command, whose own option for a file of words does not run.
COLLIDOSCOPE_ON_WORDS = """
import sys
from collidoscope import Collidoscope
rules = dict.fromkeys(["faraway", "adjacent_clusters", "marks", "bases"], True) | {"cursive": False, "area": 0}
peer = Collidoscope(sys.argv[1], rules)
peer.prep_shaper()
for word in open(sys.argv[2], encoding="utf-8").read().split():
    peer.has_collisions(peer.get_glyphs(word))
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    """The peak of the largest process."""


def measure(command, runs=3, cores=None, before=lambda: None):
    costs = []
    for _ in range(runs):
        before()
        start = time.perf_counter()
        # A process's peak memory starts from its parent's, so a small one stands between.
        wrapper = "import resource, subprocess, sys; "
        wrapper += "code = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL).returncode; "
        wrapper += "print(code, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
        pin = cores and (lambda: os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:cores]))
        done = subprocess.run(
            [sys.executable, "-S", "-c", wrapper, *command], capture_output=True, text=True, preexec_fn=pin, check=True
        )
        code, kilobytes = map(int, done.stdout.split())
        assert code in (0, 1) and "Traceback" not in done.stderr, done.stderr
        costs.append(Cost(time.perf_counter() - start, kilobytes / 1000))
    return min(costs)


def python(code, *arguments):
    return [sys.executable, "-c", code, *arguments]


def row(work, own, other, against):
    print(
        f"| {work} | {own.seconds:.2f} s, {own.megabytes:.0f} MB | "
        f"{against}: {other.seconds:.2f} s | {own.seconds / other.seconds:.2f} |",
        flush=True,
    )


def source_sans(folder):
    return folder / "sources" / "source-sans-regular" / "font.ufo"


def peer(folder):
    assert find_spec("collidoscope"), "install the benchmark extra; a missing peer would be timed as a fast one"
    roboto = SHARED / "judge" / "fixes" / "Roboto-Regular.ttf"
    command = [sys.executable, "-m", "collidoscope", "-c", "2", "-r", "0021-007E,00C0-017F", roboto]
    os.chdir(folder)  # it writes a report where it runs
    row("All of Roboto", measure([*KERNLINT, roboto]), measure(command, 1), "collidoscope on 286 characters")


def words(folder):
    from kernlint.language.words import word_lists

    amiri, roboto = SHARED / "judge" / "shaped" / "Amiri-Regular.ttf", SHARED / "judge" / "fixes" / "Roboto-Regular.ttf"
    row("All of Amiri", measure([*KERNLINT, amiri]), measure([*KERNLINT, roboto]), "all of Roboto")
    # With "and" or "by" before them they take other forms than in the shipped lists.
    listed = " ".join(each.text for each in word_lists(set(map(chr, range(0x600, 0x700))))).split()
    (text := folder / "words.txt").write_text("\n".join([x + word for x in "وب" for word in listed][:20_000]), "utf-8")
    row(
        "Amiri with 20,000 words in `--text`",
        measure([*KERNLINT, amiri, "--text", text]),
        measure(python(COLLIDOSCOPE_ON_WORDS, amiri, text), 1),
        "collidoscope on those words",
    )


def ufo(folder):
    row(
        "Source Sans UFO",
        measure([*KERNLINT, source_sans(folder)]),
        measure(python(LOAD_UFO, source_sans(folder))),
        "ufoLib2 loading it",
    )


def families(folder):
    """The allowance is loading the source, plus a run for each master on a UFO of its size."""
    import glyphsLib

    with (folder / "sources" / "INDEX.tsv").open() as index:
        paths = [
            folder / "sources" / line["open"]
            for line in csv.DictReader(index, delimiter="\t")
            if ".ufo" not in line["open"]
        ]
    for path in paths:
        masters = json.loads(
            subprocess.run([*KERNLINT, path, "--format", "json"], capture_output=True, check=False).stdout
        )["fonts"]
        single = masters[0]["source"]
        if "glyphs" in path.suffix:
            single = folder / f"{path.stem}.ufo"
            glyphsLib.to_ufos(glyphsLib.load(str(path)), minimal=True)[0].save(single)
        loading = measure(python(LOAD_GLYPHS if "glyphs" in path.suffix else LOAD_DESIGNSPACE, path), 1)
        allowance = Cost(loading.seconds + len(masters) * measure([*KERNLINT, single], 2).seconds, 0)
        row(path.name, measure([*KERNLINT, path], 2), allowance, f"loading it, and {len(masters)} runs on a UFO")


def cores(_folder):
    one, two = (measure([*KERNLINT, *PLANTED], cores=count) for count in (1, 2))
    row("24 fonts on two cores", two, one, "one core")
    row("96 fonts", measure([*KERNLINT, *PLANTED * 4], 1), two, "24 fonts")


def scale(folder):
    small, large = (workloads.many_kerned_glyphs(folder / f"{n}.ufo", n, 50 * n) for n in (400, 4000))
    row(
        "4,000 kerned glyphs, 200,000 entries",
        measure([*KERNLINT, large], 1),
        measure([*KERNLINT, small]),
        "400 glyphs, a hundredth of the pairs",
    )
    few, many = (workloads.many_masters(folder, SHARED / "judge" / "planted" / "nunito.ufoz", n) for n in (3, 30))
    row("30 masters", measure([*KERNLINT, many], 1), measure([*KERNLINT, few]), "3 masters")
    han = workloads.ideographs(folder / "han.ufo", 65_000)
    row(
        "65,000 ideographs with Latin",
        measure([*KERNLINT, han], 1),
        measure(python(LOAD_UFO, han), 1),
        "ufoLib2 loading it",
    )


def commands(folder):
    import ufo2ft
    import ufoLib2

    font, built = shutil.copytree(source_sans(folder), folder / "repository" / "font.ufo"), folder / "built.ttf"
    git = ["git", "-C", font.parent, "-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.com"]
    for step in (["init"], ["add", "."], ["commit", "-m", "Font"]):
        subprocess.run([*git, *step], check=True, capture_output=True)
    source = ufoLib2.Font.open(font)
    source.features.text = ""
    ufo2ft.compileTTF(source).save(built)
    found = json.loads(subprocess.run([*KERNLINT, font, "--format", "json"], capture_output=True, check=False).stdout)
    identifier = next(finding["id"] for finding in found["fonts"][0]["findings"] if finding["changes"])
    check = measure([*KERNLINT, font])
    for name, arguments in {
        "`--help`": ["--help"],
        "`explain`": ["explain", font, "T", "o"],
        "`--format html`": [font, "--format", "html"],
        "`--format sarif`": [font, "--format", "sarif"],
        "`--built`": [font, "--built", built],
        "`suggest`": ["suggest", font],
        "`fix`": ["fix", font, identifier],
        "`--since`, one entry changed": [font, "--since", "HEAD"],
        "`diff --since`, one entry changed": ["diff", font, "--since", "HEAD"],
        "`diff` with its build": ["diff", font, built],
    }.items():
        restore = (
            (lambda: subprocess.run([*git, "checkout", "."], check=True, capture_output=True))
            if name == "`fix`"
            else lambda: None
        )
        row(f"{name} on Source Sans", measure([*KERNLINT, *arguments], before=restore), check, "a check")


def engine(folder):
    """From the adapter's reading of the font to the panel's new list, without the pause after an edit."""
    import fontParts.fontshell
    import ufoLib2

    from kernlint_plugin.editors.fontparts import FontPartsDocument
    from kernlint_plugin.hosts import WaitingHost
    from kernlint_plugin.panel import Panel

    small = [folder / f"{name}.ufo" for name in ("nunito", "source-sans")]
    for path in small:
        ufoLib2.Font.open(SHARED / "judge" / "planted" / f"{path.stem}.ufoz").save(path, structure="package")
    for path in (*small, source_sans(folder)):
        font, host = fontParts.fontshell.RFont(str(path)), WaitingHost()
        panel = Panel([*KERNLINT, "serve"], host, lambda font=font: FontPartsDocument(font, [], None), lambda: None)
        panel.restart()
        host.settle(panel)
        times = []
        for pair in list(font.kerning.keys())[:5]:
            font.kerning[pair] -= 10
            start = time.perf_counter()
            panel.font_changed(glyphs_too=False)
            host.settle(panel)
            times.append(time.perf_counter() - start)
        memory = int(Path(f"/proc/{panel._client.process.pid}/statm").read_text().split()[1]) * 4096 / 1e6
        panel.close()
        row(
            f"Re-check after a kerning edit, {len(font)} glyphs",
            Cost(sorted(times)[2], memory),
            measure(python(LOAD_UFO, path), 5),
            "ufoLib2 loading it",
        )


def gpu(folder):
    code = """
import sys, time
from pathlib import Path
from kernlint.formats.opening import open_family
from kernlint.analysis.survey import Survey
from kernlint.predict.devices import models_on, workload
from kernlint.predict.verdicts import run_models
workload.threads = 2
family = open_family(Path(sys.argv[1]))
matrix = Survey(family.members[0].master()).predictions.grids[0].matrix
for device in ("cpu", "gpu"):
    run_models(models_on(device), matrix)
    start = time.perf_counter()
    run_models(models_on(device), matrix)
    print(time.perf_counter() - start, models_on(device).provider.label)
"""
    done = subprocess.run(python(code, source_sans(folder)), capture_output=True, text=True, check=False)
    if done.returncode:
        print(f"| The models on a GPU | not measured: {done.stderr.splitlines()[-1].partition(': ')[2]} | | |")
        return
    (cpu, _), (other, label) = (line.split(" ", 1) for line in done.stdout.splitlines())
    row(f"The models on Source Sans, {label}", Cost(float(other), 0), Cost(float(cpu), 0), "two CPU cores")


SUITES = {suite.__name__: suite for suite in (peer, words, ufo, families, cores, scale, commands, engine, gpu)}

if __name__ == "__main__":
    # Installing compiles a package, as it has the peers; an editable install may be left uncompiled.
    compileall.compile_dir(Path(find_spec("kernlint").origin).parent, quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        with tarfile.open(SHARED / "fonts" / "sources.tar.xz") as archive:
            archive.extractall(scratch, filter="data")
        print("| Work | kernlint | Against | Ratio |\n|---|---|---|---|")
        for name in sys.argv[1:] or SUITES:
            SUITES[name](Path(scratch))

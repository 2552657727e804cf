"""How long `trace` and `hunt` take, and `trace` beside LLVM's NumericalStabilitySanitizer.

It fails if a 200-line kernel takes 5 s to trace at any size, or a hunt 10 s. The sanitizer is left
out without clang-19 and libclang-rt-19-dev.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

from lossy import FAULTY, Subject

MOST_TRACE_S = 5
MOST_HUNT_S = 10
DEVICES = {"cl": "opencl:portable", "cu": "emulator", "cpp": "cpu"}

# It draws the inputs from the files that `run` has saved.
DRIVER = """
#include <fstream>
#include <vector>
void k(int, int, const float*, const float*, float*);
static std::vector<float> load(const char* name, int count) {
    std::vector<float> values(count);
    std::ifstream file(name, std::ios::binary);
    file.seekg(-4L * count, std::ios::end).read(reinterpret_cast<char*>(values.data()), 4L * count);
    return values;
}
int main(int, char** words) {
    std::vector<float> y(N);
    k(N, M, load(words[1], N * M).data(), load(words[2], N * M).data(), y.data());
}
"""

ROW = "float s = 0, q = 0, top = x[i * m];\n"
EACH = "for (int j = 0; j < m; ++j) "
GELU = "const float u = 0.79788456f * (a + 0.044715f * a * a * a);\n"
PARTS = "const float a = x[i * m], b = x[i * m + 1], c = z[i * m], d = z[i * m + 1];\n"

# The elements of a row, the unstable form and the stable one.
HUNTED = {
    "variance": (
        256,
        ROW + EACH + "{ s += x[i * m + j]; q += x[i * m + j] * x[i * m + j]; }\n"
        "y[i] = q / m - (s / m) * (s / m);",
        ROW + EACH + "s += x[i * m + j];\n" + EACH + "{ const float v = x[i * m + j] - s / m; "
        "q += v * v; }\ny[i] = q / m;",
    ),
    "softmax": (
        64,
        ROW + EACH + "s += exp(x[i * m + j]);\ny[i] = exp(top) / s;",
        ROW + EACH + "top = fmax(top, x[i * m + j]);\n" + EACH + "s += exp(x[i * m + j] - top);\n"
        "y[i] = exp(x[i * m] - top) / s;",
    ),
    "GELU": (
        1,
        GELU + "y[i] = a / 2 * (1 + (exp(2 * u) - 1) / (exp(2 * u) + 1));",
        GELU + "y[i] = a / 2 * (1 + tanh(u));",
    ),
    "complex division": (
        2,
        PARTS + "y[i] = (a * c + b * d) / (c * c + d * d);",
        PARTS + "y[i] = fabs(c) >= fabs(d) ? (a + b * (d / c)) / (c + d * (d / c))\n"
        "                          : (a * (c / d) + b) / (c * (c / d) + d);",
    ),
}


def timed(command: list[str], folder: str) -> tuple[subprocess.CompletedProcess[str], float]:
    """With empty caches."""
    start = time.monotonic()
    done = subprocess.run(
        command,
        cwd=folder,
        env=os.environ | {"XDG_CACHE_HOME": f"{folder}/cache", "NSAN_OPTIONS": "halt_on_error=0"},
        capture_output=True,
        text=True,
        check=False,
    )
    return done, time.monotonic() - start


def ask(subject: Subject, folder: str, *words: str) -> tuple[Any, float]:
    subject.write(Path(folder))
    flags = ["--json", "--db", "runs.db", "--device", DEVICES[subject.language]]
    done, seconds = timed([CLI, words[0], ".", *words[1:], *flags], folder)
    return json.loads(done.stdout) | {"exit": done.returncode}, seconds


def long_kernel(language: str) -> Subject:
    """Each line rounds, and one in ten calls a function."""
    lines = ["float v = a;"]
    for line in range(199):
        lines.append(
            "v += sin(v) * 0.01f;" if line % 10 == 0 else f"v = v * 0.99f + b / {line + 3};"
        )
    return Subject("long", language, "uniform(1, 2)", "\n".join([*lines, "y[i] = v;"]))


def time_traces() -> list[str]:
    missed = []
    for language in DEVICES:
        for n in (1000, 100_000, 10_000_000, 1_000_000_000):
            with tempfile.TemporaryDirectory() as folder:
                trace, seconds = ask(replace(long_kernel(language), n=n), folder, "trace")
            print(
                f"200 lines of .{language}, n={n}: {seconds:.1f} s, {trace['elements']} elements "
                f"at n={trace['params']['n']}",
                flush=True,
            )
            missed += [f".{language} at n={n}"] * (seconds >= MOST_TRACE_S)
    return missed


def time_hunts() -> list[str]:
    missed = []
    for name, (row, *forms) in HUNTED.items():
        for language in ("cl", "cpp"):
            for body, wanted in zip(forms, (1, 0), strict=True):
                subject = Subject(name, language, "uniform(-1, 1)", body, "uniform(-1, 1)", row)
                with tempfile.TemporaryDirectory() as folder:
                    hunt, seconds = ask(subject, folder, "hunt")
                print(f"{name} (.{language}), {seconds:.1f} s: {hunt['summary'][0]}", flush=True)
                missed += [name] * (hunt["exit"] != wanted or seconds >= MOST_HUNT_S)
    return missed


def sanitizer_lines(subject: Subject, folder: str) -> tuple[list[int], float]:
    """The time is that of compiling and running."""
    ask(subject, folder, "run", "--save-outputs", "saved", "--save-all")
    Path(folder, "main.cpp").write_text(DRIVER)
    build = ["clang++-19", "-O1", "-g", "-fsanitize=numerical", "k.cpp", "main.cpp"]
    built, build_s = timed([*build, f"-DN={subject.n}", f"-DM={subject.m}"], folder)
    built.check_returncode()
    inputs = [f"saved/k.f32.{name}.input.npy" for name in "xz"]
    done, run_s = timed(["./a.out", *inputs], folder)
    named = re.findall(r"#0 [^\n]*k\.cpp:(\d+)", done.stderr)
    return sorted(set(map(int, named))), build_s + run_s


def compare_with_sanitizer() -> None:
    print("| Kernel | Cause | `trace` | Time | The sanitizer | Time |\n" + "|---" * 6 + "|")
    for subject in (subject for subject in FAULTY if subject.language == "cpp"):
        with tempfile.TemporaryDirectory() as folder:
            trace, trace_s = ask(subject, folder, "trace")
            lines, seconds = sanitizer_lines(subject, folder)
        print(
            f"| {subject.name} | {sorted(subject.causes())} | {trace['lines'][0]['line']} "
            f"| {trace_s:.1f} s | {lines} | {seconds:.1f} s |",
            flush=True,
        )


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    CLI = str(Path(sys.argv[1]).resolve())
    too_slow = time_traces() + time_hunts()
    if shutil.which("clang++-19"):
        compare_with_sanitizer()
    if too_slow:
        sys.exit("Missed the target: " + "; ".join(too_slow))

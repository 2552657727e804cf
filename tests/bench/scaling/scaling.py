"""Whether costs grow in step with sizes, and whether what is too large is refused at once.

usage: scaling.py PATH/TO/ulpbench-cli [WORD]    only the rows whose names have WORD

It fails if ten times the size costs over twelve times the CPU time, or if a refusal takes a second
of it, or more than 1 GB of address space. The time is that of the command and of all it started.
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path

MOST_GROWTH = 12
MOST_REFUSAL_S = 1
MEMORY_CAP = 10**9

KERNEL = "void k(const float* x, float* y) { y[0] = x[0] / 3; }\n"


@dataclass
class Project:
    """One kernel on one element. Unless `expected` is given, its reference is computed."""

    top: str = ""
    params: str = "n = 1"
    x: str = "n"
    expected: str = ""
    source: str = KERNEL
    call: str = 'entry = "k"\nargs = ["x", "y"]'
    precisions: str = '"f32"'
    files: dict[str, str] = field(default_factory=dict)

    def write(self, folder: Path) -> None:
        expected = f", expected = [{self.expected}]" if self.expected else ""
        experiment = f"""{self.top}
budget = 0.0001
precisions = [{self.precisions}]
data.x = {{ shape = [1], fill = "{self.x}" }}
data.y = {{ shape = [1], output = true{expected} }}
[params]
{self.params}
[[kernel]]
name = "k"
source = "k.cpp"
{self.call}
"""
        for name, text in {
            "experiment.toml": experiment,
            "k.cpp": self.source,
            **self.files,
        }.items():
            (folder / name).write_text(text)


@dataclass
class Outcome:
    code: int
    said: str
    cpu_s: float
    wall_s: float


def cap_memory() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))


def children_cpu_s() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def ask(folder: Path, *words: str, capped: bool = False) -> Outcome:
    """The folder also has the command's store and caches."""
    homes = {f"XDG_{name}_HOME": str(folder / name) for name in ("CACHE", "DATA", "CONFIG")}
    cpu_before, start = children_cpu_s(), time.monotonic()
    done = subprocess.run(
        [CLI, *words],
        cwd=folder,
        env=os.environ | homes,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        preexec_fn=cap_memory if capped else None,
        check=False,
    )
    return Outcome(
        done.returncode, done.stdout, children_cpu_s() - cpu_before, time.monotonic() - start
    )


def cost(folder: Path, *words: str) -> float:
    outcome = ask(folder, *words)
    if outcome.code != 0:
        sys.exit(f"{' '.join(words)} ended with {outcome.code}:\n{outcome.said[-2000:]}")
    return outcome.cpu_s


def run_cost(folder: Path, project: Project) -> float:
    project.write(folder)
    return cost(folder, "run", ".", "--device", "cpu", "--require-checked")


def lines(pattern: str, count: int) -> str:
    return "".join(pattern.format(index, index + 1) + "\n" for index in range(count))


def sweep(values: Iterable[int]) -> str:
    return f"n = {list(values)}"


def points(folder: Path, count: int) -> float:
    return run_cost(folder, Project(params=sweep(range(count)), x="3", expected="1"))


def rewritten_points(folder: Path, count: int) -> float:
    return run_cost(folder, Project(params=sweep(range(count)), x="3", precisions='"f64"'))


def plain_parameters(folder: Path, count: int) -> float:
    return run_cost(folder, Project(params=lines("p{0} = {1}", count), x="p0"))


def chained_parameters(folder: Path, count: int) -> float:
    chain = lines('p{0} = "p{1} + 1"', count - 1) + f"p{count - 1} = 1"
    return run_cost(folder, Project(params=chain, x="p0"))


def functions(folder: Path, count: int) -> float:
    source = lines("static float f{0}(float v) {{ return v * {1}.0f; }}", count) + KERNEL
    return run_cost(folder, Project(source=source, precisions='"f32", "f64"'))


def drafted_kernels(folder: Path, count: int) -> float:
    (folder / "k.cl").write_text(lines("kernel void k{0}(global float* y) {{ *y = {1}; }}", count))
    return cost(folder, "new", "k.cl", "--entry", "k0")


def cache_entries(folder: Path, count: int) -> float:
    """Each point has other inputs, so each adds a reference to the cache."""
    return run_cost(folder, Project(params=sweep(range(count))))


# The smaller of the two sizes, and what it costs.
GROWTH: dict[str, tuple[int, Callable[[Path, int], float]]] = {
    "points": (1000, points),
    "points of a rewritten kernel": (300, rewritten_points),
    "parameters": (1000, plain_parameters),
    "chained parameters": (1000, chained_parameters),
    "functions": (2000, functions),
    "functions that are kernels": (2000, drafted_kernels),
    "references added to the cache": (1000, cache_entries),
}

MACROS = lines("#define M{0} M{1} M{1}", 40) + "#define M40 +1\nint many = M0;\n"
LAUNCH = '{ entry = "k", args = ["x", "y"] }'

# What the refusal says, and the experiment that earns it.
REFUSALS: dict[str, tuple[str, Callable[[], Project]]] = {
    "a file over 16 MiB": ("16 MiB", lambda: Project(top="#" * (17 << 20))),
    "a source over 16 MiB": ("16 MiB", lambda: Project(source=" " * (17 << 20))),
    "a key of 50,000 parts": ("dotted", lambda: Project(top="a." * 50_000 + "a = 1")),
    "100,000 nested lists": ("nested", lambda: Project(top="a = " + "[" * 100_000)),
    "7,000,000 values": ("values", lambda: Project(params="n = [" + "1," * 7_000_000 + "]")),
    "a formula of 200,000 brackets": ("19999", lambda: Project(x="(" * 200_000)),
    "a formula of 15 MB": ("19999", lambda: Project(x="1+" * 7_500_000 + "1")),
    "10,001 parameters": ("10000", lambda: Project(params=lines("p{0} = 1", 10_001))),
    "100,001 points in a list": ("100000", lambda: Project(params=sweep(range(100_001)))),
    "100,002 points at two precisions": (
        "100000",
        lambda: Project(params=sweep(range(50_001)), precisions='"f32", "f64"'),
    ),
    "90,000 points of 9,000 parameters": (
        "times its parameters",
        lambda: Project(params=lines("p{0} = 1", 9000) + sweep(range(90_000))),
    ),
    "10^8 tuning combinations": (
        "combinations",
        lambda: Project(call=Project.call + "\n" + lines(f"tune.T{{0}} = {list(range(10))}", 8)),
    ),
    "10^6 steps": (
        "200000",
        lambda: Project(
            call=f"steps = [{{ repeat = 1000, steps = [{{ repeat = 1000, steps = [{LAUNCH}] }}] }}]"
        ),
    ),
    "2,001 headers": (
        "2000",
        lambda: Project(
            source=lines('#include "h{0}.h"', 2001) + KERNEL,
            files={f"h{index}.h": "\n" for index in range(2001)},
        ),
    ),
    "macros of 10^12 tokens": ("macros", lambda: Project(source=MACROS + KERNEL)),
}


def grows_in_step(name: str) -> bool:
    size, measure = GROWTH[name]
    costs = []
    for count in (size, 10 * size):
        with tempfile.TemporaryDirectory() as folder:
            costs.append(measure(Path(folder), count))
    ratio = costs[1] / costs[0]
    print(f"{name:36}{size:6}: {costs[0]:6.2f} s {10 * size:7}: {costs[1]:6.2f} s {ratio:6.1f} x")
    return ratio <= MOST_GROWTH


def is_refused_at_once(name: str) -> bool:
    words, make = REFUSALS[name]
    with tempfile.TemporaryDirectory() as folder:
        make().write(Path(folder))
        outcome = ask(Path(folder), "run", ".", "--device", "cpu", capped=True)
    print(f"{name:36}{outcome.cpu_s:6.2f} s of CPU, {outcome.wall_s:.2f} s in all")
    # What only a compiler can count is the error of a point, and the rest that of the command.
    is_named = outcome.code in (1, 2) and words in outcome.said and len(outcome.said) < 2000
    if not is_named:
        print(f"    it ended with {outcome.code}: {outcome.said[:500]}")
    return is_named and outcome.cpu_s < MOST_REFUSAL_S


def main(word: str) -> None:
    checks = [(name, grows_in_step) for name in GROWTH]
    checks += [(name, is_refused_at_once) for name in REFUSALS]
    missed = [name for name, check in checks if word in name and not check(name)]
    if missed:
        sys.exit("Missed the target: " + "; ".join(missed))


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    CLI = Path(sys.argv[1]).resolve()
    main(sys.argv[2] if len(sys.argv) == 3 else "")

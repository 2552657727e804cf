#!/usr/bin/env python3
"""Holds the times of Python kernels, with --cold, to those of triton.testing.do_bench, which also
empties the cache before each call. Run it with an interpreter that has PyTorch and Triton."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

LEAST_S = 50e-6
MOST_GAP = 0.03
CASES = {
    "softmax": ["rows=8192", "columns=4096"],
    "attention": ["heads=8", "n=4096", "d=64"],
}
KERNELS = ["torch-plain", "torch-fused", "triton-plain", "triton-fused"]
# Where arrays lie in memory, and what they hold, moves some kernels by several percent. So do_bench
# runs in the kernel's own process, on the very arrays that Ulpbench times. The first two calls are
# watched for TF32, which slows the interpreter, so it takes the third.
WRAPPER = """

def _beside_do_bench(function, name):
    import functools, itertools, triton.testing

    calls = {{}}

    @functools.wraps(function)
    def wrapped(*arrays):
        precision = {{"float32": "f32", "bfloat16": "bf16"}}[str(arrays[0].dtype).split(".")[1]]
        if next(calls.setdefault(precision, itertools.count())) == 2:
            times = [
                triton.testing.do_bench(lambda: function(*arrays), return_mode="median")
                for _ in range(3)
            ]
            with open({log!r}, "a") as log:
                print(name, precision, sorted(times)[1] * 1e-3, file=log)
        return function(*arrays)

    return wrapped


plain = _beside_do_bench(plain, "{library}-plain")
fused = _beside_do_bench(fused, "{library}-fused")
"""


def both_times(cli: Path, name: str, scratch: Path) -> list[tuple[str, float, float]]:
    """The label of each point, its seconds by Ulpbench, and those by do_bench."""
    folder = shutil.copytree(cli.parents[1] / "share/ulpbench/kernels" / name, scratch / name)
    log = scratch / f"{name}.log"
    for library in ("torch", "triton"):
        with (folder / f"with_{library}.py").open("a") as source:
            source.write(WRAPPER.format(log=str(log), library=library))
    command = [str(cli), "run", str(folder), "--json", "--cold", "--device", "cuda:0"]
    command += ["--precision", "f32,bf16", *(f"--kernel={kernel}" for kernel in KERNELS)]
    command += [f"--set={size}" for size in CASES[name]]
    output = subprocess.run(
        [*command, "--db", str(scratch / "runs.db")],
        env=os.environ | {"ULPBENCH_PYTHON": sys.executable},
        check=True,
        stdout=subprocess.PIPE,
    ).stdout
    rows = map(str.split, log.read_text().splitlines())
    theirs = {f"{kernel} {precision}": float(seconds) for kernel, precision, seconds in rows}
    ours = {
        f"{point['kernel']} {point['precision']}": point["time"]["median_s"]
        for point in json.loads(output)["points"]
    }
    return [(f"{name} {label}", seconds, theirs[label]) for label, seconds in ours.items()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cli", type=Path)
    cli = parser.parse_args().cli.resolve()
    gaps = []
    print(f"{'':27}  Ulpbench µs  do_bench µs     gap")
    with tempfile.TemporaryDirectory() as scratch:
        for name in CASES:
            for label, ours, theirs in both_times(cli, name, Path(scratch)):
                gap = ours / theirs - 1
                gaps += [abs(gap)] if theirs > LEAST_S else []
                print(f"{label:27}  {ours * 1e6:11.1f}  {theirs * 1e6:11.1f}  {gap:+6.1%}")
    within = sum(gap <= MOST_GAP for gap in gaps)
    print(f"{within} of {len(gaps)} over 50 µs are within 3%; the largest gap is {max(gaps):.1%}")


if __name__ == "__main__":
    main()

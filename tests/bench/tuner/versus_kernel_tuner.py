"""Ulpbench and Kernel Tuner search the same space on the first OpenCL device, with empty caches.

usage: versus_kernel_tuner.py PATH/TO/ulpbench-cli [--size 512] [--repeats 3]
needs: pip install kernel_tuner pyopencl
"""

import argparse
import importlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent
EXPERIMENT = (HERE / "experiment.toml").read_text()
KERNEL = tomllib.loads(EXPERIMENT)["kernel"][0]


@dataclass
class Search:
    candidates: int
    winner: dict[str, int]
    seconds: float


def make_inputs(size: int) -> Any:
    numpy = importlib.import_module("numpy")
    return numpy.random.default_rng(1).uniform(-1, 1, (2, size, size)).astype("float32")


def write_with_answer(folder: Path, size: int) -> None:
    """The experiment with the inputs and the answer that Kernel Tuner is given."""
    numpy = importlib.import_module("numpy")
    a, b = make_inputs(size)
    for name, values in {"a": a, "b": b, "c": a.astype("float64") @ b}.items():
        numpy.save(folder / name, values)
    text = EXPERIMENT.replace("output = true", 'output = true, expected = "c.npy"')
    for name in "ab":
        text = text.replace('fill = "uniform(-1, 1)"', f'file = "{name}.npy"', 1)
    (folder / "experiment.toml").write_text(text)
    shutil.copy(HERE / KERNEL["source"], folder)


def search_with_kernel_tuner(size: int) -> None:
    """With its defaults: every combination, checked once and timed seven times."""
    numpy = importlib.import_module("numpy")
    kernel_tuner = importlib.import_module("kernel_tuner")
    a, b = make_inputs(size)
    results, _ = kernel_tuner.tune_kernel(
        KERNEL["entry"],
        (HERE / KERNEL["source"]).read_text(),
        (size, size),
        [numpy.int32(size), a, b, numpy.zeros_like(a)],
        KERNEL["tune"],
        restrictions=KERNEL["where"],
        block_size_names=KERNEL["local"],
        grid_div_x=["GROUP_X", "COLUMNS"],
        grid_div_y=["GROUP_Y", "ROWS"],
        answer=[None, None, None, a @ b],
        atol=1e-3,
        lang="OpenCL",
        quiet=True,
    )
    best = min(results, key=lambda result: result["time"])
    winner = {name: best[name] for name in KERNEL["tune"]}
    print(json.dumps({"searches": [{"candidates": [0] * len(results), "winner": winner}]}))


def ask(command: list[str], folder: str) -> Any:
    """All caches and the store lie in `folder`."""
    places = dict.fromkeys(["XDG_CACHE_HOME", "XDG_DATA_HOME", "POCL_CACHE_DIR"], folder)
    done = subprocess.run(command, env=os.environ | places, capture_output=True, check=True)
    return json.loads(done.stdout)


def time_search(command: list[str]) -> Search:
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        (search,) = ask(command, folder)["searches"]
        return Search(len(search["candidates"]), search["winner"], time.perf_counter() - start)


def winners_ratio(cli: str, flags: list[str], theirs: Search, ours: Search) -> str:
    """Our winner's time over theirs, by an A/B test."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, KERNEL["source"]).write_text((HERE / KERNEL["source"]).read_text())
        for search in (theirs, ours):
            defines = [f"defines.{name} = {value}\n" for name, value in search.winner.items()]
            Path(folder, "experiment.toml").write_text(EXPERIMENT + "".join(defines))
            ask([cli, "run", folder, *flags], folder)
        (point,) = ask([cli, "compare", "1", "2", "--ab", "--json"], folder)["points"]
        return f"{point['ratio']:.2f} ({point['speed']})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cli")
    parser.add_argument("--size", type=int, default=512)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--peer", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.peer:
        search_with_kernel_tuner(options.size)
        return

    flags = ["--json", "--device", "opencl:0", "--set", f"n={options.size}"]
    for _ in range(options.repeats):
        theirs = time_search([sys.executable, *sys.argv, "--peer"])
        with tempfile.TemporaryDirectory() as folder:
            write_with_answer(Path(folder), options.size)
            ours = time_search([options.cli, "tune", folder, *flags])
        unaided = time_search([options.cli, "tune", str(HERE), *flags])
        for name, search in {
            "Kernel Tuner": theirs,
            "Ulpbench, given the same answer": ours,
            "Ulpbench, finding it in binary128": unaided,
        }.items():
            rate = search.candidates / search.seconds
            print(f"{name}: {search.candidates} candidates, {rate:.2f} a second, {search.winner}")
        print("Our winner's time over theirs:", winners_ratio(options.cli, flags, theirs, ours))


if __name__ == "__main__":
    main()
